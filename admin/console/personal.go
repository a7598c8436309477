package console

import (
	"context"
	"errors"
	"maps"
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

func (e extension) forTurnedAway(ctx context.Context, j job.Job, b *catalog.Batch) (int64, func() error, error) {
	cs, err := e.TurnedAway.turnedAway(ctx, j, b)
	if err != nil {
		return 0, nil, err
	}
	return editDeadlines(ctx, j, "Extending", cs, func(own map[string]time.Time) bool {
		later := own[b.Code].Before(e.Until)
		own[b.Code] = e.Until
		return later
	})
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
	plan := func(ctx context.Context, j job.Job, b *catalog.Batch) (_ int64, _ func() error, err error) {
		cs := named
		if w.TurnedAway != nil {
			if cs, err = w.TurnedAway.turnedAway(ctx, j, b); err != nil {
				return 0, nil, err
			}
		}
		return editDeadlines(ctx, j, "Withdrawing", cs, func(own map[string]time.Time) bool {
			_, extended := own[b.Code]
			delete(own, b.Code)
			return extended
		})
	}
	// The audit chain outlives the purge, so it gets the internal id.
	return s.moveDeadline(c, "withdraw extension", w.Preview, plan, func(reached int64) any {
		return struct {
			move
			Named      []ledger.Candidate `json:"named,omitempty"`
			Candidates int64              `json:"candidates"`
		}{w.move, named, reached}
	})
}

// editDeadlines is the planning of an edit to candidates' own deadlines by batch, which reports whether it is to be kept.
func editDeadlines(ctx context.Context, j job.Job, step string, cs []ledger.Candidate, edit func(map[string]time.Time) bool) (reached int64, apply func() error, err error) {
	const chunkSize = 1000
	revise := func(_ int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
		p, err := j.Site.Codec.Profile(newest)
		if errors.Is(err, ledger.ErrNotFound) {
			return nil, "", nil
		} else if err != nil || p.Shadow {
			return nil, "", err
		}
		own := map[string]time.Time{}
		if maps.Copy(own, p.Extensions); !edit(own) {
			return nil, "", nil
		}
		p.Extensions = own
		return p, ledger.Correct, nil
	}
	err = job.Chunks(ctx, j, "Counting", cs, chunkSize, func(ctx context.Context, cs []ledger.Candidate) (n int64, _ error) {
		// From SQL, as the shard that turned them away may still be down.
		views, errs := j.Site.DB.Documents(ctx, cs, ledger.Profile)
		for i, view := range views {
			if errors.Is(errs[i], ledger.ErrDamaged) {
				continue // the change itself reads the ledger
			} else if errs[i] != nil {
				return 0, errs[i]
			}
			if p, _, _ := revise(i, view.Versions[0].Entry); p != nil {
				n++
			}
		}
		return n, nil
	}, func(n int64) error {
		reached += n
		return nil
	})
	return reached, func() error {
		return job.Chunks(ctx, j, step, cs, chunkSize, func(ctx context.Context, cs []ledger.Candidate) (struct{}, error) {
			return struct{}{}, j.EditProfiles(ctx, cs, revise)
		}, nil)
	}, err
}
