package plans

import (
	"context"
	"fmt"
	"slices"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/admin/outcomes"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/records"
)

// Options are those of a plan's import.
type Options struct {
	intake.Options
	// ShortCodes vouches that codes such as 1 and 12 have lost no leading zeros.
	ShortCodes bool
}

// Import merges a file into a batch's plan, as one new version.
func Import(ctx context.Context, j job.Job, from intake.Source, batch string, o Options) (*intake.Report, error) {
	report := intake.NewReport(o.Options)
	report.Seats = new(int)
	release, err := j.Alone(ctx)
	if err != nil {
		return report, err
	}
	defer release()
	b, err := j.Batch(ctx, batch)
	if err != nil {
		return report, err
	}
	if b.Sealed {
		return report, fmt.Errorf("the batch %s is sealed; reopen it before changing its plan", b.Code)
	}
	table, err := from.Table(j, layout(b.Opens.Year()))
	if err != nil {
		return report, report.Check(nil, err)
	}
	lines, err := readLines(table, b.Batch)
	for _, l := range lines {
		report.Rows++
		*report.Seats += l.Seats
	}
	checkBatches(table, lines, from.Where, b.Batch, j.Site.Catalog.Snapshot())
	if !o.ShortCodes {
		checkZeros(table, lines, b.Plan.Rows)
	}
	rows := merge(table, lines, b.Plan, o.Replace, report)
	if err := report.Check(table, err); err != nil {
		return report, err
	}
	if !table.Has(requirement) && report.Added > 0 {
		report.Note("The file has no column %s, so the added rows are open to any subjects.", requirement)
	}
	err = report.Apply(ctx, j, "import plan", b.Code, from, func() error {
		if report.Added+report.Changed+report.Removed == 0 {
			return nil
		}
		return j.Site.DB.Write(ctx, func(tx *records.Tx) error { return tx.PutPlan(b.Code, b.Plan.Version, rows) })
	})
	// Counted afterwards, since a correction should not wait for a million forms to be read.
	if next := filing.NewPlan(b.Batch, b.Plan.Version+1, rows); err == nil && narrows(b.Plan, next) {
		report.InvalidForms, err = outcomes.Broken(ctx, j, b, next)
	}
	if err == nil {
		_, err = j.Catalog(ctx)
	}
	return report, err
}

// narrows reports whether any row is gone or has other conditions.
func narrows(old, next *filing.Plan) bool {
	return slices.ContainsFunc(old.Rows, func(r filing.Row) bool {
		n := next.Find(r.College, r.Group, r.Major, r.Track)
		return n == nil || n.Track != r.Track || n.Qualification != r.Qualification || !slices.Equal(n.Requirement, r.Requirement)
	})
}
