package prefill

import (
	"strings"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

// readTable reads a sheet with a header. Where rows are numbered, only those
// count: a province's own sheet is its whole plan, with numbers on the rows wanted.
func (r *Reading) readTable(book *sheet.Book, b *filing.Batch) ([]line, error) {
	table, err := book.Table(layout(b), sheet.Options{})
	if err != nil {
		return nil, err
	}
	if b.MajorsPerChoice > 0 && !table.Has(major) && !table.Has(nthMajor(1)) {
		return nil, sheet.MissingColumns(table.Reading.HeaderRow, nthMajor(1))
	}
	var lines []line
	var unnumbered []int
	err = table.Rows(func(row *sheet.Row) error {
		mark := strings.Trim(row.Cell(order).Text, "第志愿 ")
		switch {
		case mark == "待选":
		case mark == "" && table.Has(order):
			unnumbered = append(unnumbered, row.Number)
		case row.Cell(college).Text == "" && row.Cell(major).Text == "" && row.Cell(nthMajor(1)).Text == "" && row.Cell(collegeName).Text == "":
			// A numbered line of a template, not filled in.
		case len(lines) > filing.MaxMajorsPerForm:
			return tooMany(b)
		default:
			lines = append(lines, readRow(row, mark, b))
		}
		return nil
	})
	r.Problems = append(r.Problems, table.Problems.List()...)
	if len(unnumbered) > 0 {
		left := sheet.Problem{Row: unnumbered[0], Column: table.Header(order), Words: sheet.Say(
			"rows without a number are left out: %d, starting with this one", "从这一行起，共有 %d 行没有填序号，没有导入", len(unnumbered))}
		if r.Doubts = append(r.Doubts, left); len(lines) == 0 {
			r.Problems = append(r.Problems, left)
		}
	}
	return lines, err
}

func readRow(row *sheet.Row, mark string, b *filing.Batch) line {
	l := line{number: row.Number, collegeName: row.Cell(collegeName).Text}
	if number, ok := sheet.ParseNumber(mark); ok && number >= 1 && number < 1e6 {
		l.order = number
	} else if mark != "" {
		row.Fault(order, sheet.Say("is not a position such as 1, 2 or 3", "应为 1、2、3 这样的序号"))
	}
	l.College = row.Need(college, row.Code(college))
	if b.Shape == filing.Groups {
		l.Group = row.Need(group, row.Code(group))
	}
	add := func(codes []string, name string) {
		for _, code := range codes {
			l.Majors, l.majorNames = append(l.Majors, code), append(l.majorNames, name)
		}
	}
	if listed := words(row.Literal(major)); len(listed) == 1 {
		add(listed, row.Cell(majorName).Text)
	} else {
		add(listed, "")
	}
	for n := 1; n <= filing.MaxMajorsPerChoice && b.Shape != filing.Majors; n++ {
		add(words(row.Code(nthMajor(n))), row.Cell(nthMajorName(n)).Text)
	}
	if text := row.Text(adjust); text != "" && b.Shape != filing.Majors {
		if l.Adjust = answer(text); l.Adjust == nil {
			row.Fault(adjust, sheet.Say("must be 是 or 否", "应填“是”或“否”"))
		}
	}
	return l
}

// words splits a cell that lists several codes.
func words(text string) []string {
	return strings.FieldsFunc(sheet.Narrow(text), func(r rune) bool { return strings.ContainsRune(" \t\u00a0\u3000,、;/|", r) })
}

func answer(text string) *bool {
	switch strings.ToLower(sheet.Narrow(text)) {
	case "是", "服从", "服从调剂", "√", "✓", "y", "yes", "true", "1":
		return new(true)
	case "否", "不服从", "不服从调剂", "×", "n", "no", "false", "0":
		return new(false)
	}
	return nil
}

func tooMany(b *filing.Batch) sheet.Problem {
	return sheet.Problem{Words: sheet.Say(
		"the sheet has far more rows than the %d choices that this batch takes; keep only the ones you want, or number them in a column 志愿序号",
		"表格的行数远多于本批次的 %d 个志愿；请只保留要填报的行，或在“志愿序号”列给它们编号", b.Choices)}
}
