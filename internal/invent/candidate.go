package invent

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"zhiyuan/internal/filing"
)

// MaxCandidates is how many candidates have numbers of their own.
const MaxCandidates = 10_000_000

// RuralQualification is held by some candidates, and asked for by some rows.
const RuralQualification = "国家专项"

const (
	classSize        = 48
	classesPerSchool = 8
	physicsClasses   = 5
	// A district's first schools come together, so that a small roster has few districts.
	schoolsInARow = 3
	districts     = 120
)

// Candidate returns the candidate numbered i, from 0 to MaxCandidates-1.
// Neighbours are classmates.
func (p Province) Candidate(i int) filing.Profile {
	r := p.random(candidateStream, uint64(i))
	class := i / classSize % classesPerSchool
	school := i / classSize / classesPerSchool
	district := school / schoolsInARow % districts
	schoolNumber := school/schoolsInARow/districts*schoolsInARow + school%schoolsInARow + 1
	male := r.IntN(100) < 51

	c := filing.Profile{
		ExamNumber: fmt.Sprintf("2716%03d%07d", district+1, (i+1)%MaxCandidates),
		Name:       personName(r, male),
		IDNumber:   p.idNumber(r, i, male),
		Sex:        "女",
		// No operator has the prefix 154, so no message can reach a stranger.
		Phone:    fmt.Sprintf("154%08d", i),
		Health:   "合格",
		District: placeName(district) + []string{"区", "县", "县"}[district%3],
		School:   fmt.Sprintf("%s第%s中学", placeName(district), numeral(schoolNumber)),
		Class:    fmt.Sprintf("高三%d班", class+1),
		Track:    filing.PhysicsTrack,
		Subjects: filing.Physics | pick(r, physicsElectives),
	}
	if class >= physicsClasses {
		c.Track, c.Subjects = filing.HistoryTrack, filing.History|pick(r, historyElectives)
	}
	if male {
		c.Sex = "男"
		if r.IntN(20) == 0 {
			c.Health = "色弱"
		}
	}
	if strings.HasSuffix(c.District, "县") && r.IntN(8) == 0 {
		c.Qualifications = []string{RuralQualification}
	}
	score := min(topScore, max(200, meanScore+int(r.NormFloat64()*scoreSpread)))
	c.Score, c.Rank = new(float64(score)), rankOf(score, c.Track)
	return c
}

// Listed as often as they are taken.
var (
	physicsElectives = []filing.Subjects{
		filing.Chemistry | filing.Biology, filing.Chemistry | filing.Biology, filing.Chemistry | filing.Biology,
		filing.Chemistry | filing.Geography, filing.Chemistry | filing.Geography, filing.Chemistry | filing.Politics,
		filing.Biology | filing.Geography, filing.Biology | filing.Politics,
	}
	historyElectives = []filing.Subjects{
		filing.Politics | filing.Geography, filing.Politics | filing.Geography, filing.Politics | filing.Geography,
		filing.Politics | filing.Biology, filing.Geography | filing.Biology,
	}
)

var firstBirthday = time.Date(2009, time.January, 1, 0, 0, 0, 0, time.UTC)

// idNumber follows the way real numbers are issued, which is what skews their
// last digits: each police station of a county has a block of sequence numbers,
// uses it from the bottom each day, and gives odd ones to boys.
func (p Province) idNumber(r *rand.Rand, i int, male bool) string {
	const (
		days     = 365
		places   = districts * days
		perBlock = 49
		stride   = 7919 // shares no factor with places, so it visits each once
	)
	// No province has these codes, so no number here is anybody's.
	provinces := [...]int{16, 17, 18, 19, 24}

	place := (i%places*stride + int(p%places)) % places
	county, day, births := place/days, place%days, i/places
	station := min(9, int(r.ExpFloat64()*1.5))
	sequence := station*100 + 2*(1+(births+place%7)%perBlock)
	if male {
		sequence--
	}
	digits := fmt.Sprintf("%02d%02d%02d%s%03d", provinces[births/perBlock], county/10+1, county%10+21,
		firstBirthday.AddDate(0, 0, day).Format("20060102"), sequence)
	return digits + string(filing.CheckDigit(digits))
}
