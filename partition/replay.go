package partition

import (
	"context"

	"zhiyuan/internal/ledger"
)

// Replay brings a restored MySQL up to date from every log, and then from every Redis. The map
// comes back with the logs' fences, and may name further shards, so it goes round until that stands still.
func (c *Cluster) Replay(ctx context.Context) error {
	return c.patiently(ctx, func(r *routes) error {
		if err := eachShard(r.shards, func(s *shard) error { return c.drain(ctx, s, nil) }); err != nil {
			return err
		}
		if err := c.unmoved(ctx, r); err != nil {
			return err
		}
		if err := eachShard(r.serving(), func(s *shard) error { return c.refence(ctx, r, s) }); err != nil {
			return err
		}
		if err := c.unmoved(ctx, r); err != nil {
			return err
		}
		return eachShard(r.serving(), func(s *shard) error {
			whole, err := s.slotsWhere(r.targeting(s), isWhole)
			if err == nil {
				_, err = c.salvage(ctx, s, whole)
			}
			return err
		})
	})
}

// refence sends the fence again for slots that are open on a shard under an
// epoch that the map lacks: the first one was in a log that no longer has it.
func (c *Cluster) refence(ctx context.Context, r *routes, s *shard) error {
	states, err := s.states(ledger.AllSlots())
	if err != nil {
		return err
	}
	unknown := map[int64][]ledger.Slot{}
	for _, state := range states {
		if state.open && state.epoch > r.slots[state.slot].Fence {
			unknown[state.epoch] = append(unknown[state.epoch], state.slot)
		}
	}
	for epoch, slots := range unknown {
		if err := c.drain(ctx, s, s.fence(slots, epoch)); err != nil {
			return err
		}
	}
	return nil
}
