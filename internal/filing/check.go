package filing

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// Reason is the stable code of a refusal or a warning.
type Reason string

// The reasons for which a choice is refused.
const (
	TooManyChoices       Reason = "too_many_choices"
	TooManyMajors        Reason = "too_many_majors"
	NoMajors             Reason = "no_majors"
	WrongShape           Reason = "wrong_shape"
	AdjustMissing        Reason = "adjust_missing"
	AdjustRequired       Reason = "adjust_required"
	UnknownCollege       Reason = "unknown_college"
	UnknownGroup         Reason = "unknown_group"
	UnknownMajor         Reason = "unknown_major"
	RepeatedChoice       Reason = "repeated_choice"
	RepeatedMajor        Reason = "repeated_major"
	WrongTrack           Reason = "wrong_track"
	SubjectsUnmet        Reason = "subjects_unmet"
	QualificationMissing Reason = "qualification_missing"
	BelowLine            Reason = "below_line"
	NoScore              Reason = "no_score"
)

// Fault is one thing wrong with, or worth a second look in, a form.
type Fault struct {
	// Row is the choice's position and Major the major's within it, both from 1;
	// Major is 0 where the whole choice is meant.
	Row    int    `json:"row"`
	Major  int    `json:"major,omitempty"`
	Reason Reason `json:"code"`
	// Value is what the message turns on: a code, a limit, a requirement, an earlier row.
	Value   string `json:"value,omitempty"`
	Message string `json:"message"`
}

// Faults is an error that lists every faulty row.
type Faults []Fault

func (fs Faults) Error() string {
	lines := make([]string, len(fs))
	for i, f := range fs {
		lines[i] = fmt.Sprintf("choice %d: %s", f.Row, f.Message)
	}
	return strings.Join(lines, "; ")
}

func (fs *Faults) add(row, major int, reason Reason, value any) {
	text := fmt.Sprintf("%.60s", fmt.Sprint(value))
	*fs = append(*fs, Fault{row, major, reason, text, strings.Replace(messages[reason], "{}", text, 1)})
}

// Check lists every reason to refuse the choices for this candidate.
func (p *Plan) Check(c *Profile, choices []Choice) Faults {
	var faults Faults
	targets := p.targets(choices[:min(len(choices), p.Batch.Choices)], make([]target, 0, 64))
	short, line := p.Batch.BelowLine(c)
	for i, t := range targets {
		row := i + 1
		if short != "" {
			faults.add(row, 0, short, line)
		}
		p.Batch.checkShape(&faults, row, choices[i])
		if first := p.firstWith(t, choices[i], targets[:i], choices); first > 0 {
			faults.add(row, 0, RepeatedChoice, first)
		} else {
			p.checkCodes(&faults, row, choices[i], t.listing, c)
		}
	}
	for row := len(targets) + 1; row <= min(len(choices), MaxChoices+1); row++ {
		faults.add(row, 0, TooManyChoices, p.Batch.Choices)
	}
	return faults
}

// target is what a form may name only once.
type target struct {
	unit
	major number
	listing
}

// targets looks up all the choices in one go, so that their cache misses overlap.
func (p *Plan) targets(choices []Choice, targets []target) []target {
	for _, choice := range choices {
		targets = append(targets, target{unit: p.unit(choice.College, choice.Group), major: p.number(p.Batch.majorOf(choice))})
	}
	for i := range targets {
		targets[i].listing = p.units[targets[i].unit]
	}
	var fetched number
	for _, t := range targets {
		// One of every four is one in each cache line.
		for i := t.first; i < min(t.end, t.first+32); i += 4 {
			fetched ^= p.majors[i].major
		}
	}
	runtime.KeepAlive(fetched)
	return targets
}

// majorOf returns the major's code where that is part of what a choice names.
func (b *Batch) majorOf(c Choice) string {
	if b.Shape != Majors || len(c.Majors) == 0 {
		return ""
	}
	return c.Majors[0]
}

