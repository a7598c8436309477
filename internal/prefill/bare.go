package prefill

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

var errTitled = errors.New("the sheet does not start with a code")

// readBare reads rows that were copied without their header: the codes in the
// form's own order, perhaps after a running number and with names between them.
func (r *Reading) readBare(book *sheet.Book, plan *filing.Plan) (lines []line, bare bool, err error) {
	b := plan.Batch
	err = book.Lines(func(row sheet.Line) error {
		l := line{number: row.Number}
		codes, unreadable := l.gather(row.Cells, b)
		if lines == nil && (len(codes) < min(2, 1+b.MajorsPerChoice) || !startsWithCode(row.Cells)) {
			return errTitled
		}
		if len(lines) > filing.MaxChoices {
			return tooMany(b)
		}
		if len(codes) > 1 && codes[0] == strconv.Itoa(len(lines)+1) && (len(codes) > 2 || b.MajorsPerChoice == 0) &&
			(b.Shape == filing.Majors || slices.ContainsFunc(plan.Rows, func(r filing.Row) bool { return r.College == codes[1] })) {
			codes = codes[1:]
		}
		if unreadable || !l.take(codes, b) {
			r.Problems = append(r.Problems, sheet.Problem{Row: row.Number, Words: sheet.Say(
				"it is not clear which codes these are; copy the header too, and keep codes as text",
				"无法确定这一行里各是什么代码；请连同表头一起复制，并把代码列设为文本")})
		}
		lines = append(lines, l)
		return nil
	})
	return lines, !errors.Is(err, errTitled), err
}

func startsWithCode(cells []sheet.Cell) bool {
	for _, cell := range cells {
		if first := words(cell.Text); len(first) > 0 {
			return sheet.IsCode(first[0]) && strings.ContainsAny(first[0], "0123456789")
		}
	}
	return false
}

// gather returns a row's codes, and notes its answer on 调剂.
func (l *line) gather(cells []sheet.Cell, b *filing.Batch) (codes []string, unreadable bool) {
	for _, cell := range cells {
		unreadable = unreadable || cell.Kind != sheet.Text && cell.Kind != sheet.Number
		for _, word := range words(cell.Text) {
			if sheet.IsCode(word) {
				codes = append(codes, strings.ToUpper(word))
			} else if yes := answer(word); yes != nil && b.Shape != filing.Majors {
				l.Adjust = yes
			}
		}
	}
	return codes, unreadable
}

// take deals the codes out, and reports whether there are as many as the shape needs.
func (l *line) take(codes []string, b *filing.Batch) bool {
	leading := 1
	if b.Shape == filing.Groups {
		leading = 2
	}
	if majors := len(codes) - leading; majors < min(1, b.MajorsPerChoice) || majors > b.MajorsPerChoice {
		return false
	}
	l.College, l.Majors, l.majorNames = codes[0], codes[leading:], make([]string, len(codes)-leading)
	if b.Shape == filing.Groups {
		l.Group = codes[1]
	}
	return true
}
