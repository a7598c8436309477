// Package partition is the ledger of a province. Each candidate's slot lives on
// one shard: a Redis that serves it, and a broker through which every change
// reaches MySQL. docs/architecture.md gives the protocol and its reasons.
package partition

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"zhiyuan/internal/config"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

const mapInterval = 500 * time.Millisecond

// Cluster implements ledger.Ledger, and the operations that keep its shards whole.
type Cluster struct {
	config   config.Cluster
	db       *records.DB
	keys     *keys.Ring
	log      *slog.Logger
	keyspace *keyspace

	refreshing sync.Mutex
	current    atomic.Pointer[routes]

	opened     time.Time
	started    atomic.Bool
	stop       context.CancelFunc
	background sync.WaitGroup
}

var _ ledger.Ledger = (*Cluster)(nil)

// routes is the map as this node last read it. It never changes.
type routes struct {
	shards []*shard
	states map[string]records.ShardState
	slots  []records.Placement
	bySlot [ledger.Slots]*shard
}

func (r *routes) shard(name string) (*shard, error) {
	for _, s := range r.shards {
		if s.name == name {
			return s, nil
		}
	}
	return nil, fmt.Errorf("there is no shard %q", name)
}

// serving returns the shards, apart from those that the operator has switched off.
func (r *routes) serving() []*shard {
	return slices.DeleteFunc(slices.Clone(r.shards), func(s *shard) bool { return r.states[s.name] == records.Off })
}

// targeting returns the slots whose requests go to a shard.
func (r *routes) targeting(s *shard) (slots []ledger.Slot) {
	for slot, target := range &r.bySlot {
		if target == s {
			slots = append(slots, ledger.Slot(slot))
		}
	}
	return slots
}

// Open connects to every shard. One that is away does not stop it.
func Open(ctx context.Context, cfg config.Cluster, db *records.DB, ring *keys.Ring, log *slog.Logger) (*Cluster, error) {
	c := &Cluster{config: cfg, db: db, keys: ring, log: log, keyspace: newKeyspace(cfg.Namespace), opened: time.Now()}
	c.current.Store(&routes{})
	if err := c.startMap(ctx); err != nil {
		return nil, err
	}
	if _, err := c.refresh(ctx); err != nil {
		return nil, err
	}
	ctx, c.stop = context.WithCancel(context.WithoutCancel(ctx))
	c.background.Go(func() {
		repeat.Every(ctx, log, "reading the slot map", mapInterval, 10*time.Second, func(ctx context.Context) error {
			_, err := c.refresh(ctx)
			return err
		})
	})
	for _, s := range c.routes().shards {
		s.probed.Wait()
	}
	return c, nil
}

func (c *Cluster) startMap(ctx context.Context) error {
	var (
		shards []records.Shard
		names  []string
		slots  []records.Placement
	)
	for _, s := range c.config.Shards {
		shards = append(shards, records.Shard{Name: s.Name, Redis: s.Redis, Broker: s.Broker, State: records.Active})
		names = append(names, s.Name)
	}
	for slot, name := range Deal([ledger.Slots]string{}, names) {
		slots = append(slots, records.Placement{Slot: ledger.Slot(slot), Target: name, Home: name})
	}
	return c.db.StartMap(ctx, shards, slots)
}

func (c *Cluster) routes() *routes { return c.current.Load() }

func (c *Cluster) shardOf(slot ledger.Slot) *shard { return c.routes().bySlot[slot] }

// refreshFor reads the map, and finds a shard in it.
func (c *Cluster) refreshFor(ctx context.Context, name string) (*routes, *shard, error) {
	r, err := c.refresh(ctx)
	if err != nil {
		return nil, nil, err
	}
	s, err := r.shard(name)
	return r, s, err
}

// refresh reads the map. A stale one is harmless, since a shard refuses slots that are not open on it.
func (c *Cluster) refresh(ctx context.Context) (*routes, error) {
	c.refreshing.Lock()
	defer c.refreshing.Unlock()
	slots, err := c.db.Placements(ctx)
	if err != nil {
		return nil, err
	}
	rows, err := c.db.Shards(ctx)
	if err != nil {
		return nil, err
	}
	for _, p := range slots {
		if !slices.ContainsFunc(rows, func(s records.Shard) bool { return s.Name == p.Target }) {
			return nil, fmt.Errorf("the map sends slot %d to %q, which is not a shard", p.Slot, p.Target)
		}
	}
	if len(slots) == 0 {
		return nil, errors.New("the slot map is empty")
	}

	old, next := c.routes(), &routes{slots: slots, states: map[string]records.ShardState{}}
	for _, row := range rows {
		s, _ := old.shard(row.Name)
		if s == nil || s.redisAddr != row.Redis || s.brokerAddr != row.Broker {
			if s, err = c.connect(row); err != nil {
				return nil, errors.Join(err, closeOthers(next, old))
			}
		}
		next.shards, next.states[row.Name] = append(next.shards, s), row.State
	}
	for _, p := range slots {
		next.bySlot[p.Slot], _ = next.shard(p.Target)
	}
	c.current.Store(next)
	return next, closeOthers(old, next)
}

// closeOthers closes the shards of r that are not in keep.
func closeOthers(r, keep *routes) error {
	return eachShard(r.shards, func(s *shard) error {
		if slices.Contains(keep.shards, s) {
			return nil
		}
		return s.close()
	})
}

// eachShard runs fn for the shards in parallel, so that a slow one holds up no other.
func eachShard(shards []*shard, fn func(*shard) error) error {
	var all sync.WaitGroup
	errs := make([]error, len(shards))
	for i, s := range shards {
		all.Go(func() {
			// Calls nest, and the name is said once.
			if errs[i] = fn(s); errs[i] != nil && !strings.HasPrefix(errs[i].Error(), s.name+": ") {
				errs[i] = fmt.Errorf("%s: %w", s.name, errs[i])
			}
		})
	}
	all.Wait()
	return errors.Join(errs...)
}

// fanOut calls fn once for each shard, with the indexes of those of n items whose slots it holds.
func (c *Cluster) fanOut(n int, slotOf func(i int) ledger.Slot, fn func(s *shard, indexes []int) error) error {
	r, byShard := c.routes(), map[*shard][]int{}
	for i := range n {
		s := r.bySlot[slotOf(i)]
		byShard[s] = append(byShard[s], i)
	}
	return eachShard(r.shards, func(s *shard) error {
		if len(byShard[s]) == 0 {
			return nil
		}
		return fn(s, byShard[s])
	})
}

// Now implements ledger.Ledger.
func (c *Cluster) Now(candidate ledger.Candidate) time.Time {
	return c.shardOf(candidate.Slot()).clock.now()
}

// Close implements ledger.Ledger.
func (c *Cluster) Close() error {
	c.stop()
	c.background.Wait()
	return closeOthers(c.routes(), &routes{})
}
