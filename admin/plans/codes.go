package plans

import (
	"strings"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

var codeFields = [...]string{college, group, major}

func codeOf(r *filing.Row, i int) string { return [...]string{r.College, r.Group, r.Major}[i] }

// checkZeros refuses codes from which a spreadsheet has dropped leading zeros.
// No single cell shows that, so each is judged against its column and the stored plan.
func checkZeros(table *sheet.Table, lines []line, stored []filing.Row) {
	for i, field := range codeFields {
		if strings.Contains(table.Header(field), "序号") {
			continue // ordinals, which have no fixed width
		}
		column := surveyCodes(lines, stored, i)
		for _, l := range lines {
			if code := codeOf(&l.Row, i); column.lostZeros(code, l.numeric&(1<<i) != 0) {
				table.Fault(l.number, field, code, sheet.Say(
					"looks like a code whose leading zeros a spreadsheet dropped; format the column as text and fill it in again, or give --short-codes if the codes really are so",
					"像是被表格软件去掉了前导零的代码；请将该列设为文本后重新填写（若代码确实如此，导入时加 --short-codes）"))
			}
		}
	}
}

type codeColumn struct {
	colleges bool
	usual    int // the commonest width
	widest   int
	zeros    bool            // some code in the file begins with one
	padded   map[string]bool // stored codes that begin with a zero, without their zeros
	stored   map[string]bool
}

func surveyCodes(lines []line, stored []filing.Row, i int) codeColumn {
	c := codeColumn{colleges: i == 0, padded: map[string]bool{}, stored: map[string]bool{}}
	widths := map[int]int{}
	for _, l := range lines {
		code := codeOf(&l.Row, i)
		if widths[len(code)]++; widths[len(code)] > widths[c.usual] {
			c.usual = len(code)
		}
		c.widest = max(c.widest, len(code))
		c.zeros = c.zeros || len(code) > 1 && code[0] == '0' && sheet.IsDigits(code)
	}
	for j := range stored {
		code := codeOf(&stored[j], i)
		c.stored[code] = true
		if strings.HasPrefix(code, "0") {
			c.padded[strings.TrimLeft(code, "0")] = true
		}
	}
	return c
}

func (c codeColumn) lostZeros(code string, numberCell bool) bool {
	switch {
	case !sheet.IsDigits(code) || code[0] == '0' || c.stored[code]:
		return false
	case c.colleges && len(code) < 3, c.padded[code] && !c.zeros:
		return true
	case numberCell:
		return len(code) == 1 || len(code) < c.usual
	case c.colleges:
		return len(code) == 3 && c.widest > 3
	}
	// Saved as CSV, a column of numbers has lost every zero.
	return len(code) == 1 && c.widest > 1 && !c.zeros
}
