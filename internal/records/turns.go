package records

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// turns makes processes that share a SQLite file write in turn. SQLite's own lock
// has no queue: its waiters sleep ever longer, so an import would starve the saves.
type turns struct {
	local chan struct{}
	// Whoever waits for the turn holds the gate, so the last writer cannot go again first.
	gate, turn *flock.Flock
}

const (
	turnPoll    = 200 * time.Microsecond
	turnTimeout = 10 * time.Second
)

func newTurns(path string) *turns {
	return &turns{local: make(chan struct{}, 1), gate: flock.New(path + "-gate"), turn: flock.New(path + "-turn")}
}

// take waits for this writer's turn. On MySQL, where t is nil, there are none.
func (t *turns) take(ctx context.Context) (done func(), err error) {
	if t == nil {
		return func() {}, nil
	}
	select {
	case t.local <- struct{}{}:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	done = func() {
		_ = t.turn.Unlock()
		<-t.local
	}
	ctx, cancel := context.WithTimeout(ctx, turnTimeout)
	defer cancel()
	if _, err = t.gate.TryLockContext(ctx, turnPoll); err == nil {
		_, err = t.turn.TryLockContext(ctx, turnPoll)
		err = errors.Join(err, t.gate.Unlock())
	}
	if err != nil {
		done()
		return nil, fmt.Errorf("waiting for another process to finish writing to the database: %w", err)
	}
	return done, nil
}
