// Package controls gives each node an immutable snapshot of the block list and
// of the switches, with which the province defends the site while it runs.
package controls

import (
	"context"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"zhiyuan/internal/records"
)

// Interval is how often a node asks whether they have changed.
const Interval = time.Second

// Feature is something that candidates can file without.
type Feature string

// The features.
const (
	Search   Feature = "search"
	Sheets   Feature = "sheets"
	History  Feature = "history"
	Receipts Feature = "receipts"
	Notices  Feature = "notices"
)

// Features lists them all.
var Features = []Feature{Search, Sheets, History, Receipts, Notices}

// Snapshot never changes.
type Snapshot struct {
	Blocks []records.Block

	version string
	// stale is when the first block ends, or 0.
	stale int64
	off   []string
	// networks are in order, and none holds another.
	networks []netip.Prefix
}

// Idle reports whether nothing is blocked and nothing is off.
func (s *Snapshot) Idle() bool { return len(s.networks)+len(s.off) == 0 }

// Off reports whether a feature is switched off.
func (s *Snapshot) Off(f Feature) bool { return slices.Contains(s.off, string(f)) }

// Blocked reports whether an address is in a blocked network.
func (s *Snapshot) Blocked(a netip.Addr) bool {
	i, starts := slices.BinarySearchFunc(s.networks, a, func(n netip.Prefix, a netip.Addr) int { return n.Addr().Compare(a) })
	return starts || i > 0 && s.networks[i-1].Contains(a)
}

// Controls holds the newest snapshot.
type Controls struct {
	db       *records.DB
	loading  sync.Mutex
	snapshot atomic.Pointer[Snapshot]
}

// Load reads the first snapshot.
func Load(ctx context.Context, db *records.DB) (*Controls, error) {
	c := &Controls{db: db}
	c.snapshot.Store(&Snapshot{})
	return c, c.Refresh(ctx)
}

// Snapshot returns the newest snapshot.
func (c *Controls) Snapshot() *Snapshot { return c.snapshot.Load() }

// Refresh swaps the snapshot if SQL has another version, or a block has ended. On an error the old one stays.
func (c *Controls) Refresh(ctx context.Context) error {
	c.loading.Lock()
	defer c.loading.Unlock()
	old, now := c.Snapshot(), time.Now().Unix()
	version, err := c.db.ControlsVersion(ctx)
	if err != nil || version == old.version && (old.stale == 0 || now < old.stale) {
		return err
	}
	next := &Snapshot{version: version}
	if next.Blocks, next.off, err = c.db.Controls(ctx, now); err != nil {
		return err
	}
	var networks []netip.Prefix
	for _, b := range next.Blocks {
		// A row that was mangled by hand blocks nobody, and must not keep a node from starting.
		if n, err := ParseNetwork(b.Network); err == nil {
			networks = append(networks, n)
		}
		if b.Ends != 0 && (next.stale == 0 || b.Ends < next.stale) {
			next.stale = b.Ends
		}
	}
	next.networks = outermost(networks)
	c.snapshot.Store(next)
	return nil
}
