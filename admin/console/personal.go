package console

import (
	"context"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

// siteFaults are the refusals that turn a candidate away. None is the candidate's own doing, as too_fast is.
var siteFaults = []string{"busy", "unavailable", "unsettled", "internal", "address_blocked"}

type stretch struct {
	From time.Time `json:"from"`
	To   time.Time `json:"to"`
}

func (s stretch) empty() bool { return !s.To.After(s.From) }

func (s stretch) turnedAway(ctx context.Context, j job.Job, b *catalog.Batch) ([]ledger.Candidate, error) {
	if err := j.Site.Events.Flush(ctx); err != nil {
		return nil, err
	}
	return j.Site.DB.TurnedAway(ctx, b.Code, s.From, s.To, siteFaults)
}

func (e extension) forTurnedAway(ctx context.Context, j job.Job, b *catalog.Batch, reached *int64) (func() error, error) {
	cs, err := e.TurnedAway.turnedAway(ctx, j, b)
	if err != nil {
		return nil, err
	}
	return deadlineEdit{step: "Extending", batch: b, edit: func(_ ledger.Candidate, own time.Time) time.Time {
		if own.Before(e.Until) {
			return e.Until
		}
		return own
	}}.plan(ctx, j, cs, reached)
}

// withdrawal takes back the personal extensions of those turned away in a stretch of time, or of one candidate.
type withdrawal struct {
	move
	ExamNumber string `json:"exam_number,omitempty"`
}

func (s *Service) withdraw(c *call) error {
	var w withdrawal
	if err := c.decode(&w); err != nil {
		return err
	}
	if away := w.TurnedAway; (away == nil) == (w.ExamNumber == "") || away != nil && away.empty() {
		return api.Invalid("give either an exam_number, or turned_away with a from before its to")
	}
	var named []ledger.Candidate
	if w.ExamNumber != "" {
		subject, err := s.readSubject(c, w.ExamNumber)
		if err != nil {
			return err
		}
		named = append(named, subject.id)
	}
	plan := func(ctx context.Context, j job.Job, b *catalog.Batch, reached *int64) (_ func() error, err error) {
		cs := named
		if w.TurnedAway != nil {
			if cs, err = w.TurnedAway.turnedAway(ctx, j, b); err != nil {
				return nil, err
			}
		}
		return withdrawing(b).plan(ctx, j, cs, reached)
	}
	// The audit chain outlives the purge, so it gets the internal id.
	return s.moveDeadline(c, "withdraw extension", w.Preview, plan, func(reached *int64) any {
		return struct {
			move
			Named      []ledger.Candidate `json:"named,omitempty"`
			Candidates *int64             `json:"candidates"`
		}{w.move, named, reached}
	})
}

// withdrawing spares whoever has unconfirmed, and not confirmed again. They may have
// given up a form that counted because the extension left them time.
func withdrawing(b *catalog.Batch) deadlineEdit {
	return deadlineEdit{
		step:  "Withdrawing",
		batch: b,
		spares: func(f filing.Form) bool {
			return f.Unconfirms > 0 && f.State != filing.Confirmed && b.Counts == filing.ConfirmedCounts
		},
		edit: func(ledger.Candidate, time.Time) time.Time { return time.Time{} },
	}
}
