package sheet

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Field is one thing that a table may hold, and the headers it goes by.
type Field struct {
	Name    string   // the header in a clean file
	Aliases []string // other headers that mean the same
	// Fallbacks are taken, in order, only if no column has the name or an alias.
	Fallbacks []string
	Required  bool // a header without it is not this table's
	Joined    bool // several columns may hold it, and are joined; otherwise two are an ambiguity
	Private   bool // its values are never repeated in a Problem
}

// Layout is the fields of one kind of table.
type Layout []Field

// headerRows is how many non-empty rows are searched for the header.
const headerRows = 50

// A heading is one column's header.
type heading struct {
	shown     string
	spellings []string // folded
}

var trailingNote = regexp.MustCompile(`[(\[【].*[)\]】]$|/(元|人|年|分).*$`)

func newHeading(shown string, texts ...string) heading {
	h := heading{shown: shown}
	for _, text := range texts {
		if text = fold(text); text != "" {
			h.spellings = append(h.spellings, text, trailingNote.ReplaceAllString(text, ""))
		}
	}
	return h
}

func (h heading) is(name string) bool { return h.spells(fold(name)) }

func (h heading) spells(folded string) bool { return slices.Contains(h.spellings, folded) }

// folded returns the layout with each field's name among its aliases, and all its headers folded.
func (l Layout) folded() Layout {
	all := func(names ...string) (folded []string) {
		for _, name := range names {
			folded = append(folded, fold(name))
		}
		return folded
	}
	l = slices.Clone(l)
	for i, f := range l {
		l[i].Aliases, l[i].Fallbacks = append(all(f.Name), all(f.Aliases...)...), all(f.Fallbacks...)
	}
	return l
}

// headings reads a header from one row, or from two: 院校 over 代码 and 名称.
func headings(upper, lower []Cell) []heading {
	all := make([]heading, max(len(upper), len(lower)))
	group := ""
	for i := range all {
		above, own := cellAt(upper, i).Text, cellAt(lower, i).Text
		if above != "" {
			group = above
		}
		switch {
		case own == "" || own == above:
			all[i] = newHeading(above, above)
		case group == "":
			all[i] = newHeading(own, own)
		default:
			all[i] = newHeading(group+" "+own, own, group+own)
		}
	}
	return all
}

func cellAt(cells []Cell, i int) Cell {
	if i < len(cells) {
		return cells[i]
	}
	return Cell{}
}

// header is one reading of where a table starts.
type header struct {
	page     page
	row      int // its last row
	headings []heading
	columns  map[string][]int // by field
	above    []Line           // titles, and the header itself
}

// locate finds the columns that an option names, by header or else by letter.
func (h *header) locate(name string) []int {
	if found := h.matching(fold(name)); len(found) > 0 {
		return found
	}
	if column, row := reference(name); row == 0 && IsCode(name) && column >= 0 && column < len(h.headings) && Letters(column) == name {
		return []int{column}
	}
	return nil
}

func (h *header) matching(folded ...string) (found []int) {
	for i, heading := range h.headings {
		if slices.ContainsFunc(folded, heading.spells) {
			found = append(found, i)
		}
	}
	return found
}

func (h *header) bind(folded Layout, chosen map[string]string) {
	h.columns = map[string][]int{}
	var taken []int
	for _, name := range chosen {
		taken = append(taken, h.locate(name)...)
	}
	for _, f := range folded {
		var found []int
		if name, given := chosen[f.Name]; given {
			found = h.locate(name)
		} else {
			found = slices.DeleteFunc(h.matching(f.Aliases...), func(i int) bool { return slices.Contains(taken, i) })
			for i := 0; len(found) == 0 && i < len(f.Fallbacks); i++ {
				found = h.matching(f.Fallbacks[i])
			}
		}
		if len(found) > 0 {
			h.columns[f.Name] = found
		}
	}
}

// score counts the distinct columns that were recognised.
func (h *header) score() int {
	if h == nil {
		return 0
	}
	known := map[int]bool{}
	for _, columns := range h.columns {
		known[columns[0]] = true
	}
	return len(known)
}

// findHeader returns the rows near the top that name the most fields, or nil.
func (b *Book) findHeader(p page, layout Layout, chosen map[string]string) (*header, error) {
	var top []Line
	err := b.lines(p, func(line Line) error {
		line.Cells = slices.Clone(line.Cells)
		if top = append(top, line); len(top) == headerRows {
			return errEnough
		}
		return nil
	})
	var best *header
	folded := layout.folded()
	for i, line := range top {
		try := func(upper []Cell) *header {
			h := &header{page: p, row: line.Number, headings: headings(upper, line.Cells), above: top[:i+1]}
			h.bind(folded, chosen)
			return h
		}
		if h := try(nil); h.score() > best.score() {
			best = h
		}
		if i == 0 || top[i-1].Number+1 != line.Number || filled(top[i-1].Cells) < 2 || !wordsOnly(line.Cells) {
			continue
		}
		// On a tie, the row only subdivides columns that are of no interest.
		if h := try(top[i-1].Cells); h.score() > best.score() || best != nil && h.score() == best.score() && best.row == line.Number-1 {
			best = h
		}
	}
	return best, err
}

func wordsOnly(cells []Cell) bool {
	return !slices.ContainsFunc(cells, func(c Cell) bool { return len(c.Text) > 4 && IsDigits(c.Text[:5]) })
}

func (h *header) describe(columns []int) string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = fmt.Sprintf("%s %q", Letters(column), h.headings[column].shown)
	}
	return strings.Join(names, ", ")
}

func (h *header) missing(layout Layout) (names []string) {
	for _, f := range layout {
		if f.Required && (h == nil || h.columns[f.Name] == nil) {
			names = append(names, f.Name)
		}
	}
	return names
}
