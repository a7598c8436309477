// Package offers shows a plan as candidates choose from it, and searches it in memory.
package offers

import (
	"slices"

	"zhiyuan/internal/filing"
)

// Offer is what one choice can name: a college's group, a college, or in the shape majors a single major.
type Offer struct {
	College     string `json:"college"`
	CollegeName string `json:"college_name"`
	Group       string `json:"group,omitempty"`
	GroupName   string `json:"group_name,omitempty"`
	Place       string `json:"place,omitempty"`
	Level       string `json:"level,omitempty"`
	// MajorCount and Seats cover the whole offer, while Majors holds only those that were asked for.
	MajorCount int     `json:"major_count"`
	Seats      int     `json:"seats"`
	Majors     []Major `json:"majors"`
	// Closed is set when every major is closed to the candidate.
	Closed *Bar `json:"closed,omitempty"`
}

// Major is one row of the plan.
type Major struct {
	Code        string            `json:"code"`
	Name        string            `json:"name"`
	Seats       int               `json:"seats"`
	Requirement string            `json:"requirement,omitempty"`
	Years       string            `json:"years,omitempty"`
	Fee         string            `json:"fee,omitempty"`
	Remarks     string            `json:"remarks,omitempty"`
	Past        []filing.PastYear `json:"past,omitempty"`
	Closed      *Bar              `json:"closed,omitempty"`
}

// Bar is why something is closed to the candidate.
type Bar struct {
	Reason filing.Reason `json:"code"`
	Value  string        `json:"value"`
}

// BarOf returns nil for the empty reason.
func BarOf(reason filing.Reason, value string) *Bar {
	if reason == "" {
		return nil
	}
	return &Bar{reason, value}
}

// viewer is a plan as one candidate sees it.
type viewer struct {
	plan      *filing.Plan
	candidate *filing.Profile
}

// sees is false for a row whose codes, in this candidate's form, would mean another track's row.
func (v viewer) sees(r *filing.Row) bool {
	return r == v.plan.Find(r.College, r.Group, r.Major, v.candidate.EffectiveTrack())
}

func (v viewer) unit(college, group string) []*filing.Row {
	return slices.DeleteFunc(slices.Clone(v.plan.Unit(college, group)), func(r *filing.Row) bool { return !v.sees(r) })
}

// offer describes the offer that first belongs to, listing the shown majors.
func (v viewer) offer(first *filing.Row, shown []*filing.Row) Offer {
	o := Offer{
		College: first.College, CollegeName: first.CollegeName, Place: first.Place, Level: first.Level,
		Majors: make([]Major, len(shown)), Closed: BarOf(first.ClosedTo(v.candidate)),
	}
	if v.plan.Batch.Shape == filing.Groups {
		o.Group, o.GroupName = first.Group, first.GroupName
	}
	all := []*filing.Row{first}
	if v.plan.Batch.Shape != filing.Majors {
		all = v.unit(first.College, first.Group)
	}
	for _, r := range all {
		o.MajorCount++
		o.Seats += r.Seats
		if v.candidate.MayChoose(r) {
			o.Closed = nil
		}
	}
	for i, r := range shown {
		o.Majors[i] = v.major(r)
	}
	return o
}

func (v viewer) major(r *filing.Row) Major {
	m := Major{
		Code: r.Major, Name: r.MajorName, Seats: r.Seats, Years: r.Years, Fee: r.Fee, Remarks: r.Remarks,
		Closed: BarOf(r.ClosedTo(v.candidate)),
	}
	if len(r.Requirement) > 0 {
		m.Requirement = r.Requirement.String()
	}
	if v.plan.Batch.ShowRanks {
		m.Past = r.Past
	}
	return m
}

// Describe returns the offers that the choices name, with the chosen majors. It leaves out what the plan lacks.
func Describe(plan *filing.Plan, candidate *filing.Profile, choices []filing.Choice) []Offer {
	v := viewer{plan, candidate}
	offers := []Offer{}
	for _, choice := range choices {
		var chosen []*filing.Row
		for _, r := range plan.Chosen(choice, candidate.EffectiveTrack()) {
			if r != nil {
				chosen = append(chosen, r)
			}
		}
		if len(chosen) > 0 {
			offers = append(offers, v.offer(chosen[0], chosen))
		} else if rows := v.unit(choice.College, choice.Group); len(rows) > 0 && plan.Batch.Shape != filing.Majors {
			offers = append(offers, v.offer(rows[0], nil))
		}
	}
	return offers
}
