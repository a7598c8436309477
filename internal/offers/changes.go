package offers

import (
	"slices"
	"strconv"

	"zhiyuan/internal/filing"
)

// Change is something that a corrected plan says differently about a choice.
type Change struct {
	// Row and Major count from 1. Major is 0 where the whole choice is meant.
	Row    int    `json:"row"`
	Major  int    `json:"major,omitempty"`
	Field  string `json:"field"`
	Before string `json:"before"`
	After  string `json:"after"`
}

type field struct {
	name string
	of   func(*filing.Row) string
}

// The fields that a candidate decides by.
var (
	collegeFields = []field{
		{"college_name", func(r *filing.Row) string { return r.CollegeName }},
		{"group_name", func(r *filing.Row) string { return r.GroupName }},
		{"place", func(r *filing.Row) string { return r.Place }},
		{"level", func(r *filing.Row) string { return r.Level }},
	}
	majorFields = []field{
		{"name", func(r *filing.Row) string { return r.MajorName }},
		{"seats", func(r *filing.Row) string { return strconv.Itoa(r.Seats) }},
		{"requirement", func(r *filing.Row) string { return r.Requirement.String() }},
		{"qualification", func(r *filing.Row) string { return r.Qualification }},
		{"years", func(r *filing.Row) string { return r.Years }},
		{"fee", func(r *filing.Row) string { return r.Fee }},
		{"remarks", func(r *filing.Row) string { return r.Remarks }},
	}
)

// Changes compares two versions of a plan where the choices touch them.
// A row that is gone is a refusal, which the rules report.
func Changes(before, after *filing.Plan, track filing.Track, choices []filing.Choice) []Change {
	changes := []Change{}
	for i, choice := range choices {
		start := len(changes)
		compare := func(fields []field, major int, was, is *filing.Row) {
			if was == nil || is == nil {
				return
			}
			for _, f := range fields {
				c := Change{i + 1, major, f.name, f.of(was), f.of(is)}
				if c.Before != c.After && !slices.Contains(changes[start:], c) {
					changes = append(changes, c)
				}
			}
		}
		for position, was := range before.Chosen(choice, track) {
			is := after.Find(choice.College, choice.Group, choice.Majors[position-1], track)
			compare(collegeFields, 0, was, is)
			compare(majorFields, position, was, is)
		}
		if len(choice.Majors) == 0 {
			// Any major of the group may become theirs, so a change to any is one to the choice.
			for _, was := range before.Unit(choice.College, choice.Group) {
				compare(slices.Concat(collegeFields, majorFields), 0, was, after.Find(was.College, was.Group, was.Major, was.Track))
			}
		}
	}
	return changes
}

// Affected lists, in order and once each, the rows of a form that have one of the faults or that
// a corrected plan says something else about. Before may be nil, for no correction.
func Affected(before, after *filing.Plan, track filing.Track, choices []filing.Choice, faults filing.Faults) []int {
	rows := []int{}
	for _, fault := range faults {
		rows = append(rows, fault.Row)
	}
	if before != nil {
		for _, change := range Changes(before, after, track, choices) {
			rows = append(rows, change.Row)
		}
	}
	slices.Sort(rows)
	return slices.Compact(rows)
}
