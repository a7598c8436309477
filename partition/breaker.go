package partition

import (
	"errors"
	"sync/atomic"
)

// breaker is the circuit breaker of one server. Any failure opens it, and only a
// background probe closes it, so no request ever waits on a server known to be sick.
type breaker struct{ cause atomic.Pointer[error] }

func newBreaker() *breaker {
	b := &breaker{}
	_ = b.trip(errors.New("not connected yet"))
	return b
}

// err returns nil while the breaker is closed.
func (b *breaker) err() error {
	if cause := b.cause.Load(); cause != nil {
		return *cause
	}
	return nil
}

// trip opens the breaker, and returns what requests now get.
func (b *breaker) trip(cause error) error {
	cause = unavailable(cause)
	b.cause.Store(&cause)
	return cause
}

// probe runs check while the breaker is closed, and the more thorough revive while it is open.
func (b *breaker) probe(check, revive func() error) error {
	cause := b.cause.Load()
	if cause != nil {
		check = revive
	}
	if err := check(); err != nil {
		return b.trip(err)
	}
	// A failure that came meanwhile stands.
	b.cause.CompareAndSwap(cause, nil)
	return nil
}
