package sheet

import "slices"

// Typed returns a table of one row, from what was typed into a form, by the fields' names.
// No separator or header is looked for, so a value can never pass for other fields or rows.
func Typed(layout Layout, values map[string]string) *Table {
	h := &header{columns: map[string][]int{}}
	var cells []Cell
	for _, f := range layout {
		if value, given := values[f.Name]; given || f.Required {
			h.columns[f.Name] = []int{len(cells)}
			h.headings, cells = append(h.headings, newHeading(f.Name, f.Name)), append(cells, Cell{Text: value})
		}
	}
	h.page.scan = func(visit func(Line) error) error { return visit(Line{Number: 1, Cells: slices.Clone(cells)}) }
	return &Table{book: &Book{limits: Province}, header: h, layout: layout}
}
