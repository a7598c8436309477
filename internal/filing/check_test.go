package filing

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"zhiyuan/internal/seeded"
)

var (
	opens  = time.Date(2027, 6, 28, 9, 0, 0, 0, China)
	closes = time.Date(2027, 7, 4, 16, 0, 0, 0, China)
)

// smallPlan takes three choices, of two majors where its shape has several.
func smallPlan(shape Shape) *Plan {
	b := &Batch{Code: "benke", Name: "本科批", Shape: shape, Choices: 3, MajorsPerChoice: 2, Opens: opens, Closes: closes, Counts: LastSaveCounts}
	if shape == Majors {
		b.MajorsPerChoice = 1
	}
	return NewPlan(b, 7, []Row{
		{College: "0001", Group: "01", Major: "0G"},
		{College: "0001", Group: "01", Major: "01"},
		{College: "0001", Group: "01", Major: "02"},
		{College: "0001", Group: "02", Major: "03", Requirement: Requirement{Physics, Chemistry | Biology}},
		{College: "0001", Group: "02", Major: "04", Requirement: Requirement{Geography}},
		{College: "A002", Group: "01", Major: "01", Track: HistoryTrack},
		{College: "A003", Group: "01", Major: "01", Qualification: "国家专项"},
		{College: "A004", Group: "01", Major: "01", Track: HistoryTrack, Requirement: Requirement{Politics}},
		{College: "A004", Group: "01", Major: "01", Track: PhysicsTrack},
	})
}

func physicist() *Profile {
	return &Profile{District: "东区", Subjects: Physics | Chemistry | Biology, Score: new(500.0)}
}

// choices reads "college/group/major,major/yes|no" for each row, with spaces between the rows.
func choices(text string) (all []Choice) {
	for row := range strings.FieldsSeq(text) {
		f := strings.Split(row, "/")
		c := Choice{College: f[0], Group: f[1], Majors: strings.FieldsFunc(f[2], func(r rune) bool { return r == ',' })}
		if f[3] != "" {
			c.Adjust = new(f[3] == "yes")
		}
		all = append(all, c)
	}
	return all
}

// brief gives "row.major reason" for each fault.
func brief(faults Faults) string {
	var parts []string
	for _, f := range faults {
		parts = append(parts, fmt.Sprintf("%d.%d %s", f.Row, f.Major, f.Reason))
	}
	return strings.Join(parts, ", ")
}

func TestCheckListsEveryFault(t *testing.T) {
	for shape, forms := range map[Shape]map[string]string{
		Groups: {
			"0001/01/0G,01/yes 0001/02/03/no A004/01/01/yes": "",
			"1/01/01/yes 0001/1/01/yes 0001/01/01,0g/yes":    "1.0 unknown_college, 2.0 unknown_group, 3.2 unknown_major",
			"0001//01/yes":                 "1.0 unknown_group",
			"0001/01/03/yes":               "1.1 unknown_major",
			"0001/01/01/yes 0001/01/02/no": "2.0 repeated_choice",
			"0001/01/01,01/yes":            "1.2 repeated_major",
			"0001/01/01,02,0G/yes":         "1.0 too_many_majors",
			"0001/01//":                    "1.0 adjust_missing, 1.0 no_majors",
			"0001/02/03,04/yes A002/01/01/no A003/01/01/yes": "1.2 subjects_unmet, 2.1 wrong_track, 3.1 qualification_missing",
			"0001/01/01/no 0001/02/03/no A004/01/01/no x///": "4.0 too_many_choices",
		},
		Majors: {
			"0001//01/ 0001//03/ A004//01/": "",
			"0001//01/ 0001//02/ 0001//01/": "3.0 repeated_choice",
			"0001/01/01/ 0001//02/no":       "1.0 wrong_shape, 2.0 wrong_shape",
			"0001//01,02/ 0001///":          "1.0 too_many_majors, 2.0 no_majors",
			"0001//04/ 0001//99/":           "1.1 subjects_unmet, 2.1 unknown_major",
		},
		Colleges: {
			"0001//01,03/yes A004//01/no": "",
			"0001//01/yes 0001//03/yes":   "2.0 repeated_choice",
			"0001/01/01/yes A004//01/":    "1.0 wrong_shape, 2.0 adjust_missing",
		},
	} {
		for form, want := range forms {
			faults := smallPlan(shape).Check(physicist(), choices(form))
			assert.Equal(t, want, brief(faults), "%s: %s", shape, form)
			for _, f := range faults {
				assert.NotEmpty(t, f.Message, f.Reason)
				assert.NotContains(t, f.Message, "{}")
			}
		}
	}
}

func TestAGroupAloneWithCompulsoryAdjustment(t *testing.T) {
	p := smallPlan(Groups)
	p.Batch.MajorsPerChoice, p.Batch.AdjustRequired = 0, true
	assert.Empty(t, p.Check(physicist(), choices("0001/01//yes 0001/02//yes")), "one open major is enough")
	assert.Equal(t, "1.0 adjust_required, 2.0 wrong_track, 3.0 too_many_majors",
		brief(p.Check(physicist(), choices("0001/01//no A002/01//yes A004/01/01/yes"))))
}

