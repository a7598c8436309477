package partition

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

const (
	// moveSize is how many slots move at once: few enough that each is away for a second or two.
	moveSize = 16
	// movePatience is how long AwaitBalance waits for the next slots to move.
	movePatience = time.Minute
)

// Rebalance takes one step towards an even spread over the active shards, and
// reports how many slots were still out of place before it.
func (c *Cluster) Rebalance(ctx context.Context) (left int, err error) {
	r, err := c.refresh(ctx)
	if err != nil {
		return 0, err
	}
	slots, target, left := r.nextMove()
	if left == 0 {
		return 0, c.retire(ctx, r)
	}
	if target == nil {
		return left, nil
	}
	// Slots are closed only while both sides look able to finish the move.
	if source := r.bySlot[slots[0]]; r.states[source.name] != records.Off {
		if err := source.available(); err != nil {
			return left, err
		}
	}
	return left, c.withLease(ctx, target, func(now *routes) error {
		if again, to, _ := now.nextMove(); to != target || !slices.Equal(again, slots) {
			return nil
		}
		return c.place(ctx, now, slots, target)
	})
}

// retire frees the shards that have handed over all their slots.
func (c *Cluster) retire(ctx context.Context, r *routes) error {
	for _, state := range r.states {
		if state != records.Active {
			return c.db.RetireShards(ctx)
		}
	}
	return nil
}

// nextMove returns some slots that should go from one shard to another, and how many are out of place in all.
func (r *routes) nextMove() (slots []ledger.Slot, target *shard, left int) {
	var (
		now    [ledger.Slots]string
		active []string
	)
	for _, p := range r.slots {
		now[p.Slot] = p.Target
	}
	for name, state := range r.states {
		if state == records.Active {
			active = append(active, name)
		}
	}
	for slot, to := range Deal(now, active) {
		p := r.slots[slot]
		// A slot on its way somewhere must arrive first, or it could end up open on two shards.
		underWay := p.Home != p.Target && r.states[p.Target] != records.Off
		if to != p.Target || underWay {
			left++
		}
		if to == p.Target || underWay || len(slots) == moveSize {
			continue
		}
		if target == nil {
			target, _ = r.shard(to)
		}
		if to == target.name && (slots == nil || p.Target == r.slots[slots[0]].Target) {
			slots = append(slots, p.Slot)
		}
	}
	return slots, target, left
}

// AwaitBalance waits until every slot is open where it belongs, while some node rebalances.
func (c *Cluster) AwaitBalance(ctx context.Context, progress func(left int)) error {
	for before := -1; before != 0; {
		err := repeat.Until(ctx, probeInterval, movePatience, func(ctx context.Context) error {
			r, err := c.refresh(ctx)
			if err != nil {
				return err
			}
			_, _, left := r.nextMove()
			if left == before {
				return fmt.Errorf("%d slots have not moved", left)
			}
			if before = left; left > 0 {
				progress(left)
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return c.patiently(ctx, func(r *routes) error {
		if err := c.retire(ctx, r); err != nil {
			return err
		}
		return eachShard(r.shards, func(s *shard) error {
			if r.states[s.name] != records.Active {
				return unavailable(errors.New("it is still leaving"))
			}
			return s.allOpen(r.targeting(s))
		})
	})
}
