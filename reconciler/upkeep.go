package reconciler

import (
	"context"
	"sync"
	"time"

	"zhiyuan/internal/inspect"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
)

// chorePause is the rest between rounds of a chore.
const chorePause = 500 * time.Millisecond

// upkeep keeps a loop going for each chore and shard, so that a sick shard or a long rebuild holds up nothing else.
type upkeep struct {
	site    *site.Site
	stops   map[string]context.CancelFunc
	running sync.WaitGroup
}

func newUpkeep(s *site.Site) *upkeep { return &upkeep{site: s, stops: map[string]context.CancelFunc{}} }

// Upkeep does only the continual part of the role, until ctx ends. Commands run
// it beside their own work, so that they do not depend on a reconciler being up.
func Upkeep(ctx context.Context, s *site.Site) {
	if s.Cluster == nil {
		return
	}
	u := newUpkeep(s)
	defer u.wait()
	for u.tick(ctx); repeat.Rest(ctx, time.Second); {
		u.tick(ctx)
	}
}

// tick starts the chores of new shards, and stops those of shards that have gone.
func (u *upkeep) tick(ctx context.Context) {
	cluster := u.site.Cluster
	chores := map[string]func(context.Context) error{"rebalancing": u.rebalance, "recovering MySQL": u.recover}
	for _, shard := range cluster.Serving() {
		chores["rebuilding "+shard] = func(ctx context.Context) error { return cluster.Heal(ctx, shard) }
		chores["settling "+shard] = func(ctx context.Context) error { return cluster.Settle(ctx, shard) }
		chores["mending the log of "+shard] = func(ctx context.Context) error { return cluster.Mend(ctx, shard) }
	}
	for name, chore := range chores {
		if u.stops[name] == nil {
			ctx, stop := context.WithCancel(ctx)
			u.stops[name] = stop
			u.running.Go(func() { repeat.Every(ctx, u.site.Log, name, chorePause, time.Hour, chore) })
		}
	}
	for name, stop := range u.stops {
		if chores[name] == nil {
			stop()
			delete(u.stops, name)
		}
	}
}

func (u *upkeep) wait() { u.running.Wait() }

// rebalance goes on while it is getting somewhere.
func (u *upkeep) rebalance(ctx context.Context) error {
	for before := -1; ; {
		left, err := u.site.Cluster.Rebalance(ctx)
		if err != nil || left == 0 || left == before {
			return err
		}
		before = left
	}
}

// recover lets rebuilds go on once a restored MySQL has caught up, its registry included.
func (u *upkeep) recover(ctx context.Context) error {
	s := u.site
	if recovering, err := s.DB.Recovering(ctx); err != nil || !recovering {
		return err
	}
	if err := s.Cluster.Replay(ctx); err != nil {
		return err
	}
	if _, err := inspect.All(ctx, s.DB, s.Codec); err != nil {
		return err
	}
	s.Log.Warn("MySQL has caught up with the brokers and Redis; batches and plans live in it alone, so check that they are current")
	return s.DB.SetRecovering(ctx, false)
}