// firstWith returns the first of the earlier rows that names the same target, or 0.
func (p *Plan) firstWith(t target, choice Choice, earlier []target, choices []Choice) int {
	b := p.Batch
	for i := range earlier {
		// Long codes that the plan lacks share a number, so the texts have the last word.
		if other := &choices[i]; earlier[i].college == t.college && earlier[i] == t &&
			other.College == choice.College && b.groupOf(other.Group) == b.groupOf(choice.Group) && b.majorOf(*other) == b.majorOf(choice) {
			return i + 1
		}
	}
	return 0
}

// BelowLine says why the candidate's score keeps them out of the whole batch, if it does, and gives the line.
func (b *Batch) BelowLine(c *Profile) (Reason, float64) {
	switch line, ok := b.Line(c.EffectiveTrack()); {
	case ok && c.Score == nil:
		return NoScore, line
	case ok && *c.Score < line:
		return BelowLine, line
	}
	return "", 0
}

func (b *Batch) checkShape(faults *Faults, row int, c Choice) {
	if c.Group != "" && b.Shape != Groups {
		faults.add(row, 0, WrongShape, "group")
	}
	switch {
	case b.Shape == Majors && c.Adjust != nil:
		faults.add(row, 0, WrongShape, "adjust")
	case b.Shape != Majors && c.Adjust == nil:
		faults.add(row, 0, AdjustMissing, "")
	case b.AdjustRequired && !c.adjusts():
		faults.add(row, 0, AdjustRequired, "")
	}
	switch {
	case len(c.Majors) > b.MajorsPerChoice:
		faults.add(row, 0, TooManyMajors, b.MajorsPerChoice)
	case len(c.Majors) == 0 && b.MajorsPerChoice > 0:
		faults.add(row, 0, NoMajors, "")
	}
}

func (p *Plan) checkCodes(faults *Faults, row int, choice Choice, l listing, c *Profile) {
	switch rows := p.rows(l); {
	case len(rows) == 0 && p.colleges[choice.College]:
		faults.add(row, 0, UnknownGroup, choice.Group)
		return
	case len(rows) == 0:
		faults.add(row, 0, UnknownCollege, choice.College)
		return
	case len(choice.Majors) == 0 && !slices.ContainsFunc(rows, c.MayChoose):
		reason, value := rows[0].ClosedTo(c)
		faults.add(row, 0, reason, value)
	}
	track, found := c.EffectiveTrack(), make([]*listed, 0, MaxMajorsPerChoice)
	var met *Row // the majors of a unit mostly share their terms
	for i, major := range choice.Majors[:min(len(choice.Majors), p.Batch.MajorsPerChoice)] {
		m := p.find(l, major, track)
		switch {
		case m == nil:
			faults.add(row, i+1, UnknownMajor, major)
		case slices.Contains(found, m):
			faults.add(row, i+1, RepeatedMajor, major)
		case &p.terms[m.terms] == met || c.MayChoose(&p.terms[m.terms]):
			met = &p.terms[m.terms]
		default:
			reason, value := p.terms[m.terms].ClosedTo(c)
			faults.add(row, i+1, reason, value)
		}
		found = append(found, m)
	}
}

// ClosedTo says why the candidate may not choose the row, and what it asks
// for. The reason is empty when they may.
func (r *Row) ClosedTo(c *Profile) (reason Reason, value string) {
	switch reason = r.bars(c); reason {
	case WrongTrack:
		value = string(r.Track)
	case SubjectsUnmet:
		value = r.Requirement.String()
	case QualificationMissing:
		value = r.Qualification
	}
	return reason, value
}

func (r *Row) bars(c *Profile) Reason {
	switch {
	case r.Track != AnyTrack && r.Track != c.EffectiveTrack():
		return WrongTrack
	case !r.Requirement.MetBy(c.Subjects | c.Track.subject()):
		return SubjectsUnmet
	case r.Qualification != "" && !slices.Contains(c.Qualifications, r.Qualification):
		return QualificationMissing
	}
	return ""
}

// MayChoose is ClosedTo without the wording, cheap enough to ask of a whole plan.
func (p *Profile) MayChoose(r *Row) bool { return r.bars(p) == "" }
