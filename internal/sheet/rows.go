package sheet

import (
	"regexp"
	"slices"
	"unicode/utf8"
)

// Rows visits the table's data, hidden rows too. The Row is valid only during
// the call, but the strings it returns may be kept.
func (t *Table) Rows(visit func(*Row) error) error {
	row, afterNote := Row{table: t}, false
	return t.book.lines(t.header.page, func(line Line) error {
		if line.Number <= t.header.row {
			return nil
		}
		if afterNote = t.isFurniture(line, afterNote); afterNote {
			t.Reading.Skipped = append(t.Reading.Skipped, line.Number)
			return nil
		}
		row.Number, row.cells, row.faulty = line.Number, line.Cells, row.faulty[:0]
		if t.book.delimited && len(line.Cells) > len(t.header.headings) {
			t.Problems.Add(Problem{Row: line.Number, Words: Say(
				"the row has %d cells and the header %d; a value that contains the separator must be in quotation marks",
				"该行有 %d 格，表头只有 %d 格；含有分隔符的内容须加引号", len(line.Cells), len(t.header.headings))})
			return nil
		}
		for column, values := range t.filters {
			if !slices.Contains(values, fold(cellAt(line.Cells, column).Text)) {
				t.Reading.Filtered++
				return nil
			}
		}
		if line.Hidden {
			t.Reading.Hidden++
		}
		return visit(&row)
	})
}

var (
	noteStart = regexp.MustCompile(`(?i)^[(【]?(注|附注|备注|说明|[合总小共] *计|共 *\d|制表|填表|审核|打印|导出|数据来源|第 *\d+ *页|[*※#]|notes?\b|totals?\b|source\b)`)
	// A starred row of data, or a login, may start like this too.
	doubtfulStart = regexp.MustCompile(`^[(【]?[*※#a-zA-Z]`)
	noteItem      = regexp.MustCompile(`^\(?\d{1,2}[.、)]\D`)
)

// isFurniture recognises what stands among the data without being data: the
// title and header again, totals, and footnotes. Any other row that is not
// data becomes an error, because a damaged row must not vanish.
func (t *Table) isFurniture(line Line, afterNote bool) bool {
	first := slices.IndexFunc(line.Cells, func(c Cell) bool { return c.Text != "" })
	if t.repeatsHeader(line, first) {
		return true
	}
	for _, f := range t.layout {
		if f.Required {
			text := cellAt(line.Cells, t.header.columns[f.Name][0]).Text
			if text != "" && IsCode(Narrow(text)) && !noteStart.MatchString(text) {
				return false
			}
		}
	}
	text := Narrow(line.Cells[first].Text)
	if noteStart.MatchString(text) && !errorValue(text) {
		return !doubtfulStart.MatchString(text) || !t.filledLikeData(line)
	}
	prose := utf8.RuneCountInString(text) >= 20 && first == 0 && !IsCode(text[:2])
	return filled(line.Cells) == 1 && (prose || afterNote && noteItem.MatchString(text))
}

// filledLikeData reports whether a row has every required field, and three different values or all that the table reads.
func (t *Table) filledLikeData(line Line) bool {
	values := map[string]bool{}
	for _, f := range t.layout {
		if columns := t.header.columns[f.Name]; columns != nil {
			if text := cellAt(line.Cells, columns[0]).Text; text != "" {
				values[text] = true
			} else if f.Required {
				return false
			}
		}
	}
	return len(values) >= max(2, min(3, len(t.header.columns)))
}

func (t *Table) repeatsHeader(line Line, first int) bool {
	for _, above := range t.header.above {
		if len(above.Cells) == len(line.Cells) && above.Cells[first].Text == line.Cells[first].Text &&
			slices.EqualFunc(above.Cells, line.Cells, func(a, b Cell) bool { return fold(a.Text) == fold(b.Text) }) {
			return true
		}
	}
	// A header pasted in from another file may differ in the columns that are not read.
	if IsDigits(line.Cells[first].Text) {
		return false
	}
	for _, columns := range t.header.columns {
		text := cellAt(line.Cells, columns[0]).Text
		if text == "" || IsDigits(text) || !t.header.headings[columns[0]].is(text) {
			return false
		}
	}
	return true
}
