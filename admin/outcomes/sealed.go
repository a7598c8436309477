package outcomes

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"zhiyuan/admin/job"
	"zhiyuan/internal/records"
	"zhiyuan/internal/result"
)

// Sealed returns the verified manifest of a batch's seal, or nil if none stands.
func Sealed(ctx context.Context, j job.Job, batch string) (*result.Manifest, error) {
	seal, err := j.Site.DB.LastSeal(ctx, batch)
	if err != nil || seal.State != records.Sealed {
		return nil, err
	}
	m, err := result.Open(seal.Manifest, seal.Signature, slices.Collect(maps.Values(j.Site.Keys.PublicKeys())))
	if err == nil && (m.Batch.Code != batch || m.Seal != seal.Number) {
		err = result.ErrSignature
	}
	if err != nil {
		return nil, fmt.Errorf("seal %d of %s in the database: %w", seal.Number, batch, err)
	}
	return &m, nil
}
