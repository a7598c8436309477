// Package repeat runs background work that must outlast its own failures.
package repeat

import (
	"context"
	"fmt"
	"log/slog"
	"time"
)

// Every calls fn, then rests for the interval, until ctx ends. Each call gets
// at most limit, if that is not 0. An outage is logged as it begins, once a minute, and as it ends.
func Every(ctx context.Context, log *slog.Logger, what string, interval, limit time.Duration, fn func(context.Context) error) {
	var logged time.Time
	for {
		err := within(ctx, limit, fn)
		switch {
		case ctx.Err() != nil:
			return
		case err != nil && time.Since(logged) > time.Minute:
			log.Warn("failing, and will keep trying", "task", what, "error", err)
			logged = time.Now()
		case err == nil && !logged.IsZero():
			log.Info("working again", "task", what)
			logged = time.Time{}
		}
		if !Rest(ctx, interval) {
			return
		}
	}
}

func within(ctx context.Context, limit time.Duration, fn func(context.Context) error) error {
	if limit == 0 {
		return fn(ctx)
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return fn(ctx)
}

// Until calls fn at the interval until it returns nil. If patience runs out first, it returns fn's last error.
func Until(ctx context.Context, interval, patience time.Duration, fn func(context.Context) error) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var last error
	for {
		err := fn(ctx)
		if err == nil {
			return nil
		}
		// An attempt that was cut short says nothing about the cause.
		if last == nil || ctx.Err() == nil {
			last = err
		}
		if !Rest(ctx, interval) {
			return fmt.Errorf("gave up waiting: %w", last)
		}
	}
}

// Rest waits for d, and returns false if ctx ends first.
func Rest(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}
