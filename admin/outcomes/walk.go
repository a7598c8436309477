// Package outcomes goes through a batch's forms, for exports, seals and dry runs.
package outcomes

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"zhiyuan/admin/job"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/result"
)

// Filing is one candidate's part in a batch.
type Filing struct {
	Profile *filing.Profile
	Form    filing.Form
	// The digests of the entries that hold the two. FormEntry is zero if there is no form.
	ProfileEntry, FormEntry ledger.Digest
}

// Scope says whom Walk visits. It never visits a removed or a shadow candidate.
type Scope struct {
	Batch *catalog.Batch
	// Everyone includes those to whom the batch is open, but who have no form.
	Everyone bool
	// AsOf, unless 0, is the stamp of a seal: later changes of a profile are passed over.
	AsOf int64
}

// chunkSize keeps the forms in flight to a few megabytes.
const chunkSize = 250

// Walk reads the candidates from SQL in the order of their exam numbers. Work
// runs on chunks of them in parallel, and use gets its results in order.
func Walk[R any](ctx context.Context, j job.Job, step string, s Scope, work func([]Filing) (R, error), use func(R) error) error {
	j.Advance("Waiting for every save to reach the database", 0, 0)
	if err := j.Site.Ledger.Sync(ctx); err != nil {
		return err
	}
	everyone, err := j.Everyone(ctx)
	if err != nil {
		return err
	}
	// The registry has no MAC, and a row added to it by hand must not count anyone twice.
	if len(slices.Compact(slices.Sorted(slices.Values(everyone)))) != len(everyone) {
		return fmt.Errorf("%w: the table candidates has one candidate under two exam numbers", ledger.ErrDamaged)
	}
	return job.Chunks(ctx, j, step, everyone, chunkSize, func(ctx context.Context, cs []ledger.Candidate) (none R, err error) {
		filings, err := s.read(ctx, j, cs)
		if err != nil {
			return none, err
		}
		return work(filings)
	}, use)
}

func (s Scope) read(ctx context.Context, j job.Job, cs []ledger.Candidate) ([]Filing, error) {
	views, errs := j.Site.DB.Documents(ctx, cs, ledger.Profile, s.Batch.Form)
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	filings := make([]Filing, 0, len(cs))
	for i, view := range views {
		profile, form := view.Versions[0].Entry, view.Versions[1].Entry
		if profile == nil && form != nil {
			return nil, fmt.Errorf("%w: candidate %d has a form, and no profile", ledger.ErrDamaged, cs[i])
		}
		if form == nil && !s.Everyone {
			continue
		}
		profile, err := s.profileAtSeal(ctx, j, profile)
		if err != nil {
			return nil, err
		}
		p, err := j.Site.Codec.Profile(profile)
		if errors.Is(err, ledger.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		if p.Shadow || form == nil && !s.Batch.OpenTo(p) {
			continue
		}
		f, err := j.Site.Codec.Form(form)
		if err != nil {
			return nil, err
		}
		filings = append(filings, Filing{p, f, profile.Digest, form.HeadOrZero().Digest})
	}
	return filings, nil
}

func (s Scope) profileAtSeal(ctx context.Context, j job.Job, newest *ledger.Entry) (*ledger.Entry, error) {
	if newest == nil || s.AsOf == 0 || newest.Stamp < s.AsOf {
		return newest, nil
	}
	earlier, err := j.Site.DB.History(ctx, newest.Key, s.AsOf, 1)
	if len(earlier) == 0 {
		return nil, err
	}
	return earlier[0], nil
}

// Line judges the filing.
func (f Filing) Line(plan *filing.Plan) result.Line {
	line := result.Line{ExamNumber: f.Profile.ExamNumber, Name: f.Profile.Name, Revision: f.Form.Revision, Choices: []filing.Choice{}}
	if line.Outcome, line.Faults = result.Judge(plan, f.Profile, f.Form); line.Outcome.Counts() {
		line.Choices = f.Form.Choices
	}
	if f.Form.Revision > 0 {
		line.SavedAt, line.Entry = f.Form.SavedAt, f.FormEntry.String()
	}
	return line
}

// Broken counts the saved forms that are valid under the batch's plan, and not under next.
func Broken(ctx context.Context, j job.Job, b *catalog.Batch, next *filing.Plan) (total int, err error) {
	err = Walk(ctx, j, "Checking saved forms", Scope{Batch: b}, func(filings []Filing) (n int, _ error) {
		for _, f := range filings {
			if len(result.Faults(next, f.Profile, f.Form)) > 0 && len(result.Faults(b.Plan, f.Profile, f.Form)) == 0 {
				n++
			}
		}
		return n, nil
	}, func(n int) error {
		total += n
		return nil
	})
	return total, err
}
