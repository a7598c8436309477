package console

import (
	"context"
	"errors"
	"maps"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

const deadlineChunk = 1000

// deadlineEdit is a change to candidates' own deadlines.
type deadlineEdit struct {
	step string
	// edit changes one candidate's deadlines by batch, and reports whether that is to be kept.
	edit func(map[string]time.Time) bool
	// spares, if set, leaves a candidate out because of their form.
	spares func(filing.Form) bool
	form   ledger.Document
}

// plan is the planning of the edit for these candidates.
func (d deadlineEdit) plan(ctx context.Context, j job.Job, cs []ledger.Candidate, reached *int64) (apply func() error, err error) {
	pass := func(step string, do func(context.Context, job.Job, []ledger.Candidate) (int, error)) error {
		*reached = 0
		return job.Chunks(ctx, j, step, cs, deadlineChunk, func(ctx context.Context, cs []ledger.Candidate) (int, error) {
			cs, err := d.unspared(ctx, j, cs)
			if err != nil {
				return 0, err
			}
			return do(ctx, j, cs)
		}, func(n int) error {
			*reached += int64(n)
			return nil
		})
	}
	return func() error { return pass(d.step, d.apply) }, pass("Counting", d.count)
}

func (d deadlineEdit) unspared(ctx context.Context, j job.Job, cs []ledger.Candidate) (left []ledger.Candidate, _ error) {
	if d.spares == nil {
		return cs, nil
	}
	views, err := j.Read(ctx, cs, d.form)
	if err != nil {
		return nil, err
	}
	for i, view := range views {
		if !d.spares(dossier.Outline(view.Versions[0].Entry)) {
			left = append(left, cs[i])
		}
	}
	return left, nil
}

// count asks SQL, as the shard that turned the candidates away may still be down.
func (d deadlineEdit) count(ctx context.Context, j job.Job, cs []ledger.Candidate) (n int, _ error) {
	views, errs := j.Site.DB.Documents(ctx, cs, ledger.Profile)
	for i, view := range views {
		if errors.Is(errs[i], ledger.ErrDamaged) {
			continue // the change itself reads the ledger
		} else if errs[i] != nil {
			return 0, errs[i]
		}
		if p, _ := d.revise(j, view.Versions[0].Entry); p != nil {
			n++
		}
	}
	return n, nil
}

func (d deadlineEdit) apply(ctx context.Context, j job.Job, cs []ledger.Candidate) (int, error) {
	edited := map[int]bool{} // an edit may be tried more than once
	err := j.EditProfiles(ctx, cs, func(i int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
		p, err := d.revise(j, newest)
		if p != nil {
			edited[i] = true
		}
		return p, ledger.Correct, err
	})
	return len(edited), err
}

// revise returns no profile where there is nothing to change.
func (d deadlineEdit) revise(j job.Job, newest *ledger.Entry) (*filing.Profile, error) {
	p, err := j.Site.Codec.Profile(newest)
	if errors.Is(err, ledger.ErrNotFound) {
		return nil, nil
	} else if err != nil || p.Shadow {
		return nil, err
	}
	own := map[string]time.Time{}
	if maps.Copy(own, p.Extensions); !d.edit(own) {
		return nil, nil
	}
	p.Extensions = own
	return p, nil
}
