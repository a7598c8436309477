package partition

import (
	"context"
	"slices"

	"zhiyuan/internal/repeat"
)

// Vitals is what a monitor watches of a shard's own servers. A number that could not be learnt is negative.
type Vitals struct {
	Shard                     string
	RedisServes, BrokerServes bool
	Slots, OpenSlots          int
	// Unsettled counts the entries that have stayed staged for longer than a save takes.
	Unsettled int
	// Messages is how many the log has ever taken.
	Messages int64
	DiskUsed float64
}

// Vitals asks every shard that is not switched off. It needs no MySQL.
func (c *Cluster) Vitals(ctx context.Context) []Vitals {
	r := c.routes()
	serving := r.serving()
	all := make([]Vitals, len(serving))
	_ = eachShard(serving, func(s *shard) error {
		slots := r.targeting(s)
		v := Vitals{
			Shard: s.name, RedisServes: s.redisHealth.err() == nil, BrokerServes: s.brokerHealth.err() == nil,
			Slots: len(slots), OpenSlots: -1, Unsettled: -1, Messages: -1, DiskUsed: -1,
		}
		if open, err := s.slotsWhere(slots, func(state slotState) bool { return state.open }); err == nil {
			v.OpenSlots = len(open)
		}
		if left, err := s.leftStaged(ctx); err == nil {
			v.Unsettled = len(left)
		}
		// Even with its breaker open: a broker with a full disk still answers.
		if end, err := s.topic.End(ctx); err == nil {
			v.Messages = end
			if used, err := s.topic.DiskUsed(ctx); err == nil {
				v.DiskUsed = used
			}
		}
		all[slices.Index(serving, s)] = v
		return nil
	})
	return all
}

// leftStaged returns the documents that are staged now, and still are after settleGrace.
func (s *shard) leftStaged(ctx context.Context) ([]string, error) {
	before, err := s.stagedKeys(ctx)
	if err != nil || len(before) == 0 || !repeat.Rest(ctx, settleGrace) {
		return nil, err
	}
	still, err := s.stagedKeys(ctx)
	slices.Sort(before)
	return slices.DeleteFunc(still, func(name string) bool {
		_, was := slices.BinarySearch(before, name)
		return !was
	}), err
}
