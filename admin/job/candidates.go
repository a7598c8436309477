package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

// Everyone returns all registered candidates, in the order of their exam numbers.
func (j Job) Everyone(ctx context.Context) (all []ledger.Candidate, err error) {
	err = j.Site.DB.EachRegistration(ctx, func(r records.Registration) error {
		all = append(all, r.Candidate)
		return nil
	})
	return all, err
}

// patience is how long a job waits out a shard that says "try again".
const patience = 30 * time.Second

// Read returns the candidates' settled documents, or an error if any cannot be had.
func (j Job) Read(ctx context.Context, cs []ledger.Candidate, docs ...ledger.Document) (views []ledger.View, err error) {
	if len(cs) == 0 {
		return nil, nil
	}
	err = persist(ctx, func() error {
		var errs []error
		views, errs = j.Site.Ledger.ReadMany(ctx, cs, docs...)
		for i, err := range errs {
			if err != nil {
				return err
			}
			for _, v := range views[i].Versions {
				if v.Unsettled != nil {
					return fmt.Errorf("%w: a change to candidate %d is not yet settled", ledger.ErrUnavailable, cs[i])
				}
			}
		}
		return nil
	})
	return views, err
}

// Publish makes reserved pointers visible, and waits out a shard that is still opening its slots.
func (j Job) Publish(ctx context.Context, pointers []ledger.Pointer) error {
	return persist(ctx, func() error { return j.Site.Ledger.Publish(ctx, pointers) })
}

// Edit decides a profile's next state from its newest entry, which may be nil.
// It returns no profile to leave it alone.
type Edit func(i int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error)

// EditProfiles reads, edits and appends. Where the outcome is unknown, or someone
// else got in first, it reads and edits again: an edit must see its own result as nothing to do.
func (j Job) EditProfiles(ctx context.Context, cs []ledger.Candidate, edit Edit) error {
	return persist(ctx, func() error {
		views, err := j.Read(ctx, cs, ledger.Profile)
		if err != nil {
			return err
		}
		changes := make([]ledger.Change, 0, len(cs))
		for i, c := range cs {
			newest := views[i].Versions[0].Entry
			p, action, err := edit(i, newest)
			if err != nil {
				return err
			}
			if p == nil {
				continue
			}
			step := dossier.Step{Candidate: c, Previous: newest, Action: action, Arrival: j.Site.Ledger.Now(c), Origin: j.Origin()}
			entry, err := j.Site.Codec.ProfileEntry(step, p)
			if err != nil {
				return err
			}
			changes = append(changes, ledger.Change{Entry: entry})
		}
		if len(changes) == 0 {
			return nil
		}
		return cmp.Or(j.Site.Ledger.AppendMany(ctx, changes)...)
	})
}

func persist(ctx context.Context, try func() error) error {
	for start := time.Now(); ctx.Err() == nil; repeat.Rest(ctx, 200*time.Millisecond) {
		err := try()
		if !errors.Is(err, ledger.ErrUnavailable) && !errors.Is(err, ledger.ErrStale) || time.Since(start) > patience {
			return err
		}
	}
	return ctx.Err()
}
