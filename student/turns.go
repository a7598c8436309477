package student

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

const (
	// longestLine is small, as each request in a line holds one of the node's connections in nginx, which saves need.
	longestLine  = 64
	turnPatience = time.Second
)

// turns lets a few requests at once do something slow, and a few more wait for that.
type turns struct{ places, working *semaphore.Weighted }

func newTurns(atOnce int) turns {
	n := int64(max(1, atOnce))
	return turns{semaphore.NewWeighted(n + longestLine), semaphore.NewWeighted(n)}
}

// take returns false at once if the line is full, and otherwise if the turn does not come soon.
func (t turns) take(ctx context.Context) bool {
	if !t.places.TryAcquire(1) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, turnPatience)
	defer cancel()
	if t.working.Acquire(ctx, 1) != nil {
		t.places.Release(1)
		return false
	}
	return true
}

// end follows each take that returned true.
func (t turns) end() {
	t.working.Release(1)
	t.places.Release(1)
}
