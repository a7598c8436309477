package prefill

import (
	"io"
	"strconv"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

// Write writes choices as a workbook, with the plan's names, fees and remarks beside the codes.
func Write(w io.Writer, plan *filing.Plan, track filing.Track, choices []filing.Choice) error {
	b := plan.Batch
	type column struct {
		name string
		of   func(filing.Choice) string
	}
	ofMajor := func(n int, text func(*filing.Row) string) func(filing.Choice) string {
		return func(c filing.Choice) string {
			if r := plan.Find(c.College, c.Group, nth(c.Majors, n), track); r != nil {
				return text(r)
			}
			return ""
		}
	}
	codeOf := func(n int) func(filing.Choice) string {
		return func(c filing.Choice) string { return nth(c.Majors, n) }
	}
	name := func(r *filing.Row) string { return r.MajorName }

	columns := []column{
		{college, func(c filing.Choice) string { return c.College }},
		{collegeName, func(c filing.Choice) string { return nameOfCollege(plan, c) }},
	}
	if b.Shape == filing.Groups {
		columns = append(columns, column{group, func(c filing.Choice) string { return c.Group }})
	}
	if b.Shape == filing.Majors {
		columns = append(columns, column{major, codeOf(1)}, column{majorName, ofMajor(1, name)},
			column{"学费", ofMajor(1, func(r *filing.Row) string { return r.Fee })},
			column{"备注", ofMajor(1, func(r *filing.Row) string { return r.Remarks })})
	} else {
		for n := 1; n <= max(b.MajorsPerChoice, min(mostMajors(choices), filing.MaxMajorsPerChoice)); n++ {
			columns = append(columns, column{nthMajor(n), codeOf(n)}, column{nthMajorName(n), ofMajor(n, name)})
		}
		columns = append(columns, column{adjust, adjustWord})
	}

	header, rows := []sheet.Column{{Name: order, Number: true}}, make([][]string, len(choices))
	for i := range choices {
		rows[i] = []string{strconv.Itoa(i + 1)}
	}
	for _, c := range columns {
		header = append(header, sheet.Column{Name: c.name})
		for i, choice := range choices {
			rows[i] = append(rows[i], c.of(choice))
		}
	}
	return sheet.WriteXLSX(w, header, rows)
}

func nth(codes []string, n int) string {
	if n > len(codes) {
		return ""
	}
	return codes[n-1]
}

func mostMajors(choices []filing.Choice) (most int) {
	for _, c := range choices {
		most = max(most, len(c.Majors))
	}
	return most
}

func nameOfCollege(plan *filing.Plan, c filing.Choice) string {
	if rows := plan.Unit(c.College, c.Group); len(rows) > 0 {
		return rows[0].CollegeName
	}
	return ""
}

func adjustWord(c filing.Choice) string {
	switch {
	case c.Adjust == nil:
		return ""
	case *c.Adjust:
		return "是"
	}
	return "否"
}
