package rehearsal

import (
	"context"
	"errors"
	"slices"

	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

// Check looks for every acknowledged save in SQL's history, and for each shadow's last one in what
// the site now serves. It returns how many there were, and how many are missing or altered.
func (c *Crowd) Check(ctx context.Context) (acknowledged, lost int, err error) {
	c.job.Advance("Waiting for the database", 0, 0)
	if err := c.job.Site.Ledger.Sync(ctx); err != nil {
		return 0, 0, err
	}
	for _, s := range c.shadows {
		acknowledged += int(s.saved - s.first)
	}
	lost = acknowledged
	err = job.Chunks(ctx, c.job, "Checking every save", c.shadows, 200, c.countKept, func(kept int) error {
		lost -= kept
		return nil
	})
	return acknowledged, lost, err
}

func (c *Crowd) countKept(ctx context.Context, shadows []*shadow) (kept int, err error) {
	views, err := c.job.Read(ctx, candidatesOf(shadows), c.batch.Form)
	if err != nil {
		return 0, err
	}
	for i, s := range shadows {
		if s.saved == s.first {
			continue
		}
		// One more may be there, whose answer was lost.
		history, err := c.job.Site.DB.History(ctx, ledger.Key{Candidate: s.candidate, Document: c.batch.Form}, 0, int(s.saved-s.first)+1)
		if errors.Is(err, ledger.ErrDamaged) {
			continue
		} else if err != nil {
			return 0, err
		}
		served := views[i].Versions[0].Entry
		for _, e := range slices.CompactFunc(history, func(a, b *ledger.Entry) bool { return a.Revision == b.Revision }) {
			acknowledged := e.Revision > s.first && e.Revision <= s.saved
			if acknowledged && served.HeadOrZero().Revision >= e.Revision && c.holdsDraft(s, e) && (e.Revision < s.saved || c.holdsDraft(s, served)) {
				kept++
			}
		}
	}
	return kept, nil
}

func (c *Crowd) holdsDraft(s *shadow, e *ledger.Entry) bool {
	form, err := c.job.Site.Codec.Form(e)
	return err == nil && slices.EqualFunc(form.Choices, s.role.choices[draftOf(e.Revision)], filing.Choice.Equal)
}
