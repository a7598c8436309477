// Package export writes a batch's forms to files for admission and for people.
package export

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"zhiyuan/admin/job"
	"zhiyuan/admin/outcomes"
	"zhiyuan/internal/result"
	"zhiyuan/internal/sheet"
)

// Options say what is exported.
type Options struct {
	// Everyone adds those whose outcome is that no choices count.
	Everyone bool
	// Provisional allows an export before the seal. Only the command line sets it.
	Provisional bool
}

// Report is the outcome of an export.
type Report struct {
	Files      []string `json:"files"`
	Candidates int      `json:"candidates"`
	// Seal is the number of the seal, or 0 for a provisional export.
	Seal         int `json:"seal"`
	AgainstRules int `json:"against_rules"`
	// RareNames counts the names in a dbf file that GBK lacks; RareNamesFile lists them.
	RareNames     int    `json:"rare_names,omitempty"`
	RareNamesFile string `json:"rare_names_file,omitempty"`
}

type exporter struct {
	job.Job
	scope    outcomes.Scope
	manifest *result.Manifest // nil before the seal
	report   Report
}

// Forms writes a batch in the format that the path's extension names. A sealed
// batch is written just as it was sealed, whatever the roster has become since.
func Forms(ctx context.Context, j job.Job, batch, path string, o Options) (Report, error) {
	extension := strings.ToLower(filepath.Ext(path))
	if !slices.Contains([]string{".jsonl", ".csv", ".xlsx", ".dbf"}, extension) {
		return Report{}, fmt.Errorf("%s: the name must end in .jsonl, .csv, .xlsx or .dbf", path)
	}
	b, err := j.Batch(ctx, batch)
	if err != nil {
		return Report{}, err
	}
	e := &exporter{Job: j, scope: outcomes.Scope{Batch: b, Everyone: o.Everyone}}
	switch e.manifest, err = outcomes.Sealed(ctx, j, b.Code); {
	case err != nil:
		return Report{}, err
	case e.manifest != nil:
		e.scope.AsOf, e.report.Seal = e.manifest.At.UnixMicro(), e.manifest.Seal
	case !o.Provisional:
		return Report{}, fmt.Errorf("the batch %s is not sealed, and until then its choices leave only by the command line", b.Code)
	}
	err = j.Audited(ctx, "export forms", b.Code, &e.report, func() error {
		if extension == ".jsonl" {
			return e.writeJSONL(ctx, path)
		}
		return e.writeTable(ctx, path, extension == ".dbf")
	})
	return e.report, err
}

// each goes through the lines of the export, and refuses any that are not the sealed ones.
func each[R any](ctx context.Context, e *exporter, step string, encode func([]result.Line) (R, error), use func(R) error) error {
	tally, err := outcomes.Lines(ctx, e.Job, step, e.scope, func(lines []result.Line) (R, error) {
		lines = slices.DeleteFunc(lines, func(l result.Line) bool { return !e.scope.Everyone && !l.Outcome.Counts() })
		for i := range lines {
			lines[i].Provisional = e.manifest == nil
		}
		return encode(lines)
	}, use)
	if err != nil {
		return err
	}
	e.report.Candidates, e.report.AgainstRules = 0, tally.Outcomes[result.AgainstRules]
	for outcome, n := range tally.Outcomes {
		if e.scope.Everyone || outcome.Counts() {
			e.report.Candidates += n
		}
	}
	if m := e.manifest; m != nil && (tally.Entries != m.Entries || tally.Outcomes[result.Filed] != m.Outcomes[result.Filed]) {
		return fmt.Errorf("the database no longer holds what seal %d of %s signed; use the sealed result itself", m.Seal, m.Batch.Code)
	}
	return nil
}

func (e *exporter) writeJSONL(ctx context.Context, path string) error {
	draft, err := sheet.NewDraft(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := each(ctx, e, "Exporting", outcomes.JSONL, func(t *outcomes.Text) error { return t.Drain(draft) }); err != nil {
		return err
	}
	e.report.Files = []string{path}
	return draft.Commit()
}
