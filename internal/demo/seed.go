package demo

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"zhiyuan/admin/batches"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/admin/plans"
	"zhiyuan/admin/roster"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
)

const (
	province   = invent.Province(2027)
	candidates = 3072

	seededSetting = "demo.seeded"
)

// colleges is the size of each batch's plan.
var colleges = map[string]int{invent.GroupsBatch: 400, invent.MajorsBatch: 300, invent.CollegesBatch: 40, invent.PracticeBatch: 100}

// Seed fills the site, once, through the imports and the candidates' own
// service, and on every start reopens the windows that are running out. Each
// step can be repeated, so a run that was cut short is finished by the next.
// A sharded site's consumer and reconciler must be running.
func Seed(ctx context.Context, s *site.Site, now time.Time, progress io.Writer) error {
	return patiently(ctx, func() error { return seed(ctx, s, now, progress) })
}

// patiently repeats a step while storage is away: a site is ready with its
// first shard, and the others may still be loading from MySQL.
func patiently(ctx context.Context, step func() error) error {
	deadline := time.Now().Add(2 * time.Minute)
	for {
		err := step()
		if !errors.Is(err, ledger.ErrUnavailable) || time.Now().After(deadline) || !repeat.Rest(ctx, 200*time.Millisecond) {
			return err
		}
	}
}

func seed(ctx context.Context, s *site.Site, now time.Time, progress io.Writer) error {
	if err := repeat.Until(ctx, 100*time.Millisecond, 2*time.Minute, s.Ledger.Ready); err != nil {
		return err
	}
	j := job.Job{Site: s, Operator: "demo"}
	if err := openWindows(ctx, j, now); err != nil {
		return err
	}
	if seeded, err := s.DB.Setting(ctx, seededSetting); seeded != "" || err != nil {
		return err
	}

	fmt.Fprintf(progress, "Inventing a province of %d candidates...\n", candidates)
	if err := importPlans(ctx, j); err != nil {
		return err
	}
	if err := importRoster(ctx, j); err != nil {
		return err
	}
	if err := fileForms(ctx, s); err != nil {
		return err
	}
	if err := s.Ledger.Sync(ctx); err != nil {
		return err
	}
	return s.DB.Write(ctx, func(tx *records.Tx) error { return tx.Set(seededSetting, now.Format(time.RFC3339)) })
}

func openWindows(ctx context.Context, j job.Job, now time.Time) error {
	current := j.Site.Catalog.Snapshot()
	due := slices.DeleteFunc(invent.Batches(now), func(b filing.Batch) bool {
		have := current.Batch(b.Code)
		return have != nil && (have.Sealed || have.Closes.After(now.Add(48*time.Hour)))
	})
	if len(due) == 0 {
		return nil
	}
	for i, b := range due {
		if have := current.Batch(b.Code); have != nil {
			due[i] = *have.Batch
			due[i].Closes = b.Closes
		}
	}
	var file bytes.Buffer
	if err := invent.WriteBatches(&file, due); err != nil {
		return err
	}
	if _, err := batches.Import(ctx, j, intake.Bytes("batches.yaml", file.Bytes()), intake.Options{}); err != nil {
		return err
	}
	return j.Site.Catalog.Refresh(ctx)
}

func importPlans(ctx context.Context, j job.Job) error {
	for code, size := range colleges {
		var file bytes.Buffer
		if err := invent.WritePlan(&file, province.Plan(j.Site.Catalog.Snapshot().Batch(code).Batch, size)); err != nil {
			return err
		}
		if _, err := plans.Import(ctx, j, intake.Bytes(code+".csv", file.Bytes()), code, plans.Options{}); err != nil {
			return err
		}
	}
	return j.Site.Catalog.Refresh(ctx)
}

func importRoster(ctx context.Context, j job.Job) error {
	var file bytes.Buffer
	if err := province.WriteRoster(&file, candidates); err != nil {
		return err
	}
	codes := filepath.Join(filepath.Dir(j.Site.Config.Keys), "codes.csv")
	_, err := roster.Import(ctx, j, intake.Bytes("roster.csv", file.Bytes()), roster.Options{Codes: codes})
	return err
}
