package filing

import (
	"cmp"
	"slices"
	"sort"
	"strings"
)

// listing is a unit's rows, sorted by major. Checking a full form looks at
// hundreds, so what it needs of them lies close together, apart from the rows.
type listing struct {
	rows   []*Row
	majors []listed
}

type listed struct {
	order uint64 // the code's first eight bytes
	code  string
	// terms has only the row's conditions, and is shared by all rows that have the same.
	terms *Row
}

func orderOf(code string) (order uint64) {
	for i := range min(len(code), 8) {
		order |= uint64(code[i]) << (56 - 8*i)
	}
	return order
}

// shared holds the one copy of each code and each set of conditions.
type shared struct {
	texts map[string]string
	terms map[[3]string]*Row
}

func (s shared) text(text string) string {
	if _, known := s.texts[text]; !known {
		s.texts[text] = strings.Clone(text)
	}
	return s.texts[text]
}

func (s shared) list(rows []*Row) listing {
	// Descending by track, so that a row of the candidate's own comes before one for any.
	slices.SortFunc(rows, func(a, b *Row) int {
		return cmp.Or(cmp.Compare(a.Major, b.Major), cmp.Compare(b.Track, a.Track))
	})
	l := listing{rows, make([]listed, len(rows))}
	for i, r := range rows {
		key := [3]string{string(r.Track), r.Requirement.String(), r.Qualification}
		if s.terms[key] == nil {
			s.terms[key] = &Row{Track: r.Track, Requirement: r.Requirement, Qualification: r.Qualification}
		}
		l.majors[i] = listed{orderOf(r.Major), s.text(r.Major), s.terms[key]}
	}
	return l
}

// find returns the position of a major, or -1. Where tracks share its code it prefers the given one's.
func (l listing) find(major string, t Track) int {
	order, found := orderOf(major), -1
	first := sort.Search(len(l.majors), func(i int) bool { return l.majors[i].order >= order })
	for i := first; i < len(l.majors) && l.majors[i].order == order; i++ {
		switch m := &l.majors[i]; {
		case m.code != major:
		case m.terms.Track == t || m.terms.Track == AnyTrack:
			return i
		case found < 0:
			found = i
		}
	}
	return found
}

func (l listing) row(major string, t Track) *Row {
	if at := l.find(major, t); at >= 0 {
		return l.rows[at]
	}
	return nil
}
