package seal

import (
	"context"
	"fmt"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/repeat"
)

// grace lets a save that arrived in the last moment finish.
const grace = 5 * time.Second

// awaitDeadline refuses while anyone may still act on the batch.
func awaitDeadline(ctx context.Context, j job.Job, b *catalog.Batch) error {
	var last deadline
	for _, e := range append([]filing.Extension{{}}, b.Extensions...) {
		last.extend(b.Window(&filing.Profile{District: e.District}, filing.Confirm).Closes, e.District)
	}
	if err := last.passed(j, b); err != nil {
		return err
	}
	if err := j.Site.Ledger.Sync(ctx); err != nil {
		return fmt.Errorf("waiting for every change to reach the database: %w", err)
	}
	if err := last.extendPersonally(ctx, j, b); err != nil {
		return err
	}
	if err := last.passed(j, b); err != nil {
		return err
	}
	j.Advance("Letting the last saves finish", 0, 0)
	now, _ := clocks(j)
	repeat.Rest(ctx, last.at.Add(grace).Sub(now))
	return ctx.Err()
}

type deadline struct {
	at  time.Time
	who string // empty for everyone
}

func (d *deadline) extend(at time.Time, who string) {
	if at.After(d.at) {
		*d = deadline{at, who}
	}
}

func (d *deadline) passed(j job.Job, b *catalog.Batch) error {
	if now, _ := clocks(j); !now.Before(d.at) {
		return nil
	}
	who := ""
	if d.who != "" {
		who = " for " + d.who
	}
	return fmt.Errorf("the batch %s is open%s until %s, and can be sealed only after that deadline", b.Code, who, filing.ChinaTime(d.at))
}

func (d *deadline) extendPersonally(ctx context.Context, j job.Job, b *catalog.Batch) error {
	return job.Chunks(ctx, j, "Checking deadlines", ledger.AllSlots(), 1, func(ctx context.Context, slot []ledger.Slot) (last deadline, err error) {
		stored, err := j.Site.DB.Newest(ctx, slot[0], ledger.Profile)
		for _, s := range stored {
			// What cannot be read is for Inspect to report.
			if p, err := j.Site.Codec.Profile(s.Entry); err == nil && !p.Shadow && p.Extensions != nil {
				last.extend(b.Window(p, filing.Confirm).Closes, "the candidate "+p.ExamNumber)
			}
		}
		return last, err
	}, func(last deadline) error {
		d.extend(last.at, last.who)
		return nil
	})
}
