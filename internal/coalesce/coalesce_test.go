package coalesce_test

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"zhiyuan/internal/coalesce"
)

// held is a queue whose runs wait until it is released.
type held struct {
	*coalesce.Queue[int]
	release chan struct{}
	batches [][]int
}

func newHeld(l coalesce.Limits) *held {
	h := &held{release: make(chan struct{})}
	h.Queue = coalesce.New(l, func(jobs []int) {
		<-h.release
		h.batches = append(h.batches, append([]int{}, jobs...))
	})
	return h
}

// start returns once the job is running, waiting or refused.
func (h *held) start(ctx context.Context, job int) chan error {
	result := make(chan error, 1)
	go func() { result <- h.Do(ctx, job) }()
	synctest.Wait()
	return result
}

func TestWaitingJobsShareBoundedBatches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHeld(coalesce.Limits{Batch: 3, Waiting: 4, Workers: 1})
		var results []chan error
		for job := range 5 {
			results = append(results, h.start(t.Context(), job))
			assert.Empty(t, results[job], "it has not been run yet")
		}
		assert.ErrorIs(t, <-h.start(t.Context(), 5), coalesce.ErrFull)

		go h.Close()
		synctest.Wait()
		assert.ErrorIs(t, <-h.start(t.Context(), 6), coalesce.ErrClosed)
		close(h.release)
		for _, result := range results {
			assert.NoError(t, <-result)
		}
		h.Close()
		assert.Equal(t, [][]int{{0}, {1, 2, 3}, {4}}, h.batches)
	})
}

func TestAnErrorMeansThatTheJobNeverRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := newHeld(coalesce.Limits{Batch: 8, Waiting: 8, Workers: 1})
		ctx, giveUp := context.WithCancel(t.Context())
		running, waiting, patient := h.start(ctx, 0), h.start(ctx, 1), h.start(t.Context(), 2)
		giveUp()
		close(h.release)
		assert.Equal(t, []error{nil, context.Canceled, nil}, []error{<-running, <-waiting, <-patient})
		h.Close()
		assert.Equal(t, [][]int{{0}, {2}}, h.batches)
	})
}

func TestOnlyARushRests(t *testing.T) {
	const rest = 15 * time.Millisecond
	for name, c := range map[string]struct {
		first, waiting int
		took, want     time.Duration
	}{
		"a few callers":    {first: 7, waiting: 1, took: time.Second},
		"a quick run":      {first: 8, waiting: 1, took: time.Millisecond, want: time.Millisecond},
		"a slow run":       {first: 8, waiting: 1, took: time.Second, want: rest},
		"plenty that wait": {first: 8, waiting: 64, took: time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			h := newHeld(coalesce.Limits{Batch: 100, Waiting: 100, Workers: 1, Rest: rest})
			defer h.Close()
			// Each group gathers while the run before it is held.
			for _, jobs := range []int{1, c.first} {
				for job := range jobs {
					h.start(t.Context(), job)
				}
			}
			h.release <- struct{}{}
			synctest.Wait()
			var last chan error
			for job := range c.waiting {
				last = h.start(t.Context(), job)
			}
			time.Sleep(c.took)
			released := time.Now()
			close(h.release)
			assert.NoError(t, <-last)
			assert.Equal(t, c.want, time.Since(released), name)
		})
	}
}
