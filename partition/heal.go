package partition

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"time"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

const leaseTerm = 3 * time.Second

// Serving returns the names of the shards that are not switched off.
func (c *Cluster) Serving() (names []string) {
	for _, s := range c.routes().serving() {
		names = append(names, s.name)
	}
	return names
}

// Heal opens the slots that should be open on a shard and are not.
func (c *Cluster) Heal(ctx context.Context, name string) error {
	r := c.routes()
	s, err := r.shard(name)
	if err != nil {
		return err
	}
	if closed, err := s.slotsWhere(r.targeting(s), notOpen); err != nil || len(closed) == 0 {
		return err
	}
	return c.withLease(ctx, s, func(r *routes) error {
		closed, err := s.slotsWhere(r.targeting(s), notOpen)
		if err != nil || len(closed) == 0 {
			return err
		}
		// Home by home, so that a move from a dead shard keeps none of this one's own slots closed.
		return r.eachHome(r.placements(closed), func(_ *shard, slots []ledger.Slot) error {
			return ignoring(c.place(ctx, r, slots, s), records.ErrMapMoved)
		})
	})
}

// withLease runs fn on a fresh map, unless another node is placing slots on the shard. The lease
// only keeps two nodes from cancelling each other's work for ever; safety rests on the epochs.
func (c *Cluster) withLease(ctx context.Context, s *shard, fn func(*routes) error) error {
	holder := rand.Text()
	lease := func(term time.Duration) error {
		return s.run(context.WithoutCancel(ctx), leaseScript.call(1, s.keys.lease, holder, term.Milliseconds()))
	}
	if err := lease(leaseTerm); errors.Is(err, ledger.ErrStale) {
		return nil
	} else if err != nil {
		return err
	}
	renewing, stop := context.WithCancel(ctx)
	var renewer sync.WaitGroup
	renewer.Go(func() {
		for repeat.Rest(renewing, leaseTerm/4) {
			_ = lease(leaseTerm)
		}
		_ = lease(0)
	})
	defer renewer.Wait()
	defer stop()

	r, err := c.refresh(ctx)
	if err == nil {
		err = fn(r)
	}
	if errors.Is(err, records.ErrMapMoved) {
		return nil // the next look will show what is left to do
	}
	return err
}
