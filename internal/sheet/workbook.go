package sheet

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// What xlsx and xls have in common: number formats and merged cells.

// numberFormat is as much of a cell's format as changes what its number means.
type numberFormat struct {
	kind  Kind
	width int // the format 0000 shows 1 as 0001
}

var formatLiterals = regexp.MustCompile(`"[^"]*"|\[[^\]]*\]|[\\_*].|(?i:general|g/通用格式)`)

func parseNumberFormat(id int, custom string) numberFormat {
	code := strings.ToLower(formatLiterals.ReplaceAllString(custom, ""))
	switch {
	case code != "" && strings.Trim(code, "0") == "":
		return numberFormat{kind: Number, width: min(len(code), 32)}
	case strings.Contains(code, "e+"), custom == "" && (id == 11 || id == 48):
		return numberFormat{kind: Scientific}
	case strings.ContainsAny(code, "ymdh"),
		custom == "" && (id >= 14 && id <= 22 || id >= 27 && id <= 36 || id >= 45 && id <= 47 || id >= 50 && id <= 58):
		return numberFormat{kind: Date}
	}
	return numberFormat{kind: Number}
}

// numberCell shows a number with the fifteen digits that a spreadsheet keeps.
func numberCell(value float64, formats []numberFormat, style int) Cell {
	format := numberFormat{kind: Number}
	if style >= 0 && style < len(formats) {
		format = formats[style]
	}
	if value != float64(int64(value)) {
		value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', 15, 64), 64)
	}
	text := strconv.FormatFloat(value, 'f', -1, 64)
	if len(text) < format.width && IsDigits(text) {
		text = strings.Repeat("0", format.width-len(text)) + text
	}
	return Cell{Text: text, Kind: format.kind}
}

// merge is a range of merged cells. Only its first column matters: a value
// merged sideways belongs to no other column.
type merge struct {
	top, bottom, column int
	value               Cell
}

// fillMerged gives every row of a merged range the value at its top.
func (b *Book) fillMerged(merges []merge, visit func(Line) error) func(Line) error {
	if len(merges) == 0 {
		return visit
	}
	waiting := slices.Clone(merges)
	slices.SortFunc(waiting, func(x, y merge) int { return x.top - y.top })
	open := map[int]merge{} // by column, since ranges cannot overlap
	return func(line Line) error {
		for ; len(waiting) > 0 && waiting[0].top <= line.Number; waiting = waiting[1:] {
			if m := waiting[0]; m.top == line.Number && m.column >= 0 && m.column < len(line.Cells) {
				m.value = line.Cells[m.column]
				m.value.Merged = true
				open[m.column] = m
			}
		}
		if filled(line.Cells) == 0 {
			return visit(line)
		}
		for column, m := range open {
			if line.Number > m.bottom {
				delete(open, column)
			} else if line.Number > m.top {
				if err := b.place(&line, column, m.value); err != nil {
					return err
				}
			}
		}
		return visit(line)
	}
}
