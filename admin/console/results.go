package console

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"zhiyuan/admin/export"
	"zhiyuan/admin/job"
	"zhiyuan/admin/seal"
	"zhiyuan/api"
)

// seal offers the signed result as one archive. Sealing again writes the same result once more.
func (s *Service) seal(c *call) error {
	code := c.batch.Code
	return s.start(c, "seal", code, func(ctx context.Context, j job.Job, folder string) (outcome, error) {
		named := func(number int) string { return filepath.Join(folder, fmt.Sprint(code, "-", number)) }
		r, err := seal.Batch(ctx, j, code, seal.Options{Folder: named})
		if err != nil {
			return outcome{}, err
		}
		j.Advance("Packing", 0, 0)
		return outcome{Facts: map[string]any{"seal": r.Seal, "candidates": r.Candidates, "digest": r.Digest}}, pack(r.Folder)
	})
}

func pack(folder string) error {
	file, err := os.OpenFile(folder+".zip", os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	if err := errors.Join(archive.AddFS(os.DirFS(folder)), archive.Close(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()), os.RemoveAll(folder))
	}
	return os.RemoveAll(folder)
}

func (s *Service) reopen(c *call) error {
	var body reasoned
	if err := c.decode(&body); err != nil {
		return err
	}
	code := c.batch.Code
	return s.start(c, "reopen", code, func(ctx context.Context, j job.Job, _ string) (outcome, error) {
		number, err := seal.Reopen(ctx, j, code, body.Reason)
		if err != nil {
			return outcome{}, err
		}
		return outcome{Facts: map[string]any{"seal": number}}, nil
	})
}

func (s *Service) export(c *call) error {
	var body struct {
		Format string `json:"format"`
	}
	if err := api.Decode(c.Context, &body); err != nil {
		return err
	}
	if !slices.Contains([]string{"jsonl", "csv", "xlsx", "dbf"}, body.Format) {
		return api.Invalid("format must be jsonl, csv, xlsx or dbf")
	}
	code := c.batch.Code
	return s.start(c, "export", code, func(ctx context.Context, j job.Job, folder string) (outcome, error) {
		r, err := export.Forms(ctx, j, code, filepath.Join(folder, code+"."+body.Format), export.Options{})
		if err != nil {
			return outcome{}, err
		}
		return outcome{Facts: map[string]any{"seal": r.Seal, "candidates": r.Candidates}}, nil
	})
}
