package seal

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"zhiyuan/admin/job"
	"zhiyuan/internal/records"
)

// Reopen lifts a batch's seal, on record, and returns its number. The windows
// stay as they are: it takes a later deadline, too, for anyone to save again.
func Reopen(ctx context.Context, j job.Job, code, reason string) (int, error) {
	if strings.TrimSpace(reason) == "" {
		return 0, errors.New("reopening a batch needs a reason, for the record")
	}
	release, err := j.Alone(ctx)
	if err != nil {
		return 0, err
	}
	defer release()
	b, err := j.Batch(ctx, code)
	if err != nil {
		return 0, err
	}
	seal, err := j.Site.DB.LastSeal(ctx, b.Code)
	if err != nil {
		return 0, err
	}
	// One that is marked reopened may have stopped before it reached every shard.
	if seal.Number == 0 {
		return 0, fmt.Errorf("the batch %s has not been sealed", b.Code)
	}
	detail := struct {
		Seal   int    `json:"seal"`
		Reason string `json:"reason"`
	}{seal.Number, reason}
	return seal.Number, j.Audited(ctx, "reopen", b.Code, detail, func() error {
		// In this order, no save can land in a batch that still counts as sealed.
		seal.State = records.Reopened
		if err := j.Site.DB.PutSeal(ctx, seal); err != nil {
			return err
		}
		return j.Site.Ledger.Seal(ctx, b.Form, false)
	})
}
