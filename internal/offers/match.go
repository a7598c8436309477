package offers

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mozillazg/go-pinyin"
	"golang.org/x/text/unicode/norm"
)

// closeness ranks how well a term matches. A row's rank is the sum over the query's terms.
type closeness uint8

const (
	noMatch closeness = iota
	mentioned
	abbreviated
	inside
	leading
	whole
)

// fold evens out width and case, and drops the marks that input methods put between syllables.
func fold(text string) string {
	return strings.ReplaceAll(strings.ToLower(norm.NFKC.String(text)), "'", "")
}

// character is one character of a name. It has every reading, since 重庆, 厦门 and 会计 don't use the commonest.
type character struct {
	written  string
	readings []string
	// starts has a bit for each letter that a reading starts with.
	starts uint32
}

// alphabet shares characters between the names of one plan.
type alphabet map[rune]*character

func (a alphabet) spell(text string) []*character {
	spelling := make([]*character, 0, utf8.RuneCountInString(text))
	for _, r := range text {
		if a[r] == nil {
			c := &character{written: string(r), readings: pinyin.SinglePinyin(r, pinyin.Args{Heteronym: true})}
			for _, reading := range c.readings {
				c.starts |= letterBit(reading[0])
			}
			a[r] = c
		}
		spelling = append(spelling, a[r])
	}
	return spelling
}

// letterBit is 0 for all but a to z, give or take a few signs that start no reading.
func letterBit(b byte) uint32 { return 1 << (b - 'a') }

// name is a college's or a major's name, ready to be matched.
type name struct {
	text     string
	spelling []*character
}

func (a alphabet) names(texts []string) []name {
	return each(texts, func(text string) name { return name{text, a.spell(text)} })
}

func (n name) match(term string, latin bool) closeness {
	switch at := strings.Index(n.text, term); {
	case n.text == term:
		return whole
	case at == 0:
		return leading
	case at > 0:
		return inside
	case !latin:
		return noMatch
	}
	for at, c := range n.spelling {
		if c.starts&letterBit(term[0]) == 0 && c.written[0] != term[0] {
			continue
		}
		switch length := sounds(n.spelling[at:], term); {
		case length == len(n.spelling):
			return whole
		case length > 0 && at == 0:
			return leading
		case length > 0 && len(term) > 1:
			return inside
		}
	}
	return noMatch
}

// sounds returns how many characters the term spells out, or 0. Each may be
// written as itself, its initial or its whole syllable, and the last may be unfinished.
func sounds(spelling []*character, term string) int {
	if len(spelling) == 0 {
		return 0
	}
	c := spelling[0]
	var tried uint8 // by length, as readings often share an initial
	after := func(length int) int {
		if length == len(term) {
			return 1
		}
		if tried&(1<<length) == 0 {
			tried |= 1 << length
			if rest := sounds(spelling[1:], term[length:]); rest > 0 {
				return rest + 1
			}
		}
		return 0
	}
	if strings.HasPrefix(term, c.written) {
		return after(len(c.written))
	}
	best := 0
	for _, reading := range c.readings {
		if reading[0] != term[0] {
			continue
		}
		best = max(best, after(1))
		if strings.HasPrefix(term, reading) || strings.HasPrefix(reading, term) {
			best = max(best, after(min(len(reading), len(term))))
		}
	}
	return best
}

// shortens reports whether the term is the name with characters left out, as 浙大 and 北师大 are.
func (n name) shortens(term string) bool {
	rest := n.text
	for _, r := range term {
		at := strings.IndexRune(rest, r)
		if at < 0 || !unicode.Is(unicode.Han, r) {
			return false
		}
		rest = rest[at+utf8.RuneLen(r):]
	}
	return true
}
