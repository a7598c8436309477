package backup

import (
	"context"
	"errors"
	"fmt"
	"time"

	"zhiyuan/internal/config"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
	"zhiyuan/partition"
)

const (
	poll = 100 * time.Millisecond
	// catchUpPatience is long, since whatever holds it up is logged meanwhile.
	catchUpPatience = time.Hour
	// recentEntries is how many of the last entries are searched for plan versions that were lost.
	recentEntries = 100_000
)

// Outcome is how a site stands afterwards, for the operator to confirm.
type Outcome struct {
	Batches []records.Batch
	// LostPlans has the batches whose forms name a plan version that the database lacks, with that version.
	LostPlans map[string]uint32
	// Shards is empty for an embedded site.
	Shards     []partition.Status
	Unresolved []records.Finding
}

// finish opens the site, calls first unless it is nil, and waits until the site is whole.
func (w Work) finish(ctx context.Context, cfg config.Config, first func(*records.DB) error) (_ *Outcome, err error) {
	s, err := site.Open(ctx, cfg, cfg.Log.Logger())
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, s.Close()) }()
	if first != nil {
		if err := first(s.DB); err != nil {
			return nil, err
		}
	}
	var o Outcome
	if s.Cluster != nil {
		if err := w.catchUp(ctx, s); err != nil {
			return nil, fmt.Errorf("%w\nMySQL is filled; run the same command again to finish", err)
		}
		o.Shards = s.Cluster.Statuses(ctx)
	}
	if o.Batches, err = s.DB.Batches(ctx); err != nil {
		return nil, err
	}
	if o.LostPlans, err = s.DB.PlansInUse(ctx, recentEntries); err != nil {
		return nil, err
	}
	for _, b := range o.Batches {
		if o.LostPlans[b.Code] <= b.PlanVersion {
			delete(o.LostPlans, b.Code)
		}
	}
	if o.Unresolved, err = s.DB.OpenFindings(ctx, time.Now()); err != nil {
		return nil, err
	}
	return &o, s.DB.Write(ctx, func(tx *records.Tx) error { return tx.Set(records.RestoringSetting, "") })
}

// catchUp waits while the reconciler's upkeep replays the logs and opens the slots.
func (w Work) catchUp(ctx context.Context, s *site.Site) error {
	defer w.Assist(ctx, s)()
	return repeat.Until(ctx, poll, catchUpPatience, func(ctx context.Context) error {
		if recovering, err := s.DB.Recovering(ctx); err != nil || recovering {
			w.Progress("Replaying and checking", 0, 0)
			return errors.Join(errors.New("MySQL has not caught up with the brokers and Redis"), err)
		}
		w.Progress("Loading Redis", 0, 0)
		return s.Ledger.Sync(ctx)
	})
}
