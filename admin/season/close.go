// Package season archives a site when its filing is over, and purges its personal data.
package season

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/klauspost/compress/gzip"

	"zhiyuan/admin/job"
	"zhiyuan/admin/outcomes"
	"zhiyuan/admin/seal"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/result"
)

// Close writes a signed archive of the whole site to a new folder, and returns
// the digest of its manifest. Every batch but a practice one must be sealed.
func Close(ctx context.Context, j job.Job, path string) (digest string, err error) {
	release, err := j.Alone(ctx)
	if err != nil {
		return "", err
	}
	defer release()
	all, err := j.Catalog(ctx)
	if err != nil {
		return "", err
	}
	var sealed []*catalog.Batch
	for _, b := range all.Batches {
		switch m, err := outcomes.Sealed(ctx, j, b.Code); {
		case err != nil:
			return "", err
		case m != nil:
			sealed = append(sealed, b)
		case !b.Practice:
			return "", fmt.Errorf("the batch %s is not sealed, so the season is not over", b.Code)
		}
	}
	folder, err := result.NewFolder(path)
	if err != nil {
		return "", err
	}
	defer folder.Discard()
	detail := map[string]string{}
	err = j.Audited(ctx, "close season", "", detail, func() error {
		if err := archive(ctx, j, all.Batches, sealed, folder); err != nil {
			return err
		}
		cover, err := seal.Cover(ctx, j, result.ArchiveFormat, time.Now().In(filing.China), folder)
		if err != nil {
			return err
		}
		_, key := j.Site.Keys.SigningKey()
		manifest, signature, err := result.Sign(cover, key)
		if err != nil {
			return err
		}
		detail["manifest"] = result.Digest(manifest)
		return folder.Commit(manifest, signature)
	})
	return detail["manifest"], err
}

func archive(ctx context.Context, j job.Job, all, sealed []*catalog.Batch, folder *result.Folder) error {
	if err := j.Site.Ledger.Sync(ctx); err != nil {
		return err
	}
	// Damage to earlier revisions was declared at the seal, or goes into the archive as a finding.
	if _, err := seal.Inspect(ctx, j, true); err != nil {
		return err
	}
	for _, b := range sealed {
		if err := seal.CopyTo(ctx, j, b, folder, "sealed/"+b.Code+"/"); err != nil {
			return err
		}
	}
	addLines := func(name string, lines func(add func(any) error) error) error {
		return folder.Add(name+".jsonl.gz", func(w io.Writer) error {
			packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // it fails only for an unknown level
			return errors.Join(lines(json.NewEncoder(packed).Encode), packed.Close())
		})
	}
	err := errors.Join(
		addLines("plans", func(add func(any) error) error { return eachPlan(ctx, j.Site.DB, all, add) }),
		addLines("entries", func(add func(any) error) error { return eachEntry(ctx, j, add) }))
	for _, table := range []string{"events", "gaps", "findings", "seals", "audit"} {
		err = errors.Join(err, addLines(table, func(add func(any) error) error { return j.Site.DB.EachRowOf(ctx, table, add) }))
	}
	return err
}

// eachPlan gives every version, as a form's codes mean what they did in the one that it names.
func eachPlan(ctx context.Context, db *records.DB, all []*catalog.Batch, add func(any) error) error {
	for _, b := range all {
		for version := min(1, b.Plan.Version); version <= b.Plan.Version; version++ {
			rows, err := db.PlanRows(ctx, b.Code, version)
			if err == nil {
				err = add(map[string]any{"batch": b.Batch, "plan_version": version, "rows": rows})
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

type archivedEntry struct {
	Candidate ledger.Candidate `json:"candidate"`
	Document  ledger.Document  `json:"document"`
	Revision  uint32           `json:"revision"`
	// Entry is as it was signed, so a profile stays encrypted.
	Entry []byte `json:"entry"`
}

func eachEntry(ctx context.Context, j job.Job, add func(any) error) error {
	for _, slot := range ledger.AllSlots() {
		j.Advance("Archiving the history", int64(slot), ledger.Slots)
		err := j.Site.DB.EachChain(ctx, slot, func(c *records.Chain) error {
			for _, e := range c.Entries {
				if err := add(archivedEntry{e.Candidate, e.Document, e.Revision, e.Bytes()}); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
