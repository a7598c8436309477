package partition

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// place gives slots a home on the target: after a crash, on the first start, or
// in a move. It can be cut short anywhere and run again, and of two that race only the later one opens.
func (c *Cluster) place(ctx context.Context, r *routes, slots []ledger.Slot, target *shard) error {
	started := time.Now()
	seen := r.placements(slots)
	epoch, err := c.takeEpoch(ctx, r, seen, target)
	if err != nil {
		return err
	}
	err = r.eachHome(seen, func(home *shard, slots []ledger.Slot) error {
		return c.vacate(ctx, home, r.states[home.name] == records.Off, slots, epoch)
	})
	if err != nil {
		return err
	}
	if err := c.claim(ctx, target, seen, epoch); err != nil {
		return err
	}
	// From its fence on, whatever a log brings of an older epoch is void, so MySQL has all that will ever count.
	err = r.eachHome(seen, func(home *shard, slots []ledger.Slot) error {
		err := c.drain(ctx, home, target.fence(slots, epoch))
		if err == nil && home != target && r.states[home.name] != records.Off {
			_ = home.mark(eraseScript, slots, epoch) // it only frees memory
		}
		return err
	})
	if err != nil {
		return err
	}
	if err := c.load(ctx, target, slots, epoch); err != nil {
		return err
	}
	c.log.Info("opened slots", "shard", target.name, "slots", len(slots), "epoch", epoch, "took", time.Since(started).Round(time.Millisecond))
	return nil
}

func (r *routes) placements(slots []ledger.Slot) []records.Placement {
	placements := make([]records.Placement, len(slots))
	for i, slot := range slots {
		placements[i] = r.slots[slot]
	}
	return placements
}

func slotsOf(placements []records.Placement) []ledger.Slot {
	slots := make([]ledger.Slot, len(placements))
	for i, p := range placements {
		slots[i] = p.Slot
	}
	return slots
}

// fence names the shard as the slots' home from this epoch on.
func (s *shard) fence(slots []ledger.Slot, epoch int64) *broker.Fence {
	return &broker.Fence{Slots: slots, Epoch: epoch, Home: s.name, Redis: s.redisAddr, Broker: s.brokerAddr}
}

// eachHome calls fn for each shard whose log holds some of the slots, with those slots.
func (r *routes) eachHome(placements []records.Placement, fn func(*shard, []ledger.Slot) error) error {
	var homes []*shard
	slots := map[*shard][]ledger.Slot{}
	for _, p := range placements {
		home, err := r.shard(p.Home)
		if err != nil {
			return err
		}
		if slots[home] == nil {
			homes = append(homes, home)
		}
		slots[home] = append(slots[home], p.Slot)
	}
	return eachShard(homes, func(home *shard) error { return fn(home, slots[home]) })
}

// takeEpoch first lets the consumer catch up. So nothing is closed that could not
// be opened again, and a map from a restored database is put right before it is acted on.
func (c *Cluster) takeEpoch(ctx context.Context, r *routes, seen []records.Placement, target *shard) (int64, error) {
	if err := c.db.UpToDate(ctx); err != nil {
		return 0, err
	}
	err := r.eachHome(append(slices.Clone(seen), records.Placement{Home: target.name}), func(s *shard, _ []ledger.Slot) error {
		return c.drain(ctx, s, nil)
	})
	if err != nil {
		return 0, err
	}
	states, err := target.states(slotsOf(seen))
	if err != nil {
		return 0, err
	}
	var floor int64
	for _, state := range states {
		floor = max(floor, state.epoch)
	}
	return c.db.TakeEpoch(ctx, seen, target.name, floor)
}

// vacate closes slots at their old home, and makes sure that MySQL has all that was acknowledged there.
func (c *Cluster) vacate(ctx context.Context, home *shard, off bool, slots []ledger.Slot, epoch int64) (err error) {
	var whole []ledger.Slot
	if !off {
		if err := home.mark(closeScript, slots, epoch); err != nil {
			return superseded(err)
		}
		if whole, err = home.slotsWhere(slots, isWhole); err != nil {
			return err
		}
	}
	cursor, err := c.salvage(ctx, home, whole)
	if err != nil || !cursor.Broken() || len(whole) == len(slots) {
		return err
	}
	return c.report(ctx, []records.Finding{{
		Kind: records.Log, Subject: fmt.Sprintf("%s, break %d", home.name, cursor.Breaks),
		Detail: "its broker and its Redis both lost their data; changes on this shard since " +
			time.UnixMicro(cursor.LostAfter).UTC().Format(time.RFC3339) + " may be lost",
	}})
}

// claim erases the slots at the target, and reads the map again. An empty Redis takes any epoch, so
// only that shows whether this one is still the newest, and whether the homes that were vacated still are.
func (c *Cluster) claim(ctx context.Context, target *shard, seen []records.Placement, epoch int64) error {
	if err := target.mark(claimScript, slotsOf(seen), epoch); err != nil {
		return superseded(err)
	}
	r, err := c.refresh(ctx)
	if err != nil {
		return err
	}
	for _, p := range seen {
		if now := r.slots[p.Slot]; now.Epoch != epoch || now.Home != p.Home {
			return records.ErrMapMoved
		}
	}
	return nil
}

// superseded names what a script's refusal of an epoch means.
func superseded(err error) error {
	if errors.Is(err, ledger.ErrStale) {
		return records.ErrMapMoved
	}
	return err
}
