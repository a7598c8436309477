package console

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
)

// extension moves a deadline for everybody, for a district, or for those who were turned away.
type extension struct {
	reasoned
	Until      time.Time `json:"until"`
	District   string    `json:"district,omitempty"`
	TurnedAway *struct {
		From time.Time `json:"from"`
		To   time.Time `json:"to"`
	} `json:"turned_away,omitempty"`
	// Preview only counts whom it would reach.
	Preview bool `json:"preview,omitempty"`
}

// maxPersonal catches a mistyped month or year: nothing takes a personal extension back, and the seal waits for it.
const maxPersonal = 7 * 24 * time.Hour

// ownFaults are the refusals that a working system also gives. Every other one turned its candidate away.
var ownFaults = []string{
	"against_rules", "stale_revision", "batch_sealed", "invalid_request", "too_large",
	string(filing.ErrNotOpenYet), string(filing.ErrWindowClosed), string(filing.ErrSuspended), string(filing.ErrNotListed),
	string(filing.ErrLocked), string(filing.ErrNotSaved), string(filing.ErrNotConfirmed), string(filing.ErrNoUnconfirms),
}

func (s *Service) extend(c *call) error {
	var e extension
	if err := c.decode(&e); err != nil {
		return err
	}
	switch away := e.TurnedAway; {
	case !e.Until.After(c.batch.Closes) || !e.Until.After(time.Now()):
		return errDeadline
	case away != nil && (e.District != "" || !away.To.After(away.From)):
		return api.Invalid("turned_away needs a from before its to, and takes no district")
	case away != nil && time.Until(e.Until) > maxPersonal && e.Until.Sub(c.batch.Closes) > maxPersonal:
		return api.Invalid("an extension for those turned away ends within seven days of now, or of the deadline")
	}
	e.Until = e.Until.In(filing.China)
	code, kind := c.batch.Code, map[bool]string{true: "preview extension", false: "extend"}[e.Preview]
	return s.start(c, kind, code, func(ctx context.Context, j job.Job, _ string) (outcome, error) {
		// The seal holds the same lock, so it sees either all of an extension or none.
		release, err := j.Alone(ctx)
		if err != nil {
			return outcome{}, err
		}
		defer release()
		b, err := j.Batch(ctx, code)
		if err != nil {
			return outcome{}, err
		}
		if b.Sealed {
			return outcome{}, fmt.Errorf("the batch %s is sealed; reopen it first", code)
		}
		plan := e.forPlace
		if e.TurnedAway != nil {
			plan = e.forTurnedAway
		}
		reached, apply, err := plan(ctx, j, b)
		if err == nil && !e.Preview {
			err = j.Audited(ctx, "extend", code, struct {
				extension
				Candidates int64 `json:"candidates"`
			}{e, reached}, apply)
		}
		return outcome{Facts: map[string]any{"candidates": reached}}, err
	})
}

func (e extension) forPlace(ctx context.Context, j job.Job, b *catalog.Batch) (reached int64, apply func() error, err error) {
	var place search.Place
	if e.District != "" {
		place = search.Place{e.District}
	}
	if reached, err = search.Population(ctx, j.Site.DB, place); err == nil && reached == 0 && e.District != "" {
		err = fmt.Errorf("no candidate is in the district %q", e.District)
	}
	return reached, func() error {
		next := *b.Batch
		next.Extensions = append(slices.Clone(b.Extensions), filing.Extension{District: e.District, Until: e.Until})
		if err := j.Site.DB.Write(ctx, func(tx *records.Tx) error { return tx.PutBatch(&next) }); err != nil {
			return err
		}
		return j.Site.Catalog.Refresh(ctx)
	}, err
}

func (e extension) forTurnedAway(ctx context.Context, j job.Job, b *catalog.Batch) (reached int64, apply func() error, err error) {
	if err := j.Site.Events.Flush(ctx); err != nil {
		return 0, nil, err
	}
	cs, err := j.Site.DB.TurnedAway(ctx, b.Code, e.TurnedAway.From, e.TurnedAway.To, ownFaults)
	edit := func(_ int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
		p, err := j.Site.Codec.Profile(newest)
		if errors.Is(err, ledger.ErrNotFound) {
			return nil, "", nil
		}
		if err != nil || !p.Extensions[b.Code].Before(e.Until) {
			return nil, "", err
		}
		extended := map[string]time.Time{}
		maps.Copy(extended, p.Extensions)
		extended[b.Code], p.Extensions = e.Until, extended
		return p, ledger.Correct, nil
	}
	return int64(len(cs)), func() error {
		return job.Chunks(ctx, j, "Extending", cs, 1000, func(ctx context.Context, cs []ledger.Candidate) (struct{}, error) {
			return struct{}{}, j.EditProfiles(ctx, cs, edit)
		}, nil)
	}, err
}
