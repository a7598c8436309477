package intake

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"zhiyuan/admin/job"
	"zhiyuan/internal/sheet"
)

// ErrRefused means that the file has errors, which the Report lists.
var ErrRefused = errors.New("the file was refused, and nothing was changed")

// Counts is what an import did or, in a dry run, would do.
type Counts struct {
	Rows      int  `json:"rows"`
	Seats     *int `json:"seats,omitempty"`
	Added     int  `json:"added"`
	Changed   int  `json:"changed"`
	Removed   int  `json:"removed"`
	Unchanged int  `json:"unchanged"`
	// InvalidForms counts saved forms that were within the rules before, and are not after.
	InvalidForms int `json:"invalid_forms"`
	// Codes counts the activation codes delivered.
	Codes int `json:"codes,omitempty"`
}

// Report is the outcome of an import.
type Report struct {
	Counts
	DryRun bool `json:"dry_run,omitempty"`
	// Changes shows the first MaxChanges of them.
	Changes []Change `json:"changes,omitempty"`
	Notes   []string `json:"notes,omitempty"`
	// Errors holds the first sheet.MaxProblems of ErrorCount.
	Errors     []sheet.Problem `json:"errors"`
	ErrorCount int             `json:"error_count"`
	Reading    *sheet.Reading  `json:"reading,omitempty"`
}

// MaxChanges bounds Report.Changes.
const MaxChanges = 1000

// Verb says what happens to a row.
type Verb string

// The verbs.
const (
	Add    Verb = "add"
	Alter  Verb = "change"
	Remove Verb = "remove"
)

// Change is one row that an import adds, changes or removes.
type Change struct {
	Verb   Verb     `json:"verb"`
	Key    string   `json:"key"`
	Fields []string `json:"fields,omitempty"`
}

// NewReport starts the report of an import.
func NewReport(o Options) *Report { return &Report{DryRun: o.DryRun, Errors: []sheet.Problem{}} }

// Count tallies a change. One that alters no field is no change.
func (r *Report) Count(verb Verb, key string, fields ...string) {
	switch {
	case verb == Add:
		r.Added++
	case verb == Remove:
		r.Removed++
	case len(fields) > 0:
		r.Changed++
	default:
		r.Unchanged++
		return
	}
	if len(r.Changes) < MaxChanges {
		r.Changes = append(r.Changes, Change{verb, key, fields})
	}
}

// Note adds something that the operator should know.
func (r *Report) Note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

// Check takes the outcome of reading a table, which may be nil, and returns
// ErrRefused if the file has any problem.
func (r *Report) Check(table *sheet.Table, err error) error {
	problems := &sheet.Problems{}
	if table != nil {
		r.Reading, problems = &table.Reading, &table.Problems
	}
	if problem, ok := errors.AsType[sheet.Problem](err); ok {
		problems.Add(problem)
	} else if err != nil {
		return err
	}
	if r.Rows == 0 && problems.Count == 0 {
		words := sheet.Say("the file has a header but no rows", "文件只有表头，没有数据")
		if table != nil && table.Reading.Filtered > 0 {
			words = sheet.Say("none of the %d rows matches --where", "%d 行中没有一行符合 --where 的条件", table.Reading.Filtered)
		}
		problems.Add(sheet.Problem{Words: words})
	}
	return r.Refuse(problems)
}

// Refuse returns ErrRefused, and lists the problems, if there are any.
func (r *Report) Refuse(problems *sheet.Problems) error {
	if problems.Count == 0 {
		return nil
	}
	r.Counts, r.Changes = Counts{Rows: r.Rows, Seats: r.Seats}, nil
	r.Errors, r.ErrorCount = problems.List(), problems.Count
	return ErrRefused
}

// Apply makes an import's changes on the record, unless this is a dry run.
func (r *Report) Apply(ctx context.Context, j job.Job, action, subject string, from Source, change func() error) error {
	if r.DryRun {
		return nil
	}
	digest, err := from.Digest()
	if err != nil {
		return err
	}
	detail := struct {
		File   string `json:"file"`
		SHA256 string `json:"sha256"`
		*Counts
	}{from.Name, digest, &r.Counts}
	return j.Audited(ctx, action, subject, detail, change)
}

// WriteErrors writes the errors as a sheet to pass back to whoever made the file.
func (r *Report) WriteErrors(path string) error {
	rows := make([][]string, len(r.Errors))
	for i, p := range r.Errors {
		if rows[i] = []string{"", p.Column, p.Value, p.Chinese, p.English}; p.Row > 0 {
			rows[i][0] = strconv.Itoa(p.Row)
		}
	}
	return sheet.WriteAll(path, []sheet.Column{
		{Name: "行", Width: 8, Number: true}, {Name: "列", Width: 16}, {Name: "内容", Width: 24}, {Name: "问题", Width: 60}, {Name: "Problem", Width: 60},
	}, rows)
}
