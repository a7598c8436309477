package offers

import (
	"iter"
	"math/bits"
	"slices"
	"strings"
	"unicode"

	"zhiyuan/internal/filing"
)

const (
	// PageSize is the number of offers in a result.
	PageSize = 20
	// MaxQuery is the longest query, in characters: twice the longest name of a college.
	MaxQuery = 60

	maxTerms    = 6
	majorsShown = 3
)

// Query is a search. Every word of Text must match, and every filter that is set.
type Query struct {
	Text         string
	Place, Level string
	// MaxFee is in yuan a year. Rows that name no amount pass, as they may be free.
	MaxFee int
	// OpenOnly leaves out what is closed to the candidate.
	OpenOnly bool
	Offset   int
}

// Result is one page of the offers found, the closest first and otherwise in the plan's order.
type Result struct {
	Total int `json:"total"`
	// Hidden counts the offers that only OpenOnly kept out.
	Hidden int     `json:"hidden"`
	Offers []Offer `json:"offers"`
}

// term is how one word of a query matches each of the index's names, notes and codes.
type term struct{ colleges, majors, notes, codes []closeness }

func (x *Index) terms(text string) []term {
	var words []string
	for _, word := range strings.FieldsFunc(fold(text), func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",、;", r) }) {
		words = append(words, x.split(word)...)
	}
	terms := make([]term, min(len(words), maxTerms))
	for i := range terms {
		word := words[i]
		latin := strings.ContainsFunc(word, unicode.IsLower)
		terms[i] = term{
			colleges: each(x.colleges, func(n name) closeness {
				if found := n.match(word, latin); found != noMatch || !n.shortens(word) {
					return found
				}
				return abbreviated
			}),
			majors: each(x.majors, func(n name) closeness { return n.match(word, latin) }),
			notes: each(x.notes, func(note string) closeness {
				if strings.Contains(note, word) {
					return mentioned
				}
				return noMatch
			}),
			codes: each(x.codes, func(code string) closeness {
				switch {
				case code == word:
					return whole
				case strings.HasPrefix(code, word):
					return inside
				}
				return noMatch
			}),
		}
	}
	return terms
}

// split parts a college's name from a major's that follows it, as Chinese is typed without spaces.
func (x *Index) split(word string) []string {
	longest := 0
	for _, college := range x.colleges {
		if strings.HasPrefix(college.text, word) {
			return []string{word}
		}
		if strings.HasPrefix(word, college.text) {
			longest = max(longest, len(college.text))
		}
	}
	if longest == 0 {
		return []string{word}
	}
	return []string{word[:longest], word[longest:]}
}

func each[T, U any](list []T, of func(T) U) []U {
	results := make([]U, len(list))
	for i, item := range list {
		results[i] = of(item)
	}
	return results
}

// rowsFor yields, in order, the rows that the first term may match, or all if there is none.
func (x *Index) rowsFor(terms []term) iter.Seq[int] {
	marked := make([]uint64, (len(x.rows)+63)/64)
	mark := func(found []closeness, users [][]int32) {
		for item, c := range found {
			if c != noMatch {
				for _, row := range users[item] {
					marked[row/64] |= 1 << (row % 64)
				}
			}
		}
	}
	if len(terms) > 0 {
		mark(terms[0].colleges, x.users.colleges)
		mark(terms[0].majors, x.users.majors)
		mark(terms[0].notes, x.users.notes)
		mark(terms[0].codes, x.users.codes)
	}
	return func(yield func(int) bool) {
		for i, word := range marked {
			if len(terms) == 0 {
				word = 1<<min(64, len(x.rows)-64*i) - 1
			}
			for ; word != 0; word &= word - 1 {
				if !yield(64*i + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// admits reports whether a row passes the filters.
func (q *Query) admits(r *filing.Row) bool {
	return (q.Place == "" || r.Place == q.Place) && (q.Level == "" || r.Level == q.Level) && (q.MaxFee == 0 || r.FeeYuan <= q.MaxFee)
}

// rank is 0 for a row that a term does not match.
func (r *indexed) rank(terms []term) int {
	rank := 1
	for i := range terms {
		t := &terms[i]
		college, major := t.colleges[r.college], max(t.majors[r.major], t.notes[r.note])
		if code := t.codes[r.collegeCode]; code != whole && (t.codes[r.groupCode] == whole || t.codes[r.majorCode] == whole) {
			major = max(major, leading)
		} else {
			college = max(college, code)
		}
		if college == noMatch && major == noMatch {
			return 0
		}
		// At equal closeness a college comes before a major.
		rank += int(max(2*college+1, 2*major))
	}
	return rank
}

// Search finds offers. Of the candidate it reads only the track, subjects and
// qualifications, so all who share those can share the result.
func (x *Index) Search(q Query, candidate *filing.Profile) Result {
	v, terms := viewer{x.plan, candidate}, x.terms(q.Text)
	const hidden = -1
	rows, rowRanks, offerRanks := x.rowsFor(terms), make([]int8, len(x.rows)), make([]int8, x.offers)
	for i := range rows {
		r := &x.rows[i]
		rank := int8(r.rank(terms))
		if rank == 0 || !q.admits(r.Row) || r.shared && !v.sees(r.Row) {
			continue
		}
		if !q.OpenOnly || candidate.MayChoose(r.Row) {
			rowRanks[i], offerRanks[r.offer] = rank, max(offerRanks[r.offer], rank)
		} else if offerRanks[r.offer] == 0 {
			offerRanks[r.offer] = hidden
		}
	}

	result := Result{Offers: []Offer{}}
	var found []int32
	for offer, rank := range offerRanks {
		if rank == hidden {
			result.Hidden++
		} else if rank > 0 {
			found = append(found, int32(offer))
		}
	}
	result.Total = len(found)
	slices.SortStableFunc(found, func(a, b int32) int { return int(offerRanks[b] - offerRanks[a]) })
	found = found[min(q.Offset, len(found)):]
	found = found[:min(PageSize, len(found))]

	shown := make([][]*filing.Row, len(found))
	for i := range rows {
		if r, rank := &x.rows[i], rowRanks[i]; rank > 0 && rank == offerRanks[r.offer] {
			if at := slices.Index(found, r.offer); at >= 0 && len(shown[at]) < majorsShown {
				shown[at] = append(shown[at], r.Row)
			}
		}
	}
	for _, majors := range shown {
		result.Offers = append(result.Offers, v.offer(majors[0], majors))
	}
	return result
}
