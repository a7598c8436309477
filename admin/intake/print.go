package intake

import (
	"fmt"
	"io"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Lists on a screen are cut at these lengths. The JSON and the sheet of errors go on.
const (
	shownErrors  = 50
	shownChanges = 20
	shownRows    = 10
)

// Print words the report for the operator. It leaves the errors to ListErrors.
func (r *Report) Print(to io.Writer) error {
	var out strings.Builder
	say := func(format string, args ...any) { fmt.Fprintf(&out, format+"\n", args...) }
	if read := r.Reading; read != nil {
		where := read.Format
		if read.Sheet != "" {
			where += fmt.Sprintf(", sheet %q", read.Sheet)
		}
		say("Read as %s; the header is row %d.", where, read.HeaderRow)
		for _, c := range read.Columns {
			say("  column %-2s %q is %s", c.Letter, c.Header, c.Field)
		}
		if len(read.Ignored) > 0 {
			say("  not used: %q", read.Ignored)
		}
		if read.Hidden > 0 {
			say("Hidden rows, read like the others: %d.", read.Hidden)
		}
		if read.Filtered > 0 {
			say("Rows left out by --where: %d.", read.Filtered)
		}
		if n := len(read.Skipped); n > 0 {
			say("Rows skipped as headers, totals or notes: %d, from %v.", n, read.Skipped[:min(n, shownRows)])
		}
	}
	if r.ErrorCount == 0 {
		r.printCounts(say)
	}
	_, err := io.WriteString(to, out.String())
	return err
}

func (r *Report) printCounts(say func(string, ...any)) {
	rows, invalid := english.Plural(r.Rows, "row", ""), english.Plural(r.InvalidForms, "saved form", "")
	if r.Seats != nil && *r.Seats > 0 { // a correction may have no such column
		say("%s, %s.", rows, english.Plural(*r.Seats, "seat", ""))
	} else {
		say("%s.", rows)
	}
	if r.DryRun {
		for _, c := range r.Changes[:min(len(r.Changes), shownChanges)] {
			say("  %-6s %s", c.Verb, strings.Join(append([]string{c.Key}, c.Fields...), " "))
		}
		if more := r.Added + r.Changed + r.Removed - shownChanges; more > 0 {
			say("  and %d more", more)
		}
		say("A dry run: it would add %d, change %d, remove %d and leave %d, and make %s invalid.", r.Added, r.Changed, r.Removed, r.Unchanged, invalid)
	} else {
		say("Added %d, changed %d, removed %d, unchanged %d.", r.Added, r.Changed, r.Removed, r.Unchanged)
		if r.InvalidForms > 0 {
			say("This made %s invalid. No form was changed.", invalid)
		}
	}
	for _, note := range r.Notes {
		say("%s", note)
	}
}

// ListErrors words the first few errors of each kind, a line each.
func (r *Report) ListErrors() string {
	var out strings.Builder
	kinds, shown := map[string]int{}, 0
	for _, p := range r.Errors {
		kind := p.Column + p.English[:min(len(p.English), 20)]
		if kinds[kind]++; kinds[kind] <= shownRows && shown < shownErrors {
			fmt.Fprintf(&out, "  %s\n", p.Error())
			shown++
		}
	}
	if shown < r.ErrorCount {
		fmt.Fprintf(&out, "  and %d more\n", r.ErrorCount-shown)
	}
	return out.String()
}
