package seal

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/admin/outcomes"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/records"
	"zhiyuan/internal/result"
)

func writeFiles(ctx context.Context, j job.Job, b *catalog.Batch, at time.Time, folder *result.Folder, prefix string) (tally outcomes.Tally, err error) {
	err = folder.Add(prefix+result.LinesFile, func(w io.Writer) (err error) {
		scope := outcomes.Scope{Batch: b, Everyone: true, AsOf: at.UnixMicro()}
		tally, err = outcomes.Lines(ctx, j, "Writing the result", scope, outcomes.JSONL, func(t *outcomes.Text) error { return t.Drain(w) })
		return err
	})
	if err != nil {
		return tally, err
	}
	return tally, folder.Add(prefix+result.PlanFile, func(w io.Writer) error { return json.NewEncoder(w).Encode(b.Plan.Rows) })
}

func writeAgain(ctx context.Context, j job.Job, b *catalog.Batch, _ int, folder *result.Folder) (records.Seal, error) {
	return rewrite(ctx, j, b, folder, "")
}

// rewrite makes a sealed batch's files anew, and holds them to its manifest.
func rewrite(ctx context.Context, j job.Job, b *catalog.Batch, folder *result.Folder, prefix string) (records.Seal, error) {
	seal, err := j.Site.DB.LastSeal(ctx, b.Code)
	if err != nil {
		return seal, err
	}
	m, err := outcomes.Manifest(j, seal)
	if err != nil {
		return seal, err
	}
	if _, err := writeFiles(ctx, j, b, m.At, folder, prefix); err != nil {
		return seal, err
	}
	for _, f := range m.Files {
		if f.Name = prefix + f.Name; !slices.Contains(folder.Files, f) {
			return seal, fmt.Errorf("the database no longer gives the %s that seal %d of %s signed", f.Name, seal.Number, b.Code)
		}
	}
	return seal, nil
}

// CopyTo writes a sealed batch's whole result into another folder, under a prefix.
func CopyTo(ctx context.Context, j job.Job, b *catalog.Batch, folder *result.Folder, prefix string) error {
	seal, err := rewrite(ctx, j, b, folder, prefix)
	if err != nil {
		return err
	}
	return errors.Join(folder.AddBytes(prefix+result.ManifestFile, seal.Manifest), folder.AddBytes(prefix+result.SignatureFile, seal.Signature))
}
