package roster

import (
	"context"
	"errors"
	"strings"
	"time"

	"zhiyuan/admin/codes"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sheet"
)

// ErrChanged means that a profile is no longer the revision that a change was made from.
var ErrChanged = errors.New("someone else has changed this candidate meanwhile")

// Correction is a row of a roster, typed in for one candidate.
type Correction struct {
	ExamNumber string
	// Base is the revision of the profile that it was made from, or 0 to add a candidate.
	Base uint32
	// Values are by the headers of Template. An empty one takes the value away.
	Values map[string]string
	// Approve is called with what the correction would do, once it has passed every check. It must call apply to make it.
	Approve func(c ledger.Candidate, after *filing.Profile, fields []string, apply func() error) error
}

// Corrected is the outcome of a Correction.
type Corrected struct {
	*intake.Report
	// Code is set if the candidate needs a new activation code, and Profile is what they then have.
	Code    string
	Profile *filing.Profile
}

// Correct reads and checks one row as Import would, without going through the whole registry.
func Correct(ctx context.Context, j job.Job, c Correction) (out Corrected, err error) {
	im := &importer{Job: j, report: intake.NewReport(intake.Options{}), codec: j.Site.Codec, expiry: codes.Expiry(j)}
	out.Report, im.table, im.discreet = im.report, c.table(), true
	if err := im.readRows(ctx); err != nil || len(im.records) != 1 || im.table.Problems.Count > 0 {
		return out, im.report.Check(im.table, err)
	}
	rec := &im.records[0]
	if rec.lookup != (ledger.Lookup{}) {
		// Only the lock keeps two candidates from being given one ID number.
		waiting, cancel := context.WithTimeout(ctx, 3*time.Second)
		defer cancel()
		release, err := j.Alone(waiting)
		if err != nil && waiting.Err() != nil {
			return out, records.ErrJobRunning
		} else if err != nil {
			return out, err
		}
		defer release()
	}
	if known, err := j.Site.DB.ByExamNumber(ctx, rec.values.examNumber()); err == nil {
		rec.candidate, rec.registered = known, true
	} else if !errors.Is(err, ledger.ErrNotFound) {
		return out, err
	}
	f, err := im.checkOne(ctx, rec, c.Base)
	if err = im.report.Check(im.table, err); err != nil || f.action == "" {
		return out, err
	}
	err = c.Approve(rec.candidate, f.after, f.changed.names(), func() error {
		if err := im.reserve(ctx); err != nil {
			return err
		}
		return EditOne(ctx, j, rec.candidate, f.base, f.after, f.action)
	})
	if out.Profile = f.after; err == nil && f.issuesCode() {
		out.Code = j.Site.Keys.ActivationCode(rec.candidate, f.after.CodeIssue)
	}
	return out, err
}

func (c Correction) table() *sheet.Table {
	row := map[string]string{}
	for field, value := range c.Values {
		if strings.TrimSpace(value) == "" && c.Base != 0 && field != layout[name].Name && field != layout[idNumber].Name {
			value = none
		}
		row[field] = value
	}
	row[layout[examNumber].Name] = c.ExamNumber
	return sheet.Typed(layout, row)
}

type checked struct {
	finding
	base uint32
}

func (im *importer) checkOne(ctx context.Context, rec *record, base uint32) (c checked, err error) {
	if rec.registered {
		views, err := im.Read(ctx, []ledger.Candidate{rec.candidate}, ledger.Profile)
		if err != nil {
			return c, err
		}
		newest := views[0].Versions[0].Entry
		// Bringing back someone who was removed is for an import: their forms would come back too.
		if c.base = newest.HeadOrZero().Revision; base == 0 && newest != nil {
			im.fault(rec, examNumber, sheet.Say("is already registered", "这个考生号已经登记过"))
			return c, nil
		}
	}
	if c.base != base {
		return c, ErrChanged
	}
	findings, err := im.examine(ctx, im.records)
	if err != nil {
		return c, err
	}
	snapshot, err := im.Catalog(ctx)
	if err != nil {
		return c, err
	}
	if err := im.examineForms(ctx, findings, takingForms(snapshot)); err != nil {
		return c, err
	}
	c.finding = findings[0]
	im.tally(c.finding)
	return c, im.checkIDNumbers(ctx)
}

// EditOne makes after the profile that follows the revision base, or returns ErrChanged.
func EditOne(ctx context.Context, j job.Job, c ledger.Candidate, base uint32, after *filing.Profile, action ledger.Action) error {
	sent := false
	return j.EditProfiles(ctx, []ledger.Candidate{c}, func(_ int, newest *ledger.Entry) (*filing.Profile, ledger.Action, error) {
		switch revision := newest.HeadOrZero().Revision; {
		case revision == base:
			sent = true
			return after, action, nil
		case sent && revision == base+1 && newest.Origin == j.Origin() && newest.Action == action && holds(j, newest, after):
			return nil, "", nil
		}
		return nil, "", ErrChanged
	})
}

// holds reports whether an entry is the one whose acknowledgement was lost.
func holds(j job.Job, e *ledger.Entry, want *filing.Profile) bool {
	p, err := j.Site.Codec.Profile(e)
	return err == nil && valuesOf(p) == valuesOf(want) && p.Suspended == want.Suspended && p.CodeIssue == want.CodeIssue
}
