package prefill

import (
	"cmp"
	"slices"
	"strings"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

// assemble puts the lines in order and makes choices of them.
func (r *Reading) assemble(lines []line, plan *filing.Plan, track filing.Track) {
	b := plan.Batch
	codes := codesOf(plan, lines)
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(a.order, b.order) })
	for i := range lines {
		l := &lines[i]
		codes.restore(l)
		r.compareNames(l, plan, track)

		previous := lines[max(0, i-1)]
		switch {
		// Some sheets give each major of a choice a row of its own.
		case i > 0 && b.MajorsPerChoice > 1 && l.College == previous.College && l.Group == previous.Group && len(l.Majors) == 1 && len(previous.Majors) == 1:
			last := &r.Choices[len(r.Choices)-1]
			if last.Adjust != nil && l.Adjust != nil && *last.Adjust != *l.Adjust {
				r.Problems = append(r.Problems, sheet.Problem{Row: l.number, Column: adjust, Words: sheet.Say(
					"differs from row %d, which is the same choice", "与第 %d 行是同一个志愿，但填得不一样", previous.number)})
			}
			last.Majors, last.Adjust = slices.Concat(last.Majors, l.Majors), cmp.Or(last.Adjust, l.Adjust)
		case i > 0 && l.order > 0 && l.order == previous.order:
			r.Problems = append(r.Problems, sheet.Problem{Row: l.number, Column: order, Words: sheet.Say(
				"has the same number as row %d, so their order is not clear", "与第 %d 行的序号相同，无法确定先后", previous.number)})
		default:
			r.Choices = append(r.Choices, l.Choice)
		}
	}
	switch {
	case len(r.Choices) > filing.MaxChoices || mostMajors(r.Choices) > filing.MaxMajorsPerChoice:
		r.Problems = append(r.Problems, tooMany(b))
	case len(lines) == 0:
		r.Problems = append(r.Problems, sheet.Problem{Words: sheet.Say("no choice is filled in or numbered", "表格里没有填写或编号的志愿")})
	}
}

// compareNames catches a sheet of another year or province, whose codes mean something else here.
func (r *Reading) compareNames(l *line, plan *filing.Plan, track filing.Track) {
	compare := func(column, written, planned string) {
		if planned != "" && written != "" && plain(written) != plain(planned) && len(r.Doubts) < filing.MaxChoices {
			r.Doubts = append(r.Doubts, sheet.Problem{Row: l.number, Column: column, Value: written, Words: sheet.Say(
				"in this plan the code means %s, and the code is what counts", "在本批次的招生计划里，这个代码是“%s”；导入以代码为准", planned)})
		}
	}
	compare(collegeName, l.collegeName, nameOfCollege(plan, l.Choice))
	for n, row := range plan.Chosen(l.Choice, track) {
		if row != nil {
			compare(majorName, l.majorNames[n-1], row.MajorName)
		}
	}
}

func plain(name string) string { return strings.Join(strings.Fields(sheet.Narrow(name)), "") }

// planCodes leads from a code without its leading zeros, within its college and group, to the codes that it may stand for.
type planCodes map[filing.RowKey][]string

func unpadded(code string) string { return "=" + strings.TrimLeft(code, "0") }

// codesOf looks only at the colleges that the lines may mean.
func codesOf(plan *filing.Plan, lines []line) planCodes {
	codes, meant := planCodes{}, map[string]bool{}
	for _, l := range lines {
		meant[unpadded(l.College)] = true
	}
	add := func(key filing.RowKey, code string) {
		if !slices.Contains(codes[key], code) {
			codes[key] = append(codes[key], code)
		}
	}
	for i := range plan.Rows {
		r, group := &plan.Rows[i], ""
		if !meant[unpadded(r.College)] {
			continue
		}
		add(filing.RowKey{College: unpadded(r.College)}, r.College)
		if plan.Batch.Shape == filing.Groups {
			group = r.Group
			add(filing.RowKey{College: r.College, Group: unpadded(group)}, group)
		}
		add(filing.RowKey{College: r.College, Group: group, Major: unpadded(r.Major)}, r.Major)
	}
	return codes
}

// restore gives back the zeros that a spreadsheet drops, where only one code fits.
func (p planCodes) restore(l *line) {
	fit := func(key filing.RowKey, written string) string {
		if fitting := p[key]; len(fitting) == 1 && sheet.IsDigits(written) && len(written) < len(fitting[0]) {
			return fitting[0]
		}
		return written
	}
	l.College = fit(filing.RowKey{College: unpadded(l.College)}, l.College)
	l.Group = fit(filing.RowKey{College: l.College, Group: unpadded(l.Group)}, l.Group)
	for i, code := range l.Majors {
		l.Majors[i] = fit(filing.RowKey{College: l.College, Group: l.Group, Major: unpadded(code)}, code)
	}
}
