package batches

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/admin/outcomes"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sheet"
)

// Import adds the file's batches and changes the settings that it gives. With
// Replace, those that it leaves out return to their defaults. No batch is ever removed.
func Import(ctx context.Context, j job.Job, from intake.Source, o intake.Options) (*intake.Report, error) {
	report := intake.NewReport(o)
	release, err := j.Alone(ctx)
	if err != nil {
		return report, err
	}
	defer release()
	stored, err := j.Catalog(ctx)
	if err != nil {
		return report, err
	}
	var r reader
	entries, err := r.entries(from)
	if err != nil {
		return report, report.Check(nil, err)
	}
	report.Rows = len(entries)
	changed := r.compare(entries, stored, o.Replace, report)
	if err := r.checkDistricts(ctx, j); err != nil {
		return report, err
	}
	if err := report.Refuse(&r.problems); err != nil {
		return report, err
	}
	for _, b := range changed {
		report.Note("The window of %s: %s.", b.Code, b.Schedule())
	}
	if report.Rows == 0 {
		return report, report.Check(nil, nil)
	}
	err = report.Apply(ctx, j, "import batches", from.Name, from, func() error {
		return j.Site.DB.Write(ctx, func(tx *records.Tx) error {
			for _, b := range changed {
				if err := put(tx, stored.Batch(b.Code), b); err != nil {
					return err
				}
			}
			return nil
		})
	})
	for _, b := range changed {
		if old := stored.Batch(b.Code); err == nil && old != nil && rulesDiffer(old.Batch, b) {
			var broken int
			broken, err = outcomes.Broken(ctx, j, old, filing.NewPlan(b, 0, old.Plan.Rows))
			report.InvalidForms += broken
		}
	}
	if err == nil {
		_, err = j.Catalog(ctx)
	}
	return report, err
}

// put stores a batch unless it has changed since it was compared, as an extension waits for no import.
func put(tx *records.Tx, old *catalog.Batch, b *filing.Batch) error {
	if old != nil {
		now, err := tx.LockBatch(b.Code)
		if err != nil {
			return err
		}
		if len(differences(old.Batch, now)) > 0 {
			return fmt.Errorf("the deadline of %s was extended meanwhile, so nothing was imported; run the import again", b.Code)
		}
	}
	return tx.PutBatch(b)
}

// compare returns the batches that the file adds or changes.
func (r *reader) compare(entries []entry, stored *catalog.Snapshot, replace bool, report *intake.Report) (changed []*filing.Batch) {
	seen := map[string]*yaml.Node{}
	for _, e := range entries {
		if first := seen[strings.ToLower(e.code)]; first != nil && e.code != "" {
			r.fault(e.node, "code", sheet.Say("repeats the code at line %d", "与第 %d 行的批次代码重复", first.Line))
		}
		seen[strings.ToLower(e.code)] = e.node
		var base filing.Batch
		old := stored.Batch(e.code)
		if old != nil && !replace {
			base = *old.Batch
		}
		b := r.batch(e, base)
		if old == nil {
			if i := slices.IndexFunc(stored.Batches, func(s *catalog.Batch) bool { return strings.EqualFold(s.Code, e.code) }); i >= 0 {
				r.fault(e.node, "code", sheet.Say("differs only in case from the batch %s", "与已有批次 %s 仅大小写不同", stored.Batches[i].Code))
			}
			report.Count(intake.Add, b.Code)
			changed = append(changed, b)
			continue
		}
		fields := differences(old.Batch, b)
		switch report.Count(intake.Alter, b.Code, fields...); {
		case len(fields) == 0:
		case old.Sealed:
			r.fault(e.node, b.Code, sheet.Say("the batch is sealed; reopen it before changing %s", "批次已封存，须先重新开放才能修改 %s", strings.Join(fields, ", ")))
		case b.Shape != old.Shape && old.Plan.Version > 0:
			r.fault(e.node, "shape", sheet.Say("cannot change once the batch has a plan; add another batch", "批次已有招生计划，不能再改志愿模式，请另建批次"))
		default:
			changed = append(changed, b)
		}
	}
	return changed
}

// differences names the settings that differ, comparing them as they are stored.
func differences(a, b *filing.Batch) (names []string) {
	var settings [2]map[string]json.RawMessage
	for i, batch := range []*filing.Batch{a, b} {
		text, _ := json.Marshal(batch) // a Batch has nothing that JSON cannot hold
		_ = json.Unmarshal(text, &settings[i])
	}
	for i := range settings {
		for name, value := range settings[i] {
			if !slices.Equal(value, settings[1-i][name]) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func rulesDiffer(a, b *filing.Batch) bool {
	return a.Choices != b.Choices || a.MajorsPerChoice != b.MajorsPerChoice || a.AdjustRequired != b.AdjustRequired ||
		a.LaterRound != b.LaterRound || !maps.Equal(a.Lines, b.Lines)
}
