package console

import (
	"context"
	"fmt"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
)

// move is what an extension and its withdrawal have in common.
type move struct {
	reasoned
	TurnedAway *stretch `json:"turned_away,omitempty"`
	// Preview only counts whom it would reach.
	Preview bool `json:"preview,omitempty"`
}

// extension moves a deadline for everybody, for a district, or for those who were turned away.
type extension struct {
	move
	Until    time.Time `json:"until"`
	District string    `json:"district,omitempty"`
}

// maxPersonal catches a mistyped month or year, for which the seal would wait.
const maxPersonal = 7 * 24 * time.Hour

func (s *Service) extend(c *call) error {
	var e extension
	if err := c.decode(&e); err != nil {
		return err
	}
	switch away := e.TurnedAway; {
	case !e.Until.After(c.batch.Closes) || !e.Until.After(time.Now()):
		return errDeadline
	case away != nil && (e.District != "" || away.empty()):
		return api.Invalid("turned_away needs a from before its to, and takes no district")
	case away != nil && time.Until(e.Until) > maxPersonal && e.Until.Sub(c.batch.Closes) > maxPersonal:
		return api.Invalid("an extension for those turned away ends within seven days of now, or of the deadline")
	}
	e.Until = e.Until.In(filing.China)
	plan := e.forPlace
	if e.TurnedAway != nil {
		plan = e.forTurnedAway
	}
	return s.moveDeadline(c, "extend", e.Preview, plan, func(reached *int64) any {
		return struct {
			extension
			Candidates *int64 `json:"candidates"`
		}{e, reached}
	})
}

// planning counts whom a change of deadline would reach, and returns the function that makes it and puts the count right.
type planning func(ctx context.Context, j job.Job, b *catalog.Batch, reached *int64) (apply func() error, err error)

// moveDeadline starts a job that waits for no import or rehearsal.
func (s *Service) moveDeadline(c *call, action string, preview bool, plan planning, detail func(reached *int64) any) error {
	code, kind := c.batch.Code, map[bool]string{true: "preview extension", false: action}[preview]
	return s.startIn(s.extensionSlots, c, kind, code, func(ctx context.Context, j job.Job, _ string) (outcome, error) {
		b, release, err := j.HoldDeadline(ctx, code)
		if err != nil {
			return outcome{}, err
		}
		defer release()
		if b.Sealed {
			return outcome{}, fmt.Errorf("the batch %s is sealed; reopen it first", code)
		}
		var reached int64
		apply, err := plan(ctx, j, b, &reached)
		if err == nil && !preview {
			err = j.Audited(ctx, action, code, detail(&reached), apply)
		}
		return outcome{Facts: map[string]any{"candidates": reached}}, err
	})
}

func (e extension) forPlace(ctx context.Context, j job.Job, b *catalog.Batch, reached *int64) (apply func() error, err error) {
	var place search.Place
	if e.District != "" {
		place = search.Place{e.District}
	}
	if *reached, err = search.Population(ctx, j.Site.DB, place); err == nil && *reached == 0 && e.District != "" {
		err = fmt.Errorf("no candidate is in the district %q", e.District)
	}
	return func() error {
		err := j.Site.DB.Write(ctx, func(tx *records.Tx) error {
			// An import may have changed the other settings since b was read.
			now, err := tx.LockBatch(b.Code)
			if err != nil {
				return err
			}
			now.Extensions = append(now.Extensions, filing.Extension{District: e.District, Until: e.Until})
			return tx.PutBatch(now)
		})
		if err == nil {
			_ = j.Site.Catalog.Refresh(ctx) // the extension stands, and the next poll would find it
		}
		return err
	}, err
}