func TestWhoMayChoose(t *testing.T) {
	for _, c := range []struct {
		who        Profile
		form, want string
	}{
		{Profile{Subjects: History | Politics}, "A002/01/01/no A004/01/01/no", ""},
		{Profile{Subjects: History | Geography}, "A004/01/01/no", "1.1 subjects_unmet"},
		{Profile{Subjects: Physics | History}, "0001/01/01/no A002/01/01/no", "2.1 wrong_track"},
		{Profile{Subjects: Physics | History, Track: HistoryTrack}, "A002/01/01/no", ""},
		{Profile{Subjects: Biology | Geography, Track: PhysicsTrack}, "0001/02/03,04/no", ""},
		{Profile{Qualifications: []string{"民族", "国家专项"}}, "A003/01/01/no", ""},
		{Profile{Qualifications: []string{"地方专项"}}, "A003/01/01/no", "1.1 qualification_missing"},
	} {
		assert.Equal(t, c.want, brief(smallPlan(Groups).Check(&c.who, choices(c.form))), "%+v", c)
	}
}

func TestLines(t *testing.T) {
	p := smallPlan(Majors)
	p.Batch.Lines = map[Track]float64{PhysicsTrack: 436, AnyTrack: 464}
	for _, c := range []struct {
		track Track
		score *float64
		want  string
	}{
		{PhysicsTrack, new(436.0), ""},
		{PhysicsTrack, new(435.9), "1.0 below_line"},
		{PhysicsTrack, nil, "1.0 no_score"},
		{HistoryTrack, new(463.0), "1.0 below_line"},
		{HistoryTrack, new(464.0), ""},
	} {
		assert.Equal(t, c.want, brief(p.Check(&Profile{Track: c.track, Score: c.score}, choices("0001//01/"))), "%+v", c)
	}
	delete(p.Batch.Lines, AnyTrack)
	assert.Empty(t, p.Check(&Profile{Track: HistoryTrack}, choices("0001//01/")))
}

func TestARefusalIsBounded(t *testing.T) {
	huge := slices.Repeat([]Choice{{College: strings.Repeat("大", 10_000), Majors: make([]string, 10_000)}}, 10_000)
	faults := smallPlan(Groups).Check(physicist(), huge)
	assert.Less(t, len(faults), 2*MaxChoices)
	assert.Less(t, len(faults.Error()), 32<<10)
}

func TestCodesOfAnyLengthAreToldApart(t *testing.T) {
	codes := []string{"", "\x00", "1", "01", "1234567", "12345678", "123456789", "123456780"}
	var rows []Row
	for _, code := range codes {
		rows = append(rows, Row{College: code, Major: code})
	}
	p := NewPlan(&Batch{Shape: Majors, Choices: 9, MajorsPerChoice: 1}, 1, rows)
	for _, college := range append(codes, "unknown-1") {
		for _, major := range append(codes, "unknown-1") {
			assert.Equal(t, college == major && major != "unknown-1", p.Find(college, "", major, AnyTrack) != nil, "%q %q", college, major)
		}
	}
	var reasons []Reason
	for _, f := range p.Check(physicist(), []Choice{
		{College: "unknown-1", Majors: []string{"1"}}, {College: "unknown-2", Majors: []string{"1"}}, {College: "unknown-1", Majors: []string{"1"}},
	}) {
		reasons = append(reasons, f.Reason)
	}
	assert.Equal(t, []Reason{UnknownCollege, UnknownCollege, RepeatedChoice}, reasons)
}

// The simple rule beside the indexed one: each major is a row that is open to the candidate, and nothing repeats.
func acceptable(p *Plan, who *Profile, form []Choice) bool {
	seen := map[string]bool{}
	fresh := func(parts ...string) bool {
		key := strings.Join(parts, "/")
		defer func() { seen[key] = true }()
		return !seen[key]
	}
	for _, c := range form {
		if p.Batch.Shape != Majors && !fresh(c.College, c.Group) {
			return false
		}
		for _, major := range c.Majors {
			if !fresh(c.College, c.Group, major) || !slices.ContainsFunc(p.Rows, func(r Row) bool {
				return r.College == c.College && (c.Group == "" || r.Group == c.Group) && r.Major == major && who.MayChoose(&r)
			}) {
				return false
			}
		}
	}
	return len(form) <= p.Batch.Choices
}

func TestCheckAgreesWithASimpleRule(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		p := smallPlan(rapid.SampledFrom([]Shape{Groups, Majors, Colleges}).Draw(t, "shape"))
		who := &Profile{Subjects: Subjects(rapid.IntRange(0, 127).Draw(t, "subjects"))}
		row := rapid.SampledFrom(p.Rows)
		form := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Choice {
			r := row.Draw(t, "row")
			c := Choice{College: r.College, Majors: []string{r.Major}}
			if p.Batch.Shape == Groups {
				c.Group = r.Group
			}
			if p.Batch.Shape != Majors {
				if c.Adjust = new(true); rapid.Bool().Draw(t, "two majors") {
					c.Majors = append(c.Majors, row.Draw(t, "second").Major)
				}
			}
			return c
		}), 1, 4).Draw(t, "form")
		for n := range form {
			require.Equal(t, acceptable(p, who, form[:n+1]), len(p.Check(who, form[:n+1])) == 0)
		}
	})
}
