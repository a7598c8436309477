package filing

import (
	"cmp"
	"math/bits"
	"slices"
)

// number stands for a code within one plan, so that comparing two follows no pointer.
// It is 0 for a long code that the plan does not have.
type number uint64

const longestPacked = 7

func (p *Plan) number(code string) number {
	if len(code) > longestPacked {
		return p.long[code]
	}
	n := number(1)
	for i := range len(code) {
		n = n<<8 | number(code[i])
	}
	return n
}

// learn is number for a code of the plan's own.
func (p *Plan) learn(code string) number {
	if p.number(code) == 0 {
		p.long[code] = 1<<63 | number(len(p.long))
	}
	return p.number(code)
}

// unit is what one choice names: a group or, in shapes without groups, a college.
type unit struct{ college, group number }

// listing is where a unit's rows lie in a plan's lists. Checking a full form looks at
// hundreds and is bound by cache misses, so what it needs of them lies apart, in few bytes.
type listing struct{ first, end uint32 }

type listed struct {
	major number
	// row is a place in the plan's sorted rows, and terms in its terms.
	row, terms uint32
}

// list adds a unit's rows to the plan's lists. Terms holds the place of each set of conditions so far.
func (p *Plan) list(rows []*Row, terms map[[3]string]uint32) listing {
	// Descending by track, so that a row of the candidate's own comes before one for any.
	slices.SortFunc(rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.Major, b.Major), cmp.Compare(b.Track, a.Track))
	})
	l := listing{uint32(len(p.sorted)), uint32(len(p.sorted) + len(rows))}
	for _, r := range rows {
		key := [3]string{string(r.Track), r.Requirement.String(), r.Qualification}
		if _, known := terms[key]; !known {
			terms[key] = uint32(len(p.terms))
			p.terms = append(p.terms, Row{Track: r.Track, Requirement: r.Requirement, Qualification: r.Qualification})
		}
		p.majors = append(p.majors, listed{p.learn(r.Major), uint32(len(p.sorted)), terms[key]})
		p.sorted = append(p.sorted, r)
	}
	slices.SortStableFunc(p.majors[l.first:], func(a, b listed) int { return cmp.Compare(a.major, b.major) })
	return l
}

func (p *Plan) rows(l listing) []*Row { return p.sorted[l.first:l.end:l.end] }

// find returns a unit's major, or nil. Where tracks share its code it prefers the given one's.
func (p *Plan) find(l listing, major string, t Track) *listed {
	n, majors := p.number(major), p.majors[l.first:l.end]
	first := firstFrom(majors, n)
	if first == len(majors) || majors[first].major != n {
		return nil
	}
	if first+1 < len(majors) && majors[first+1].major == n {
		for i := first; i < len(majors) && majors[i].major == n; i++ {
			if track := p.terms[majors[i].terms].Track; track == t || track == AnyTrack {
				return &majors[i]
			}
		}
	}
	return &majors[first]
}

// firstFrom is a binary search without branches, which the processor would guess wrong half the time.
func firstFrom(majors []listed, n number) (first int) {
	for left := len(majors); left > 0; left /= 2 {
		_, below := bits.Sub64(uint64(majors[first+left/2].major), uint64(n), 0)
		first += (left - left/2) * int(below)
	}
	return first
}

func (p *Plan) row(l listing, major string, t Track) *Row {
	if m := p.find(l, major, t); m != nil {
		return p.sorted[m.row]
	}
	return nil
}
