package console

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

const deadlineChunk = 1000

// deadlineEdit is a change to candidates' own deadlines.
type deadlineEdit struct {
	step  string
	batch *catalog.Batch
	// edit returns what a candidate's own deadline becomes. The zero time stands for none.
	edit func(c ledger.Candidate, own time.Time) time.Time
	// spares, if set, leaves a candidate out because of their form.
	spares func(filing.Form) bool
}

// plan is the planning of the edit for these candidates.
func (d deadlineEdit) plan(ctx context.Context, j job.Job, cs []ledger.Candidate, reached *int64) (apply func() error, err error) {
	pass := func(step string, do func(context.Context, job.Job, []ledger.Candidate) (int, error)) error {
		*reached = 0
		return job.Chunks(ctx, j, step, cs, deadlineChunk, func(ctx context.Context, cs []ledger.Candidate) (int, error) {
			_, cs, err := d.sift(ctx, j, cs)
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

func (d deadlineEdit) sift(ctx context.Context, j job.Job, cs []ledger.Candidate) (spared, left []ledger.Candidate, _ error) {
	if d.spares == nil {
		return nil, cs, nil
	}
	views, err := j.Read(ctx, cs, d.batch.Form)
	if err != nil {
		return nil, nil, err
	}
	for i, view := range views {
		if d.spares(dossier.Outline(view.Versions[0].Entry)) {
			spared = append(spared, cs[i])
		} else {
			left = append(left, cs[i])
		}
	}
	return spared, left, nil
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
		if p, _, _ := d.revise(j, view.Versions[0].Entry); p != nil {
			n++
		}
	}
	return n, nil
}

// apply makes the edit, and undoes it for those whose forms have changed meanwhile so as to spare them.
// One more look is enough, since a save that was checked against the old deadline is now refused.
func (d deadlineEdit) apply(ctx context.Context, j job.Job, cs []ledger.Candidate) (int, error) {
	had, editErr := d.write(ctx, j, cs)
	ctx = context.WithoutCancel(ctx)
	spared, _, err := d.sift(ctx, j, slices.Collect(maps.Keys(had)))
	if err == nil {
		d.edit = func(c ledger.Candidate, _ time.Time) time.Time { return had[c] }
		_, err = d.write(ctx, j, spared)
	}
	return len(had) - len(spared), errors.Join(editErr, err)
}

// write returns the deadlines that it has replaced.
func (d deadlineEdit) write(ctx context.Context, j job.Job, cs []ledger.Candidate) (map[ledger.Candidate]time.Time, error) {
	had := map[ledger.Candidate]time.Time{}
	err := j.EditProfiles(ctx, cs, func(i int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
		p, old, err := d.revise(j, newest)
		if p != nil {
			had[cs[i]] = old
		}
		return p, ledger.Correct, err
	})
	return had, err
}

// revise returns no profile where there is nothing to change.
func (d deadlineEdit) revise(j job.Job, newest *ledger.Entry) (_ *filing.Profile, old time.Time, _ error) {
	p, err := j.Site.Codec.Profile(newest)
	if errors.Is(err, ledger.ErrNotFound) {
		return nil, old, nil
	} else if err != nil || p.Shadow {
		return nil, old, err
	}
	old = p.Extensions[d.batch.Code]
	until := d.edit(newest.Candidate, old)
	if until.Equal(old) {
		return nil, old, nil
	}
	own := map[string]time.Time{}
	maps.Copy(own, p.Extensions)
	if own[d.batch.Code] = until; until.IsZero() {
		delete(own, d.batch.Code)
	}
	p.Extensions = own
	return p, old, nil
}
