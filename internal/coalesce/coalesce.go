// Package coalesce lets concurrent callers share one round trip or one flush to disk.
package coalesce

import (
	"context"
	"errors"
	"runtime"
	"sync"
	"time"
)

// Reasons for which a job was never run.
var (
	ErrFull   = errors.New("too much work is waiting")
	ErrClosed = errors.New("shutting down")
)

// Limits bound a Queue.
type Limits struct {
	// Batch is the most jobs in one run, Waiting the most in line, and Workers the most runs at once.
	Batch, Waiting, Workers int
}

// Queue runs whatever jobs are waiting as one batch. It never waits for a batch to fill.
type Queue[J any] struct {
	run     func([]J)
	batch   int
	calls   chan *Call[J]
	workers sync.WaitGroup

	closing sync.RWMutex
	closed  bool
}

// Call is a job that has been handed in.
type Call[J any] struct {
	ctx  context.Context //nolint:containedctx // it only tells the worker that the caller has gone
	job  J
	err  error
	done sync.WaitGroup
}

// New starts a queue. Run leaves each result in its job, and must bound its own time.
func New[J any](l Limits, run func([]J)) *Queue[J] {
	q := &Queue[J]{run: run, batch: l.Batch, calls: make(chan *Call[J], l.Waiting)}
	for range l.Workers {
		q.workers.Go(q.work)
	}
	return q
}

// Do returns nil once the job has been run. After an error it never will be: a
// job whose caller gave up while it waited is dropped.
func (q *Queue[J]) Do(ctx context.Context, job J) error { return q.Start(ctx, job).Wait() }

// Start is the first half of Do, for a caller with several jobs.
func (q *Queue[J]) Start(ctx context.Context, job J) *Call[J] {
	c := &Call[J]{ctx: ctx, job: job}
	c.done.Add(1)
	if err := q.enqueue(c); err != nil {
		c.err = err
		c.done.Done()
	}
	return c
}

// Wait is the second half of Do.
func (c *Call[J]) Wait() error {
	c.done.Wait()
	return c.err
}

func (q *Queue[J]) enqueue(c *Call[J]) error {
	q.closing.RLock()
	defer q.closing.RUnlock()
	if q.closed {
		return ErrClosed
	}
	select {
	case q.calls <- c:
		return nil
	default:
		return ErrFull
	}
}

func (q *Queue[J]) work() {
	var (
		calls []*Call[J]
		jobs  []J
	)
	for c := range q.calls {
		q.giveWay()
		for ; c != nil; c = q.next(len(jobs)) {
			if c.err = c.ctx.Err(); c.err != nil {
				c.done.Done()
				continue
			}
			calls, jobs = append(calls, c), append(jobs, c.job)
		}
		if len(jobs) > 0 {
			q.run(jobs)
		}
		for _, c := range calls {
			c.done.Done()
		}
		clear(calls)
		clear(jobs)
		calls, jobs = calls[:0], jobs[:0]
	}
}

// giveWay lets the callers that are ready to run go first, for as long as that brings more jobs.
// On an idle machine it returns at once; on a busy one, larger batches leave more time for everything.
func (q *Queue[J]) giveWay() {
	// Beyond these little is saved, and a turn behind thousands of callers is long.
	const enough, longest = 64, 2 * time.Millisecond
	for waiting, begun := -1, time.Now(); waiting < len(q.calls) && len(q.calls) < enough && time.Since(begun) < longest; runtime.Gosched() {
		waiting = len(q.calls)
	}
}

// next returns a call that is already waiting, if the batch has room.
func (q *Queue[J]) next(taken int) *Call[J] {
	if taken == q.batch {
		return nil
	}
	select {
	case c := <-q.calls:
		return c
	default:
		return nil
	}
}

// Close runs the jobs that are waiting, and refuses later ones.
func (q *Queue[J]) Close() {
	q.closing.Lock()
	if !q.closed {
		q.closed = true
		close(q.calls)
	}
	q.closing.Unlock()
	q.workers.Wait()
}
