package consumer

import (
	"context"
	"sync"
	"time"

	"zhiyuan/internal/repeat"
	"zhiyuan/internal/search"
	"zhiyuan/internal/site"
)

const followInterval = time.Second

// Follow keeps staff's lists, counts and search index current until ctx ends, on either
// backing. Each has a cursor of its own, so none holds up a save, a log or another.
func Follow(ctx context.Context, s *site.Site) error {
	index, err := search.OpenIndex(s)
	if err != nil {
		return err
	}
	var running sync.WaitGroup
	defer running.Wait()
	if index != nil {
		running.Go(func() { repeat.Every(ctx, s.Log, "feeding Elasticsearch", followInterval, 0, index.Feed) })
	}
	running.Go(func() {
		var seen int64
		repeat.Every(ctx, s.Log, "flagging devices", 2*time.Second, 0, func(ctx context.Context) (err error) {
			begun := time.Now()
			seen, err = search.FlagDevices(ctx, s.DB, seen)
			// It reads every listing, so it gets a fiftieth of the time.
			repeat.Rest(ctx, min(50*time.Since(begun), 10*time.Minute))
			return err
		})
	})
	repeat.Every(ctx, s.Log, "keeping staff's lists", followInterval, 0, func(ctx context.Context) error { return project(ctx, s) })
	return nil
}

// project catches up, at full speed only while nobody else is writing.
func project(ctx context.Context, s *site.Site) error {
	for {
		before, err := s.DB.LastArrival(ctx)
		if err != nil {
			return err
		}
		begun := time.Now()
		more, err := search.Project(ctx, s)
		if err != nil || !more {
			return err
		}
		if after, err := s.DB.LastArrival(ctx); err == nil && after != before {
			repeat.Rest(ctx, min(3*time.Since(begun), 5*time.Second))
		}
	}
}
