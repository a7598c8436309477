package job

import (
	"context"
	"errors"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

const lockInterval = 100 * time.Millisecond

// Alone waits until no other job, in any process, is changing the roster, the catalog
// or a seal, and holds the others off until release is called. Extensions go on meanwhile.
func (j Job) Alone(ctx context.Context) (release func(), err error) {
	for {
		// Until then the registry lacks later candidates, so an import could give out their numbers again.
		if recovering, err := j.Site.DB.Recovering(ctx); err != nil {
			return nil, err
		} else if recovering {
			j.wait(ctx, "Waiting for MySQL to catch up after a restore")
			continue
		}
		release, err := j.Site.DB.TryJobLock(ctx)
		if !errors.Is(err, records.ErrJobRunning) {
			return release, err
		}
		j.wait(ctx, "Waiting for another import or seal")
	}
}

// HoldDeadline returns a batch that no other job extends or seals until release is called.
// A seal thus sees either all of an extension or none.
func (j Job) HoldDeadline(ctx context.Context, code string) (b *catalog.Batch, release func(), err error) {
	if _, err := j.Batch(ctx, code); err != nil {
		return nil, nil, err
	}
	for {
		if release, err = j.Site.DB.TryDeadlineLock(ctx, code); err == nil {
			break
		} else if !errors.Is(err, records.ErrJobRunning) {
			return nil, nil, err
		}
		j.wait(ctx, "Waiting for this batch's seal or other extension")
	}
	if b, err = j.Batch(ctx, code); err != nil {
		release()
		return nil, nil, err
	}
	return b, release, nil
}

func (j Job) wait(ctx context.Context, step string) {
	j.Advance(step, 0, 0)
	repeat.Rest(ctx, lockInterval)
}
