package coalesce_test

import (
	"context"
	"testing"
	"testing/synctest"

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
