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
	m, err := Manifest(j, seal)
	return &m, err
}

// Manifest verifies and decodes the manifest of a stored seal.
func Manifest(j job.Job, seal records.Seal) (result.Manifest, error) {
	m, err := result.Open(seal.Manifest, seal.Signature, slices.Collect(maps.Values(j.Site.Keys.PublicKeys())))
	if err == nil && (m.Batch.Code != seal.Batch || m.Seal != seal.Number) {
		err = result.ErrSignature
	}
	if err != nil {
		return m, fmt.Errorf("seal %d of %s in the database: %w", seal.Number, seal.Batch, err)
	}
	return m, nil
}
