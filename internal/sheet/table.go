package sheet

import (
	"maps"
	"slices"
	"strings"
)

// Options settle what a file leaves open.
type Options struct {
	Sheet   string            // the sheet's name
	Columns map[string]string // field to header or column letter; an empty one leaves the field out
	Where   []Filter
}

// Filter keeps the rows in which a column has a value. Filters on one column
// are alternatives; all filtered columns must match.
type Filter struct{ Column, Value string }

// Reading says how a table was understood.
type Reading struct {
	Format    string   `json:"format"`
	Sheet     string   `json:"sheet,omitempty"`
	HeaderRow int      `json:"header_row"`
	Columns   []Taken  `json:"columns"`
	Ignored   []string `json:"ignored_columns,omitempty"`
	Hidden    int      `json:"hidden_rows,omitempty"`   // read like any other
	Filtered  int      `json:"filtered_rows,omitempty"` // left out by a Filter
	Skipped   []int    `json:"skipped_rows,omitempty"`  // repeated headers, totals and footnotes
}

// Taken says which column was taken for a field.
type Taken struct {
	Field  string `json:"field"`
	Letter string `json:"letter"`
	Header string `json:"header"`
}

// Table is the rows under a header.
type Table struct {
	Reading  Reading
	Problems Problems

	book    *Book
	header  *header
	layout  Layout
	filters map[int][]string // column to folded values
}

// Table finds the one sheet, and in it the header, that fits the layout.
func (b *Book) Table(layout Layout, options Options) (*Table, error) {
	for _, name := range slices.Sorted(maps.Keys(options.Columns)) {
		if !slices.ContainsFunc(layout, func(f Field) bool { return f.Name == name }) {
			return nil, refuse("--column names %q, which is not one of %s", "--column 中的 %q 不是可用的字段：%s", name, strings.Join(layout.Names(), ", "))
		}
	}
	h, err := b.chooseHeader(layout, options)
	if err != nil {
		return nil, err
	}
	t := &Table{book: b, header: h, layout: layout, filters: map[int][]string{}}
	t.Reading = Reading{Format: b.Format, Sheet: h.page.name, HeaderRow: h.row}
	used := map[int]bool{}
	for _, f := range layout {
		columns := h.columns[f.Name]
		if name := options.Columns[f.Name]; name != "" && columns == nil {
			return nil, t.noColumn(name)
		}
		if len(columns) > 1 && !f.Joined {
			return nil, Problem{Row: h.row, Column: f.Name, Words: Say(
				"more than one column could be %[1]s: %[2]s; remove one, or choose with --column %[1]s=%[3]s",
				"有多列都可能是%[1]s：%[2]s；请删去多余的列，或用 --column %[1]s=%[3]s 指定", f.Name, h.describe(columns), Letters(columns[0]))}
		}
		for _, i := range columns {
			used[i] = true
			t.Reading.Columns = append(t.Reading.Columns, Taken{f.Name, Letters(i), h.headings[i].shown})
		}
	}
	for i, heading := range h.headings {
		if !used[i] && heading.shown != "" {
			t.Reading.Ignored = append(t.Reading.Ignored, heading.shown)
		}
	}
	for _, filter := range options.Where {
		columns := h.locate(filter.Column)
		if columns == nil {
			columns = h.columns[filter.Column]
		}
		if columns == nil {
			return nil, t.noColumn(filter.Column)
		}
		if len(columns) > 1 {
			return nil, refuseRow(h.row, "--where could mean %s; name the column by its letter", "--where 可能指 %s，请改用列的字母", h.describe(columns))
		}
		t.filters[columns[0]] = append(t.filters[columns[0]], fold(filter.Value))
	}
	return t, nil
}

// Names is the header of a clean file.
func (l Layout) Names() []string {
	names := make([]string, len(l))
	for i, f := range l {
		names[i] = f.Name
	}
	return names
}

func (t *Table) noColumn(name string) error {
	return refuseRow(t.header.row, "the header has no column %q", "表头中没有 %q 这一列", name)
}

const maxSheets = 256

func (b *Book) chooseHeader(layout Layout, options Options) (*header, error) {
	if len(b.pages) > maxSheets {
		return nil, refuse("the workbook has more than %d sheets", "工作簿超过 %d 个工作表", maxSheets)
	}
	var nearest, fitting *header
	var all, fit []string
	for _, p := range b.pages {
		all = append(all, p.name)
		if options.Sheet == "" && p.hidden || options.Sheet != "" && fold(options.Sheet) != fold(p.name) {
			continue
		}
		h, err := b.findHeader(p, layout, options.Columns)
		if err != nil {
			return nil, err
		}
		if h.score() > nearest.score() {
			nearest = h
		}
		// A sheet of notes may well mention one header.
		if h != nil && h.missing(layout) == nil && (h.score() > 1 || fitting.score() <= 1) {
			if h.score() > 1 && fitting.score() == 1 {
				fit = nil
			}
			fitting, fit = h, append(fit, p.name)
		}
	}
	switch {
	case len(fit) == 1:
		return fitting, nil
	case len(fit) > 1:
		return nil, refuse("several sheets hold such a table: %q; choose one with --sheet", "有多个工作表都是这类表格：%q，请只保留一个或用 --sheet 指定", fit)
	case options.Sheet != "" && !slices.ContainsFunc(all, func(name string) bool { return fold(name) == fold(options.Sheet) }):
		return nil, refuse("there is no sheet %q; the file has %q", "没有名为 %q 的工作表，文件中有 %q", options.Sheet, all)
	case nearest == nil:
		return nil, refuse("no header was found in the first %d rows (read as %s); expected columns such as %s",
			"前 %d 行中没有找到表头（按 %s 读取），应有 %s 等列", headerRows, b.Format, strings.Join(layout.Names(), ", "))
	}
	return nil, MissingColumns(nearest.row, nearest.missing(layout)...)
}

// MissingColumns is the problem of a header that lacks some fields.
func MissingColumns(headerRow int, fields ...string) Problem {
	return Problem{Row: headerRow, Column: fields[0], Words: Say(
		"the header has no column for %[1]s; add or rename it, or name it with --column %[2]s=HEADER",
		"表头中缺少 %[1]s 列，请补上或改名，或用 --column %[2]s=表头 指定", strings.Join(fields, ", "), fields[0])}
}

// Has reports whether the file has a column for a field.
func (t *Table) Has(field string) bool { return t.header.columns[field] != nil }

// Header returns the file's own header for a field, or else the field's name.
func (t *Table) Header(field string) string {
	if columns := t.header.columns[field]; columns != nil && t.header.headings[columns[0]].shown != "" {
		return t.header.headings[columns[0]].shown
	}
	return field
}

// Shared reports whether two fields were found in one column.
func (t *Table) Shared(a, b string) bool {
	return t.Has(a) && slices.Equal(t.header.columns[a], t.header.columns[b])
}

// Fault records a problem with one cell.
func (t *Table) Fault(row int, field, value string, words Words) {
	if i := slices.IndexFunc(t.layout, func(f Field) bool { return f.Name == field }); i >= 0 && t.layout[i].Private {
		value = ""
	}
	if runes := []rune(value); len(runes) > 60 {
		value = string(runes[:60]) + "…"
	}
	t.Problems.Add(Problem{Row: row, Column: t.Header(field), Value: strings.Clone(value), Words: words})
}
