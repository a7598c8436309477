package roster

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"zhiyuan/admin/codes"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

// fieldSet has a bit for each field of a roster.
type fieldSet uint32

// ruleFields are those on which a form's validity depends.
const ruleFields fieldSet = 1<<subjects | 1<<score | 1<<track | 1<<qualifications

func (s fieldSet) has(field int) bool { return s&(1<<field) != 0 }

func (s fieldSet) names() (names []string) {
	for field, f := range layout {
		if s.has(field) {
			names = append(names, f.Name)
		}
	}
	return names
}

func valuesOf(p *filing.Profile) values {
	v := values{
		examNumber: p.ExamNumber, name: p.Name, idNumber: p.IDNumber, district: p.District, school: p.School, class: p.Class,
		idType: p.IDType, sex: p.Sex, track: string(p.Track), phone: p.Phone, health: p.Health, qualifications: strings.Join(p.Qualifications, ","),
		addressee: p.Addressee, address: p.Address, postcode: p.Postcode,
	}
	if p.Subjects != 0 {
		v[subjects] = strconv.Itoa(int(p.Subjects))
	}
	if p.Score != nil {
		v[score] = strconv.FormatFloat(*p.Score, 'f', -1, 64)
	}
	if p.Rank != 0 {
		v[rank] = strconv.Itoa(p.Rank)
	}
	return v
}

// setOn is the reverse of valuesOf. It leaves alone what no roster holds.
func (v *values) setOn(p *filing.Profile) {
	p.ExamNumber, p.Name, p.IDNumber, p.IDType = v[examNumber], v[name], v[idNumber], v[idType]
	p.District, p.School, p.Class = v[district], v[school], v[class]
	p.Sex, p.Track, p.Phone, p.Health = v[sex], filing.Track(v[track]), v[phone], v[health]
	p.Addressee, p.Address, p.Postcode = v[addressee], v[address], v[postcode]
	p.Subjects, p.Score, p.Rank, p.Qualifications = 0, nil, 0, nil
	if set, err := strconv.Atoi(v[subjects]); err == nil {
		p.Subjects = filing.Subjects(set)
	}
	if total, err := strconv.ParseFloat(v[score], 64); err == nil {
		p.Score = &total
	}
	if place, err := strconv.Atoi(v[rank]); err == nil {
		p.Rank = place
	}
	if v[qualifications] != "" {
		p.Qualifications = slices.Collect(strings.SplitSeq(v[qualifications], ","))
	}
}

// revision is what one row does to one candidate.
type revision struct {
	// before is nil for someone new or removed. after is set even if action is empty, for no change.
	before, after *filing.Profile
	action        ledger.Action
	changed       fieldSet
	kept          bool // a blank cell left a stored value as it was
}

// issuesCode reports whether the candidate needs a new activation code.
func (r revision) issuesCode() bool { return r.action == ledger.Register || r.action == ledger.Reissue }

// reviser works out revisions. The same row and entry always give the same one,
// so an import can be checked in one pass, made in another, and resumed.
type reviser struct {
	codec   dossier.Codec
	columns fieldSet // those that the file has
	replace bool
	expiry  time.Time
}

func (rv reviser) revise(rec *record, newest *ledger.Entry) (r revision, err error) {
	r.after = &filing.Profile{}
	if newest != nil {
		stored, err := rv.codec.ProfileIn(newest)
		if err != nil {
			return r, err
		}
		if *r.after = *stored; newest.Action != ledger.Remove {
			r.before = stored
		}
	}
	if rec.absent() {
		if r.before != nil && !r.before.Shadow {
			r.action = ledger.Remove
		}
		return r, nil
	}
	merged := valuesOf(r.after)
	for field, value := range rec.values.unpack() {
		if value == "" && (!rv.replace || !rv.columns.has(field) || field <= idNumber) {
			r.kept = r.kept || rv.columns.has(field) && merged[field] != ""
			continue
		}
		if value == none || field == rank && value == "0" {
			value = ""
		}
		if value != merged[field] {
			merged[field], r.changed = value, r.changed|1<<field
		}
	}
	merged.setOn(r.after)
	switch {
	case r.before == nil:
		r.action = ledger.Register
	case r.changed.has(idNumber):
		r.action = ledger.Reissue
	case r.changed != 0:
		r.action = ledger.Correct
	}
	if r.issuesCode() {
		codes.Issue(r.after, rv.expiry)
	}
	return r, nil
}
