package filing

import (
	"iter"
)

// Row is one line of an admission plan: seats in one major of one college.
type Row struct {
	College     string `json:"college"`
	CollegeName string `json:"college_name"`
	Group       string `json:"group,omitempty"`
	GroupName   string `json:"group_name,omitempty"`
	Major       string `json:"major"`
	MajorName   string `json:"major_name"`
	Track       Track  `json:"track,omitempty"`

	Seats         int         `json:"seats"`
	Requirement   Requirement `json:"requirement,omitempty"`
	Qualification string      `json:"qualification,omitempty"`

	Years string `json:"years,omitempty"`
	// Fee is as the plan words it; FeeYuan is its yearly amount, or 0 if it names none.
	Fee     string     `json:"fee,omitempty"`
	FeeYuan int        `json:"fee_yuan,omitempty"`
	Remarks string     `json:"remarks,omitempty"`
	Place   string     `json:"place,omitempty"`
	Level   string     `json:"level,omitempty"`
	Past    []PastYear `json:"past,omitempty"`
}

// PastYear is the lowest admitted score and rank of an earlier year; 0 is unknown.
type PastYear struct {
	Year  int `json:"year"`
	Score int `json:"score,omitempty"`
	Rank  int `json:"rank,omitempty"`
}

// RowKey identifies a row within a plan. Tracks may reuse each other's codes.
type RowKey struct {
	College, Group, Major string
	Track                 Track
}

// Key returns the row's identity.
func (r *Row) Key() RowKey { return RowKey{r.College, r.Group, r.Major, r.Track} }

// Plan is one version of a batch's admission plan. It never changes once made.
type Plan struct {
	Batch *Batch
	// Version is 0 while the batch has no plan.
	Version uint32
	Rows    []Row

	colleges map[string]bool
	long     map[string]number
	units    map[unit]listing
	// sorted has each unit's rows by major code, and majors the same by number.
	sorted []*Row
	majors []listed
	// terms has one row, with nothing else in it, for each set of conditions.
	terms []Row
}

// NewPlan indexes rows, whose keys must differ, and keeps them in their order.
func NewPlan(b *Batch, version uint32, rows []Row) *Plan {
	p := &Plan{Batch: b, Version: version, Rows: rows, colleges: map[string]bool{}, long: map[string]number{}, units: map[unit]listing{}}
	byUnit := map[unit][]*Row{}
	for i := range rows {
		r := &rows[i]
		p.learn(r.College)
		p.learn(r.Group)
		u := p.unit(r.College, r.Group)
		p.colleges[r.College], byUnit[u] = true, append(byUnit[u], r)
	}
	terms := map[[3]string]uint32{}
	for u, rows := range byUnit {
		p.units[u] = p.list(rows, terms)
	}
	return p
}

func (p *Plan) unit(college, group string) unit {
	return unit{p.number(college), p.number(p.Batch.groupOf(group))}
}

// groupOf returns a group's code where it counts.
func (b *Batch) groupOf(group string) string {
	if b.Shape != Groups {
		return ""
	}
	return group
}

// Unit returns the rows that a choice of this college and group may draw on, by major code.
func (p *Plan) Unit(college, group string) []*Row { return p.rows(p.units[p.unit(college, group)]) }

// Find returns the row with these codes, or nil. Where tracks share the codes it prefers the given one's.
func (p *Plan) Find(college, group, major string, t Track) *Row {
	return p.row(p.units[p.unit(college, group)], major, t)
}

// Chosen yields the row, or nil, of each major of a choice, with its position from 1.
func (p *Plan) Chosen(c Choice, t Track) iter.Seq2[int, *Row] {
	l := p.units[p.unit(c.College, c.Group)]
	return func(yield func(int, *Row) bool) {
		for i, major := range c.Majors {
			if !yield(i+1, p.row(l, major, t)) {
				return
			}
		}
	}
}
