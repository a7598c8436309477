package filing

import (
	"fmt"
	"math/bits"
	"regexp"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Subjects is a set of elective subjects (选考科目). Its bits are stored: never renumber them.
type Subjects uint8

// The subjects.
const (
	Physics Subjects = 1 << iota
	Chemistry
	Biology
	Politics
	History
	Geography
	Technology
)

// spellings lists each subject's names, longest first; name is the usual one.
var spellings = []struct {
	subject Subjects
	name    string
	all     []string
}{
	{Physics, "物理", []string{"物理", "物"}},
	{Chemistry, "化学", []string{"化学", "化"}},
	{Biology, "生物", []string{"生命科学", "生物学", "生物", "生"}},
	{Politics, "政治", []string{"思想政治", "政治", "思政", "政"}},
	{History, "历史", []string{"历史", "历", "史"}},
	{Geography, "地理", []string{"地理", "地"}},
	{Technology, "技术", []string{"技术", "技"}},
}

// Names lists the subjects by their usual names.
func (s Subjects) Names() []string {
	names := []string{}
	for _, sp := range spellings {
		if s&sp.subject != 0 {
			names = append(names, sp.name)
		}
	}
	return names
}

func (s Subjects) String() string { return strings.Join(s.Names(), ",") }

// ParseSubjects reads a list such as "物理,化学,生物" or "物化生".
func ParseSubjects(text string) (Subjects, error) {
	plain := squeeze(text)
	if set, ok := threeInitials(plain); ok {
		return set, nil
	}
	var set Subjects
	for rest := plain; ; {
		if rest = strings.TrimLeft(rest, ",、;/|+&和与及-"); rest == "" {
			return set, nil
		}
		subject, after := cutSubject(rest)
		if subject == 0 {
			return 0, fmt.Errorf("%q in %q is not a subject", rest, text)
		}
		set, rest = set|subject, after
	}
}

// threeInitials reads a combination with one character for each subject. There
// 生物 is two subjects: 化生物 is how sorting by pinyin spells 物化生.
func threeInitials(text string) (set Subjects, ok bool) {
	if utf8.RuneCountInString(text) != 3 {
		return 0, false
	}
	for _, initial := range text {
		subject, _ := cutSubject(string(initial))
		set |= subject
	}
	return set, bits.OnesCount8(uint8(set)) == 3
}

func cutSubject(text string) (subject Subjects, rest string) {
	for _, sp := range spellings {
		for _, name := range sp.all {
			if rest, ok := strings.CutPrefix(text, name); ok {
				return sp.subject, rest
			}
		}
	}
	return 0, text
}

// squeeze turns full-width characters into plain ones and drops white space.
func squeeze(text string) string {
	return strings.Join(strings.Fields(width.Fold.String(text)), "")
}

// Requirement (选考科目要求) is met by taking at least one subject of each of its sets.
type Requirement []Subjects

// MetBy reports whether a candidate with the given subjects qualifies.
func (r Requirement) MetBy(taken Subjects) bool {
	for _, oneOf := range r {
		if taken&oneOf == 0 {
			return false
		}
	}
	return true
}

// String gives the spelling that ParseRequirement reads back, such as "物理+化学/生物".
func (r Requirement) String() string {
	if len(r) == 0 {
		return "不限"
	}
	terms := make([]string, len(r))
	for i, oneOf := range r {
		terms[i] = strings.Join(oneOf.Names(), "/")
	}
	return strings.Join(terms, "+")
}

// MarshalText implements encoding.TextMarshaler.
func (r Requirement) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (r *Requirement) UnmarshalText(text []byte) (err error) {
	*r, err = ParseRequirement(string(text))
	return err
}

var (
	noRequirement = regexp.MustCompile(`^(不限|不提科目要求|不提要求|无要求|无|-*)$`)
	listWithNote  = regexp.MustCompile(`^(.+)\((.+)\)$`)
	noteSaysAll   = regexp.MustCompile(`均须|均需|都须|必须|必选`)
	noteSaysOne   = regexp.MustCompile(`其中[一1]门|任选|选[一1]$`)
	andSigns      = regexp.MustCompile(`[+&和与且及]`)
	orSigns       = regexp.MustCompile(`[/|或]`)
)

// ParseRequirement reads a requirement as plans spell it. "Or" binds tighter
// than "and". A list that says neither is refused, as it could mean either.
func ParseRequirement(text string) (Requirement, error) {
	plain := squeeze(text)
	if noRequirement.MatchString(plain) {
		return nil, nil
	}
	if m := listWithNote.FindStringSubmatch(plain); m != nil {
		return parseNotedList(text, m[1], m[2])
	}
	var r Requirement
	for _, term := range andSigns.Split(plain, -1) {
		var oneOf Subjects
		for _, name := range orSigns.Split(term, -1) {
			set, err := ParseSubjects(name)
			switch {
			case err != nil || set == 0:
				return nil, fmt.Errorf("%q is not a subject requirement", text)
			case set&(set-1) != 0:
				return nil, ambiguousList(text, set)
			}
			oneOf |= set
		}
		r = append(r, oneOf)
	}
	return r, nil
}

func parseNotedList(text, list, note string) (Requirement, error) {
	set, err := ParseSubjects(strings.ReplaceAll(list, "或", ","))
	all, one := noteSaysAll.MatchString(note), noteSaysOne.MatchString(note)
	switch {
	case err != nil || set == 0:
		return nil, fmt.Errorf("%q is not a subject requirement", text)
	case all == one || all && orSigns.MatchString(list) || one && andSigns.MatchString(list):
		return nil, ambiguousList(text, set)
	case one:
		return Requirement{set}, nil
	}
	var r Requirement
	for _, sp := range spellings {
		if set&sp.subject != 0 {
			r = append(r, sp.subject)
		}
	}
	return r, nil
}

func ambiguousList(text string, set Subjects) error {
	names := set.Names()
	return fmt.Errorf("%q could mean all of these subjects or any one: write %s or %s",
		text, strings.Join(names, "和"), strings.Join(names, "或"))
}
