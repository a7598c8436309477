// Package catalog gives each node an immutable snapshot of the batches and
// their plans, so that serving a candidate never waits for SQL.
package catalog

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// Interval is how often a node asks whether the catalog has changed.
const Interval = 200 * time.Millisecond

// Batch is a batch with its current plan.
type Batch struct {
	*filing.Batch
	Plan   *filing.Plan
	Form   ledger.Document
	Sealed bool

	planMark string
}

// Snapshot is the catalog at one moment. Nothing in it ever changes.
type Snapshot struct {
	Version string
	// Batches are in the order in which they open.
	Batches []*Batch
}

// Batch returns the batch with the code, or nil.
func (s *Snapshot) Batch(code string) *Batch {
	for _, b := range s.Batches {
		if b.Code == code {
			return b
		}
	}
	return nil
}

// Catalog holds the newest snapshot.
type Catalog struct {
	db       *records.DB
	loading  sync.Mutex
	snapshot atomic.Pointer[Snapshot]
	earlier  versions
}

// Load reads the first snapshot.
func Load(ctx context.Context, db *records.DB) (*Catalog, error) {
	c := &Catalog{db: db, earlier: versions{loads: map[planVersion]func() (*filing.Plan, error){}}}
	c.snapshot.Store(&Snapshot{})
	return c, c.Refresh(ctx)
}

// Snapshot returns the newest snapshot. A request takes one, and keeps to it.
func (c *Catalog) Snapshot() *Snapshot { return c.snapshot.Load() }

// Refresh swaps the snapshot if SQL has another version. On an error the old one stays.
func (c *Catalog) Refresh(ctx context.Context) error {
	c.loading.Lock()
	defer c.loading.Unlock()
	// The version is read first: a change that lands while loading is found next time.
	version, err := c.db.CatalogVersion(ctx)
	if err != nil || version == c.Snapshot().Version {
		return err
	}
	stored, err := c.db.Batches(ctx)
	if err != nil {
		return err
	}
	next := &Snapshot{Version: version}
	for _, b := range stored {
		batch, err := c.revised(ctx, c.Snapshot().Batch(b.Code), b)
		if err != nil {
			return err
		}
		next.Batches = append(next.Batches, batch)
	}
	slices.SortFunc(next.Batches, func(a, b *Batch) int { return cmp.Or(a.Opens.Compare(b.Opens), cmp.Compare(a.Code, b.Code)) })
	c.snapshot.Store(next)
	return nil
}

// revised reads a plan only if it has changed. An unchanged batch keeps the very same one, and so all that was made from it.
func (c *Catalog) revised(ctx context.Context, old *Batch, b records.Batch) (*Batch, error) {
	next := &Batch{Batch: &b.Batch, Form: ledger.Form(b.Code), Sealed: b.Sealed, planMark: b.PlanMark}
	switch {
	case old == nil || old.Plan.Version != b.PlanVersion || old.planMark != b.PlanMark || old.Shape != b.Shape:
		rows, err := c.db.PlanRows(ctx, b.Code, b.PlanVersion)
		if err != nil {
			return nil, err
		}
		c.earlier.forget(b.Code)
		next.Plan = filing.NewPlan(next.Batch, b.PlanVersion, rows)
	case reflect.DeepEqual(old.Batch, next.Batch):
		next.Batch, next.Plan = old.Batch, old.Plan
	default:
		next.Plan = under(next.Batch, old.Plan)
	}
	return next, nil
}
