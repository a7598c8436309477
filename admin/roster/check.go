package roster

import (
	"context"
	"time"

	"github.com/dustin/go-humanize/english"

	"zhiyuan/admin/codes"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/result"
	"zhiyuan/internal/sheet"
)

// finding is what checking one record found.
type finding struct {
	revision
	record  *record
	card    codes.Card
	invalid int // forms
	idError error
}

// check compares every row with what is stored, and changes nothing.
func (im *importer) check(ctx context.Context) error {
	if err := im.identify(ctx); err != nil {
		return err
	}
	snapshot, err := im.Catalog(ctx)
	if err != nil {
		return err
	}
	open := takingForms(snapshot)
	kept, corrected := 0, 0
	err = job.Chunks(ctx, im.Job, "Checking", im.records, chunkSize, func(ctx context.Context, chunk []record) ([]finding, error) {
		findings, err := im.examine(ctx, chunk)
		if err != nil {
			return nil, err
		}
		return findings, im.examineForms(ctx, findings, open)
	}, func(findings []finding) error {
		for _, f := range findings {
			im.tally(f)
			if f.kept {
				kept++
			}
			if f.action == ledger.Reissue {
				corrected++
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if kept > 0 {
		im.report.Note("In %s a blank cell leaves the stored value as it is. Write 无 to take a value away.", english.Plural(kept, "row", ""))
	}
	if corrected > 0 {
		im.report.Note("The ID number is corrected for %s. They keep their forms, and activate again with a new code.", english.Plural(corrected, "candidate", ""))
	}
	return im.checkIDNumbers(ctx)
}

func takingForms(snapshot *catalog.Snapshot) (open []*catalog.Batch) {
	for _, b := range snapshot.Batches {
		if !b.Sealed && b.Plan.Version > 0 {
			open = append(open, b)
		}
	}
	return open
}

func (im *importer) examine(ctx context.Context, chunk []record) ([]finding, error) {
	var known []ledger.Candidate
	for _, r := range chunk {
		if r.registered {
			known = append(known, r.candidate)
		}
	}
	views, err := im.Read(ctx, known, ledger.Profile, ledger.Credential)
	if err != nil {
		return nil, err
	}
	findings, now := make([]finding, len(chunk)), time.Now()
	for i := range chunk {
		f := &findings[i]
		f.record = &chunk[i]
		var profile, password *ledger.Entry
		if f.record.registered {
			profile, password, views = views[0].Versions[0].Entry, views[0].Versions[1].Entry, views[1:]
		}
		if f.revision, err = im.revise(f.record, profile); err != nil {
			return nil, err
		}
		credential, err := im.codec.Credential(password)
		if err != nil {
			return nil, err
		}
		if !f.record.absent() && !credential.Active(f.after) && now.Before(f.after.CodeExpires) {
			f.card = codes.NewCard(im.Job, f.record.candidate, f.after)
		}
		if f.after.IDNumber != "" && (f.changed.has(idNumber) || f.changed.has(idType)) {
			f.idError = filing.CheckID(f.after.IDNumber, f.after.IDType)
		}
	}
	return findings, nil
}

// examineForms counts the forms that were valid, and that the changes would make invalid.
func (im *importer) examineForms(ctx context.Context, findings []finding, batches []*catalog.Batch) error {
	var affected []*finding
	var cs []ledger.Candidate
	for i := range findings {
		if f := &findings[i]; f.before != nil && (f.changed&ruleFields != 0 || f.action == ledger.Remove) {
			affected, cs = append(affected, f), append(cs, f.record.candidate)
		}
	}
	for _, b := range batches {
		views, err := im.Read(ctx, cs, b.Form)
		if err != nil {
			return err
		}
		for i, f := range affected {
			form, err := im.codec.Form(views[i].Versions[0].Entry)
			if err != nil {
				return err
			}
			if len(form.Choices) > 0 && (f.action == ledger.Remove || len(result.Faults(b.Plan, f.after, form)) > 0) &&
				len(result.Faults(b.Plan, f.before, form)) == 0 {
				f.invalid++
			}
		}
	}
	return nil
}

func (im *importer) tally(f finding) {
	r := f.record
	r.pending = f.action != ""
	im.report.InvalidForms += f.invalid
	if f.card != "" {
		im.cards = append(im.cards, f.card)
	}
	if f.issuesCode() {
		r.issue = int32(f.after.CodeIssue)
		im.issued++
	}
	if f.idError != nil {
		im.fault(r, idNumber, sheet.Words{English: f.idError.Error(), Chinese: "证件号码有误（位数、校验位或出生日期不对），请对照证件核对；不是居民身份证的，请填写证件类型"})
	}
	switch number := r.values.examNumber(); {
	case f.action == ledger.Remove:
		im.report.Count(intake.Remove, number)
	case f.action == ledger.Register:
		im.requireIdentity(r)
		im.report.Count(intake.Add, number)
	case !r.absent():
		im.report.Count(intake.Alter, number, f.changed.names()...)
	}
}

func (im *importer) requireIdentity(r *record) {
	v := r.values.unpack()
	switch {
	case r.faulty:
	case !im.columns.has(name) || !im.columns.has(idNumber):
		im.fault(r, examNumber, sheet.Say("is not a known candidate, and a new one needs the columns 姓名 and 证件号码", "没有这名考生；新增考生须有姓名和证件号码两列"))
	default:
		for _, field := range []int{name, idNumber} {
			if v[field] == "" {
				im.fault(r, field, sheet.Say("is empty, and a new candidate needs it", "新增考生的此项不能为空"))
			}
		}
	}
}
