package sheet

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Row is one row of data. An accessor that meets a bad cell records a Problem
// in the Table, once a cell, and returns the zero value.
type Row struct {
	Number int

	table  *Table
	cells  []Cell
	faulty []string
}

// Cell returns a field's cell as it was stored.
func (r *Row) Cell(field string) Cell {
	if columns := r.table.header.columns[field]; columns != nil {
		return cellAt(r.cells, columns[0])
	}
	return Cell{}
}

// Fault records a problem with a field, unless it already has one.
func (r *Row) Fault(field string, words Words) {
	if !slices.Contains(r.faulty, field) {
		r.faulty = append(r.faulty, field)
		r.table.Fault(r.Number, field, r.Cell(field).Text, words)
	}
}

// Faulty reports whether any field of the row has had a problem.
func (r *Row) Faulty() bool { return len(r.faulty) > 0 }

// Need records a problem if a field's value is empty, and returns the value.
func (r *Row) Need(field, value string) string {
	if value == "" {
		r.Fault(field, Say("is empty; fill it in on every row", "不能为空，每一行都要填写"))
	}
	return value
}

// Text returns a field's text; that of several columns is joined by spaces.
func (r *Row) Text(field string) string {
	text := ""
	for _, column := range r.table.header.columns[field] {
		cell := cellAt(r.cells, column)
		if words, bad := unreadable(cell); bad {
			r.Fault(field, words)
			return ""
		}
		if text != "" && cell.Text != "" {
			text += " "
		}
		text += cell.Text
	}
	return text
}

func errorValue(text string) bool {
	return strings.HasPrefix(text, "#") && slices.Contains([]string{"#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!"}, text)
}

func unreadable(cell Cell) (Words, bool) {
	switch {
	case cell.Kind == Failed || errorValue(cell.Text):
		return Say("holds a formula's error, or no readable value; type or paste the value itself", "是公式错误或无法读取的内容，请直接填写或粘贴为数值"), true
	case cell.Kind == Date:
		return Say("the spreadsheet turned this into a date; format the column as text and type it again", "被表格软件变成了日期，请将该列设为文本后重新填写"), true
	}
	for _, c := range cell.Text {
		if c == utf8.RuneError {
			return Say("has a character that the file's encoding lost, often a rare one in a name; type it again and save as .xlsx or UTF-8",
				"含有文件编码无法表示的字符（多为生僻字），请重新输入并另存为 .xlsx 或 UTF-8"), true
		}
		if c < ' ' || c == 0x7f {
			return Say("has an invisible control character; type it again", "含有不可见的控制字符，请重新输入"), true
		}
	}
	return Words{}, false
}

var exponent = regexp.MustCompile(`^\d(\.\d+E[+-]?|E[+-])\d+$`)

// Literal returns a field in upper-case ASCII, without the wrappers that keep
// a spreadsheet from treating it as a number, and refuses what has been one.
func (r *Row) Literal(field string) string {
	text := strings.ToUpper(Narrow(r.Text(field)))
	if IsCode(text) && r.Cell(field).Kind != Scientific {
		return text
	}
	if inner, ok := strings.CutPrefix(text, `="`); ok {
		text = strings.TrimSuffix(inner, `"`)
	}
	text = strings.TrimLeft(text, "'`‘’")
	if r.Cell(field).Kind == Scientific && len(text) < 10 || exponent.MatchString(text) {
		r.Fault(field, Say("the spreadsheet turned this into a number with an exponent, and the original is lost; format the column as text and fill it in again",
			"被表格软件变成了科学计数法，原内容已丢失；请将该列设为文本后重新填写"))
		return ""
	}
	return text
}

// Code returns a Literal that is made of digits and letters.
func (r *Row) Code(field string) string {
	code := r.Literal(field)
	switch code {
	case "NAN", "INF", "NULL", "NONE":
		r.Fault(field, Say("is how a program writes a missing value; fill in the code", "是程序导出的空值，请填写代码"))
		return ""
	}
	if code != "" && (!IsCode(code) || len(code) > 32) {
		r.Fault(field, Say("is not a code of digits and letters; if a spreadsheet wrote it as a number, format the column as text and fill it in again",
			"应只含数字和字母；若被表格软件当成了数值，请将该列设为文本后重新填写"))
		return ""
	}
	return code
}

var (
	plainNumber     = regexp.MustCompile(`^\+?\d+(\.\d*)?([eE][+-]?\d+)?$`)
	thousandsCommas = regexp.MustCompile(`^[1-9]\d{0,2}([, \x{a0}\x{202f}]\d{3})+(\.\d+)?$`)
	decimalComma    = regexp.MustCompile(`^\d+,\d{1,2}$`)
	thousandsPoint  = regexp.MustCompile(`^[1-9]\d{0,2}\.\d{3}$`)
)

// ParseNumber reads a number that is not negative, with or without separators
// of thousands and a unit such as 人 or 分.
func ParseNumber(text string) (float64, bool) {
	if !IsDigits(text) {
		text = strings.TrimRight(Narrow(text), "人名个位分元年 ")
		switch {
		case thousandsCommas.MatchString(text):
			text = strings.NewReplacer(",", "", " ", "", "\u00a0", "", "\u202f", "").Replace(text)
		case decimalComma.MatchString(text):
			text = strings.Replace(text, ",", ".", 1)
		case !plainNumber.MatchString(text):
			return 0, false
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil
}

// Decimal returns a number from 0 to most; ok is false if the cell is blank or bad.
func (r *Row) Decimal(field string, most float64) (value float64, ok bool) {
	text := r.Text(field)
	if strings.Trim(text, "-—/") == "" {
		return 0, false
	}
	value, ok = ParseNumber(text)
	switch {
	case r.Cell(field).Merged:
		r.Fault(field, Say("is merged over several rows; give each row its own number", "是跨行合并的单元格，请为每一行分别填写"))
	case !ok || value > most:
		r.Fault(field, Say("is not a number from 0 to %.0f", "应为 0 到 %.0f 之间的数字", most))
	default:
		return value, true
	}
	return 0, false
}

// Whole is Decimal for a whole number.
func (r *Row) Whole(field string, most int) (int, bool) {
	value, ok := r.Decimal(field, float64(most))
	// 12.000 is twelve to some and twelve thousand to others.
	if text := r.Cell(field).Text; ok && (value != math.Trunc(value) || !IsDigits(text) && r.Cell(field).Kind == Text && thousandsPoint.MatchString(text)) {
		r.Fault(field, Say("is not plainly a whole number; write it in digits alone", "应为整数，请只填写数字"))
		return 0, false
	}
	return int(value), ok
}
