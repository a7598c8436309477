package invent_test

import (
	"bytes"
	"encoding/csv"
	"reflect"
	"slices"
	"testing"
	"time"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
)

const province = invent.Province(7)

func TestCandidatesAreValidAndDistinct(t *testing.T) {
	seen := map[string]int{}
	// The ranges straddle the points where birthdays, then provinces, start over.
	for _, first := range []int{0, 43_800, 2_146_200 - 25_000, invent.MaxCandidates - 43_800} {
		for i := first; i < first+43_800; i++ {
			c := province.Candidate(i)
			if err := filing.CheckID(c.IDNumber, c.IDType); err != nil {
				t.Fatalf("candidate %d: %v", i, err)
			}
			if odd := c.IDNumber[16]%2 == 1; odd != (c.Sex == "男") {
				t.Fatalf("candidate %d is %s, with ID number %s", i, c.Sex, c.IDNumber)
			}
			if name, err := filing.NormaliseName(c.Name); name != c.Name || len(c.ExamNumber) != 14 {
				t.Fatalf("candidate %d: %+v: %v", i, c, err)
			}
			for _, number := range []string{c.IDNumber, c.ExamNumber} {
				if other, taken := seen[number]; taken {
					t.Fatalf("candidates %d and %d share %s", other, i, number)
				}
				seen[number] = i
			}
		}
	}
}

func TestTheSeedDecides(t *testing.T) {
	if !reflect.DeepEqual(province.Candidate(5), province.Candidate(5)) {
		t.Error("one seed gave two candidates")
	}
	if reflect.DeepEqual(province.Candidate(5), (province + 1).Candidate(5)) {
		t.Error("two seeds gave one candidate")
	}
}

func TestCollegesAndRowsAreDistinct(t *testing.T) {
	plan := province.Plan(invent.Batch(invent.MajorsBatch, time.Now()), invent.MaxColleges)
	codes, keys := map[string]string{}, map[filing.RowKey]bool{}
	for _, r := range plan.Rows {
		if code, seen := codes[r.CollegeName]; seen && code != r.College || keys[r.Key()] {
			t.Fatalf("%+v repeats a name or a key", r)
		}
		codes[r.CollegeName], keys[r.Key()] = r.College, true
	}
	if len(codes) != invent.MaxColleges {
		t.Errorf("got %d colleges", len(codes))
	}
}

func TestFormsAreFullValidAndVaried(t *testing.T) {
	for _, b := range invent.Batches(time.Now()) {
		if err := b.Validate(); err != nil {
			t.Fatal(err)
		}
		plan := province.Plan(&b, 100)
		forms := province.Forms(plan)
		for i := range 400 {
			c := province.Candidate(i)
			choices := forms.Full(&c, 0)
			if _, err := (filing.Form{}).Apply(filing.Request{Act: filing.Save, Choices: choices, Arrival: time.Now()}, plan, &c); err != nil {
				t.Fatalf("%s, candidate %d: %v", b.Code, i, err)
			}
			short := func(c filing.Choice) bool { return len(c.Majors) != b.MajorsPerChoice }
			if len(choices) != b.Choices || slices.ContainsFunc(choices, short) {
				t.Fatalf("%s, candidate %d: the form is not full: %v", b.Code, i, choices)
			}
			if !reflect.DeepEqual(choices, forms.Full(&c, 0)) || reflect.DeepEqual(choices, forms.Full(&c, 1)) {
				t.Fatalf("%s, candidate %d: the draft number does not decide the form", b.Code, i)
			}
		}
	}
}

func TestFilesHaveARowEach(t *testing.T) {
	plan := province.Plan(invent.Batch(invent.GroupsBatch, time.Now()), 20)
	var roster, planFile bytes.Buffer
	if err := province.WriteRoster(&roster, 100); err != nil {
		t.Fatal(err)
	}
	if err := invent.WritePlan(&planFile, plan); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[*bytes.Buffer]int{&roster: 100, &planFile: len(plan.Rows)} {
		if rows, err := csv.NewReader(file).ReadAll(); err != nil || len(rows) != want+1 {
			t.Errorf("got %d rows with the header, want %d: %v", len(rows), want+1, err)
		}
	}
}
