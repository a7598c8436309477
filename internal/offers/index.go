package offers

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"zhiyuan/internal/filing"
)

// Index is one version of a plan, prepared for searching. It never changes once made.
type Index struct {
	plan *filing.Plan
	// Names, notes and codes repeat across rows, so a term is matched once against each that differs.
	colleges, majors []name
	notes, codes     []string
	rows             []indexed
	// users holds, for each item of those four lists, the rows that have it.
	users     struct{ colleges, majors, notes, codes [][]int32 }
	offers    int
	byCollege map[string][]*filing.Row
	facets    Facets
}

// indexed is a row, and its places in the index's lists. A search may read every one, so it is small.
type indexed struct {
	*filing.Row
	collegeCode, groupCode, majorCode int32
	college, major, note, offer       int32
	// shared marks a row whose codes another track uses too.
	shared bool
}

// Facets are the values that a plan's filters can take, commonest first.
type Facets struct {
	Places []string `json:"places"`
	Levels []string `json:"levels"`
}

// numbering gives each distinct key a number, in the order in which they appear.
type numbering[K comparable] map[K]int32

func (n numbering[K]) of(key K) int32 {
	number, known := n[key]
	if !known {
		number = int32(len(n))
		n[key] = number
	}
	return number
}

// folded lists the texts by number. They lie side by side in memory, as a search reads them all.
func folded(n numbering[string]) []string {
	list := make([]string, len(n))
	for text, number := range n {
		list[number] = fold(text)
	}
	all := strings.Join(list, "")
	for i, text := range list {
		list[i], all = all[:len(text)], all[len(text):]
	}
	return list
}

// NewIndex prepares a plan.
func NewIndex(plan *filing.Plan) *Index {
	x := &Index{plan: plan, rows: make([]indexed, len(plan.Rows)), byCollege: map[string][]*filing.Row{}}
	colleges, majors, notes, offers := numbering[string]{}, numbering[string]{}, numbering[string]{}, numbering[filing.RowKey]{}
	codes, places, levels, uses := numbering[string]{}, map[string]int{}, map[string]int{}, map[filing.RowKey]int{}
	for i := range plan.Rows {
		r := &plan.Rows[i]
		x.rows[i] = indexed{
			Row: r, collegeCode: codes.of(r.College), groupCode: codes.of(r.Group), majorCode: codes.of(r.Major),
			college: colleges.of(r.CollegeName), major: majors.of(r.MajorName),
			note: notes.of(r.GroupName + " " + r.Place + " " + r.Level + " " + r.Remarks), offer: offers.of(x.offerKey(r)),
		}
		college := fold(r.College)
		x.byCollege[college] = append(x.byCollege[college], r)
		places[r.Place]++
		levels[r.Level]++
		uses[filing.RowKey{College: r.College, Major: r.Major}]++
	}
	for i, r := range x.rows {
		x.rows[i].shared = uses[filing.RowKey{College: r.College, Major: r.Major}] > 1
	}
	letters := alphabet{}
	x.colleges, x.majors, x.notes, x.codes = letters.names(folded(colleges)), letters.names(folded(majors)), folded(notes), folded(codes)
	x.listUsers()
	x.offers, x.facets = len(offers), Facets{commonestFirst(places), commonestFirst(levels)}
	return x
}

func (x *Index) listUsers() {
	u := &x.users
	u.colleges, u.majors = make([][]int32, len(x.colleges)), make([][]int32, len(x.majors))
	u.notes, u.codes = make([][]int32, len(x.notes)), make([][]int32, len(x.codes))
	for i, r := range x.rows {
		for _, rows := range [...]*[]int32{
			&u.colleges[r.college], &u.majors[r.major], &u.notes[r.note], &u.codes[r.collegeCode], &u.codes[r.groupCode], &u.codes[r.majorCode],
		} {
			*rows = append(*rows, int32(i))
		}
	}
}

func (x *Index) offerKey(r *filing.Row) filing.RowKey {
	key := filing.RowKey{College: r.College}
	switch x.plan.Batch.Shape {
	case filing.Groups:
		key.Group = r.Group
	case filing.Majors:
		key.Major = r.Major
	case filing.Colleges:
	}
	return key
}

func commonestFirst(counts map[string]int) []string {
	delete(counts, "")
	values := slices.AppendSeq([]string{}, maps.Keys(counts))
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
	return values
}

// Facets returns the values that the filters can take.
func (x *Index) Facets() Facets { return x.facets }

// College returns all offers of the college with this code, each with all its majors.
func (x *Index) College(code string, candidate *filing.Profile) []Offer {
	v := viewer{x.plan, candidate}
	numbers := numbering[filing.RowKey]{}
	var grouped [][]*filing.Row
	for _, r := range x.byCollege[fold(code)] {
		if !v.sees(r) {
			continue
		}
		n := numbers.of(x.offerKey(r))
		if int(n) == len(grouped) {
			grouped = append(grouped, nil)
		}
		grouped[n] = append(grouped[n], r)
	}
	offers := make([]Offer, len(grouped))
	for i, rows := range grouped {
		offers[i] = v.offer(rows[0], rows)
	}
	return offers
}
