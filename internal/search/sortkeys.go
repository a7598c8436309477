package search

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"zhiyuan/internal/records"
)

// sortKeys holds what listings are filtered and sorted by, in about 130 bytes each, with no pointer for the collector to follow.
type sortKeys struct {
	text           []byte
	rows           []keyRow
	byCandidate    map[int64]int32
	places, states dictionary
}

// keyRow's four offsets into the text bound its exam number, its spelling and its terms.
type keyRow struct {
	number, spelling, terms, end uint32
	place, states                int32
}

// dictionary numbers the few values that many rows share.
type dictionary struct {
	numbers map[string]int32
	values  [][]byte
}

func (d *dictionary) number(value string) int32 {
	n, known := d.numbers[value]
	if !known {
		n = int32(len(d.values))
		d.numbers[value], d.values = n, append(d.values, []byte(value))
	}
	return n
}

func (d *dictionary) those(wanted func(string) bool) []bool {
	chosen := make([]bool, len(d.values))
	for value, n := range d.numbers {
		chosen[n] = wanted(value)
	}
	return chosen
}

func newSortKeys() *sortKeys {
	return &sortKeys{byCandidate: map[int64]int32{}, places: dictionary{numbers: map[string]int32{}}, states: dictionary{numbers: map[string]int32{}}}
}

func (k *sortKeys) put(l *records.Listing) {
	i, known := k.byCandidate[l.Candidate]
	if !known {
		i = int32(len(k.rows))
		k.byCandidate[l.Candidate], k.rows = i, append(k.rows, keyRow{})
	}
	r := &k.rows[i]
	if text := l.ExamNumber + l.Spelling + l.Terms; string(k.text[r.number:r.end]) != text {
		r.number, k.text = uint32(len(k.text)), append(k.text, text...)
		r.spelling = r.number + uint32(len(l.ExamNumber))
		r.terms, r.end = r.spelling+uint32(len(l.Spelling)), uint32(len(k.text))
	}
	r.place, r.states = k.places.number(l.Place), k.states.number(l.States)
}

func (k *sortKeys) number(r *keyRow) []byte { return k.text[r.number:r.spelling] }

// pick returns the exam numbers of a query's page.
func (k *sortKeys) pick(lq records.ListingQuery) (numbers []string) {
	column := map[string]func(*keyRow) []byte{
		"exam_number": k.number,
		"spelling":    func(r *keyRow) []byte { return k.text[r.spelling:r.terms] },
		"place":       func(r *keyRow) []byte { return k.places.values[r.place] },
	}[lq.Column]
	// Rows lie mostly in the order of their exam numbers, so going in the query's direction meets the best ones first.
	walk, sign := slices.All[[]keyRow], 1
	if lq.Descending {
		walk, sign = slices.Backward, -1
	}
	against := func(r *keyRow, value, number []byte) int {
		if order := bytes.Compare(column(r), value); order != 0 {
			return sign * order
		}
		return sign * bytes.Compare(k.number(r), number)
	}
	order := func(a, b *keyRow) int { return against(a, column(b), k.number(b)) }
	var (
		after   = cmp.Or(lq.After, new([2]string))
		from    = [2][]byte{[]byte(after[0]), []byte(after[1])}
		matches = k.filter(lq)
		best    []*keyRow
		worst   *keyRow
	)
	trim := func() {
		slices.SortFunc(best, order)
		best = best[:min(len(best), lq.Limit)]
	}
	for i := range walk(k.rows) {
		r := &k.rows[i]
		if !matches(r) || worst != nil && order(r, worst) > 0 || lq.After != nil && against(r, from[0], from[1]) <= 0 {
			continue
		}
		if best = append(best, r); len(best) == 2*lq.Limit {
			trim()
			worst = best[lq.Limit-1]
		}
	}
	trim()
	for _, r := range best {
		numbers = append(numbers, string(k.number(r)))
	}
	return numbers
}

func (k *sortKeys) filter(lq records.ListingQuery) func(*keyRow) bool {
	places := k.places.those(func(place string) bool { return strings.HasPrefix(place, lq.Place) })
	states := k.states.those(func(words string) bool {
		has := func(word string) bool { return strings.Contains(words, " "+word+" ") }
		return slices.ContainsFunc(lq.States, has) || len(lq.Lacking) > 0 && has(listedWord) && !slices.ContainsFunc(lq.Lacking, has)
	})
	term, digits := []byte(" "+lq.Term), []byte(lq.Digits)
	return func(r *keyRow) bool {
		return places[r.place] && states[r.states] &&
			(lq.Term == "" || bytes.Contains(k.text[r.terms:r.end], term)) && (lq.Digits == "" || bytes.Contains(k.number(r), digits))
	}
}
