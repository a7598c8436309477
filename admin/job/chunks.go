package job

import (
	"context"
	"runtime"
	"slices"
	"sync"
)

// Chunks runs work on chunks of items on every core, and hands the results to
// use, which may be nil, one at a time and in order. Only a few are ever waiting.
func Chunks[T, R any](ctx context.Context, j Job, step string, items []T, size int,
	work func(context.Context, []T) (R, error), use func(R) error,
) error {
	type outcome struct {
		result R
		count  int
		err    error
	}
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	queue := make(chan chan outcome, min(runtime.GOMAXPROCS(0), 16)+1)
	running.Go(func() {
		defer close(queue)
		for chunk := range slices.Chunk(items, size) {
			future := make(chan outcome, 1)
			select {
			case queue <- future:
			case <-ctx.Done():
				return
			}
			running.Go(func() {
				result, err := work(ctx, chunk)
				future <- outcome{result, len(chunk), err}
			})
		}
	})
	done := 0
	for future := range queue {
		o := <-future
		if o.err == nil && use != nil {
			o.err = use(o.result)
		}
		if o.err != nil {
			return o.err
		}
		done += o.count
		j.Advance(step, int64(done), int64(len(items)))
	}
	return ctx.Err()
}
