package api

import (
	"context"
	"os"
	"sync/atomic"
	"time"
)

const (
	probeInterval = 20 * time.Millisecond
	// A route with fewer answers in a review says little about the node.
	leastAnswers = 8
)

// Run measures the node's delay, and starts and stops the shedding, until ctx ends.
//
// When the CPU is short, requests wait in their sockets, where neither a handler nor the
// scheduler's statistics see them. So a byte is sent through a pipe, which waits in the same queue.
func (t *Traffic) Run(ctx context.Context) error {
	out, in, err := os.Pipe()
	if err != nil {
		return err
	}
	defer in.Close()
	// sent is when the byte under way was sent, or 0.
	var sent atomic.Int64
	go func() {
		defer out.Close()
		for b := make([]byte, 1); ; sent.Store(0) {
			if _, err := out.Read(b); err != nil {
				return
			}
			t.shedder.wait.Store(int64(t.now()) - sent.Load())
		}
	}()

	ticks := time.NewTicker(probeInterval)
	defer ticks.Stop()
	for reviewed := t.now(); ; {
		select {
		case <-ctx.Done():
			return nil
		case <-ticks.C:
		}
		now := t.now()
		if since := sent.Load(); since != 0 {
			t.shedder.wait.Store(max(t.shedder.wait.Load(), int64(now)-since))
		} else {
			sent.Store(int64(now))
			if _, err := in.Write([]byte{0}); err != nil {
				return err
			}
		}
		if now-reviewed >= reviewInterval-probeInterval/2 {
			t.review(now - reviewed)
			reviewed = now
		}
	}
}

// review goes by successes alone, so that one sick shard does not make the node shed for all.
func (t *Traffic) review(elapsed time.Duration) {
	var (
		answers uint64
		slowest time.Duration
	)
	for r, m := range *t.meters.Load() {
		n, spent := m.sinceReview()
		if m.priority != exempt {
			answers += n
		}
		// The staff's requests wait for SQL, which shedding candidates would not help.
		if m.priority == essential && n >= leastAnswers && !r.ofConsole() {
			slowest = max(slowest, spent/time.Duration(n))
		}
	}
	t.shedder.review(float64(answers)/elapsed.Seconds(), slowest)
}
