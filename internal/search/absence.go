package search

import (
	"context"
	"errors"
	"log/slog"
	"sync/atomic"
	"time"
)

const (
	// maxLag is how far behind SQL a copy may be, and still be asked.
	maxLag = 30 * time.Second
	// A source has sourcePatience to answer. After a failure it is left alone for sourceRest.
	sourcePatience = 2 * time.Second
	sourceRest     = 5 * time.Second
)

var errBehind = errors.New("it is catching up")

// absence remembers that a source has failed, so that not every page waits to find that out.
type absence struct{ until atomic.Int64 }

// try reports whether ask succeeded.
func (a *absence) try(ctx context.Context, log *slog.Logger, source string, ask func(context.Context) error) bool {
	if time.Now().UnixNano() < a.until.Load() {
		return false
	}
	bounded, cancel := context.WithTimeout(ctx, sourcePatience)
	defer cancel()
	err := ask(bounded)
	if now := time.Now(); err != nil && ctx.Err() == nil && !errors.Is(err, errBehind) {
		// Of the pages that fail together, the first speaks for all.
		if a.until.Swap(now.Add(sourceRest).UnixNano()) < now.UnixNano() {
			log.Warn("searching without "+source, "error", err)
		}
	}
	return err == nil
}
