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
	// Rest is the longest pause between runs in a rush. It is for runs that cost much, however small.
	Rest time.Duration
}

// Queue runs whatever jobs are waiting as one batch. It never waits for a batch to fill.
type Queue[J any] struct {
	run     func([]J)
	limits  Limits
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
	q := &Queue[J]{run: run, limits: l, calls: make(chan *Call[J], l.Waiting)}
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
		// The first caller wakes this goroutine ahead of the others that are ready to run.
		runtime.Gosched()
		begun := time.Now()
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
		time.Sleep(q.limits.restAfter(len(jobs), len(q.calls), time.Since(begun)))
		clear(calls)
		clear(jobs)
		calls, jobs = calls[:0], jobs[:0]
	}
}

// A crowd of jobs in one run shows a rush. With plenty, little more is saved by sharing.
const crowd, plenty = 8, 64

// restAfter is how long a worker rests after a run, so that the next is larger. It goes
// by the time that the run took, since a short one shows that the machine has room to spare.
func (l Limits) restAfter(jobs, waiting int, took time.Duration) time.Duration {
	if jobs < crowd || waiting >= plenty {
		return 0
	}
	return min(took, l.Rest)
}

// next returns a call that is already waiting, if the batch has room.
func (q *Queue[J]) next(taken int) *Call[J] {
	if taken == q.limits.Batch {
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
