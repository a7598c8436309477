package roster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize/english"

	"zhiyuan/admin/codes"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sheet"
)

// Options are those of a roster's import.
type Options struct {
	intake.Options
	// Codes is the file that gets the activation code of everyone in the roster
	// who has yet to activate. An import that would issue codes needs one.
	Codes string
	// OnlyIfIssued leaves Codes unwritten unless this import issues a code.
	OnlyIfIssued bool
}

// ErrNoDelivery means that an import would issue codes, and has nowhere to put them.
var ErrNoDelivery = errors.New("the import would issue activation codes: name a file for them")

// record is one row of the file, or with Replace a candidate whom the file lacks.
type record struct {
	values    packed
	candidate ledger.Candidate
	lookup    ledger.Lookup // of the row's ID number, if it has one
	row       int32
	issue     int32 // of the code that the import issues, or 0

	registered bool // the registry has the exam number
	faulty     bool // reading it met a problem
	pending    bool // the profile needs an entry
}

func (r *record) absent() bool { return r.row == 0 }

// chunkSize keeps each transaction short, since saves queue behind it.
const chunkSize = 1000

type importer struct {
	job.Job
	reviser
	table   *sheet.Table
	report  *intake.Report
	records []record
	cards   []codes.Card
	issued  int
	// discreet keeps messages from naming other candidates, who may be outside the reader's scope.
	discreet bool
}

// Import merges a roster into the candidates' profiles. It never writes a form
// or a password. If it is stopped, running it again finishes it.
func Import(ctx context.Context, j job.Job, from intake.Source, o Options) (*intake.Report, error) {
	im := &importer{Job: j, report: intake.NewReport(o.Options)}
	im.reviser = reviser{codec: j.Site.Codec, replace: o.Replace, expiry: codes.Expiry(j)}
	if o.Replace && len(from.Where) > 0 {
		return im.report, errors.New("--replace would remove every candidate whom --where leaves out; give one or the other")
	}
	if err := im.read(ctx, from, layout); err != nil {
		return im.report, im.report.Check(im.table, err)
	}
	release, err := j.Alone(ctx)
	if err != nil {
		return im.report, err
	}
	defer release()
	if err := im.report.Check(im.table, im.check(ctx)); err != nil {
		return im.report, err
	}
	if im.issued > 0 && o.Codes == "" && !o.DryRun {
		return im.report, ErrNoDelivery
	}
	return im.report, im.report.Apply(ctx, j, "import candidates", "", from, func() error {
		if o.Codes != "" && (im.issued > 0 || !o.OnlyIfIssued) {
			if err := codes.Deliver(j, o.Codes, im.cards); err != nil {
				return err
			}
			im.report.Codes = len(im.cards)
			im.report.Note("The activation codes are in %s. Hand each to its candidate alone.", o.Codes)
		}
		im.cards = nil
		if err := im.apply(ctx); err != nil {
			return fmt.Errorf("%w\nthe import stopped part-way; run it again to finish it", err)
		}
		return nil
	})
}

func (im *importer) read(ctx context.Context, from intake.Source, fields sheet.Layout) (err error) {
	if im.table, err = from.Table(im.Job, fields); err != nil {
		return err
	}
	return im.readRows(ctx)
}

func (im *importer) readRows(ctx context.Context) error {
	for field, f := range layout {
		if im.table.Has(f.Name) {
			im.columns |= 1 << field
		}
	}
	var r reader
	err := im.table.Rows(func(row *sheet.Row) error {
		im.report.Rows++
		r.Row = row
		if v := r.values(im.table); v[examNumber] != "" {
			rec := record{values: v.pack(), row: int32(row.Number), faulty: row.Faulty()}
			if v[idNumber] != "" {
				rec.lookup, rec.candidate = im.Site.Keys.Lookup(v[idNumber]), im.Site.Keys.Candidate(v[examNumber], v[idNumber])
			}
			im.records = append(im.records, rec)
		}
		return ctx.Err()
	})
	if r.dots > 0 {
		im.report.Note("In %s the middle dot is stored as ·, however it was typed.", english.Plural(r.dots, "name", ""))
	}
	return err
}

func (im *importer) fault(rec *record, field int, words sheet.Words) {
	im.table.Fault(int(rec.row), layout[field].Name, rec.values.unpack()[field], words)
}

// apply writes each table in the order of its own key, which is many times
// quicker than in the file's. The profile goes last: it alone makes a candidate.
func (im *importer) apply(ctx context.Context) error {
	if err := im.reserve(ctx); err != nil {
		return err
	}
	return im.edit(ctx, func(rec *record, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
		r, err := im.revise(rec, newest)
		if err == nil && r.issuesCode() && r.after.CodeIssue != int(rec.issue) {
			err = fmt.Errorf("the candidate in row %d was changed by someone else meanwhile", rec.row)
		}
		if err != nil || r.action == "" {
			return nil, "", err
		}
		return r.after, r.action, nil
	})
}

// edit changes the profiles of the pending records.
func (im *importer) edit(ctx context.Context, edit func(*record, *ledger.Entry) (*filing.Profile, ledger.Action, error)) error {
	pending := slices.DeleteFunc(im.records, func(r record) bool { return !r.pending })
	err := job.Chunks(ctx, im.Job, "Importing", pending, chunkSize, func(ctx context.Context, chunk []record) (struct{}, error) {
		return struct{}{}, im.EditProfiles(ctx, candidatesOf(chunk), func(i int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
			return edit(&chunk[i], newest)
		})
	}, nil)
	if err != nil {
		return err
	}
	im.Advance("Waiting for the database", 0, 0)
	return im.Site.Ledger.Sync(ctx)
}

func (im *importer) reserve(ctx context.Context) error {
	var fresh []records.Registration
	var pointers []ledger.Pointer
	for _, r := range im.records {
		if !r.registered {
			fresh = append(fresh, records.Registration{ExamNumber: r.values.examNumber(), Candidate: r.candidate})
		}
		if r.issue > 0 {
			pointers = append(pointers, ledger.Pointer{Lookup: r.lookup, Candidate: r.candidate})
		}
	}
	slices.SortFunc(fresh, func(a, b records.Registration) int { return cmp.Compare(a.ExamNumber, b.ExamNumber) })
	slices.SortFunc(pointers, func(a, b ledger.Pointer) int { return compareLookups(a.Lookup, b.Lookup) })
	err := job.Chunks(ctx, im.Job, "Registering exam numbers", fresh, 4*chunkSize, same, func(chunk []records.Registration) error {
		return im.Site.DB.Write(ctx, func(tx *records.Tx) error { return tx.Register(chunk) })
	})
	if err != nil {
		return err
	}
	return job.Chunks(ctx, im.Job, "Registering ID numbers", pointers, 4*chunkSize, same, func(chunk []ledger.Pointer) error {
		if err := im.Site.DB.Write(ctx, func(tx *records.Tx) error { return tx.PutPointers(chunk) }); err != nil {
			return err
		}
		return im.Publish(ctx, chunk)
	})
}

func same[T any](_ context.Context, chunk []T) ([]T, error) { return chunk, nil }

func candidatesOf(chunk []record) []ledger.Candidate {
	cs := make([]ledger.Candidate, len(chunk))
	for i := range chunk {
		cs[i] = chunk[i].candidate
	}
	return cs
}
