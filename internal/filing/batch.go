// Package filing holds the rules of filing: what a batch, a plan and a form
// are, when a candidate may act, and which choices are refused. It does no I/O.
package filing

import (
	"errors"
	"fmt"
	"regexp"
	"time"
)

// Shape says what one choice of a batch consists of.
type Shape string

// The shapes in use.
const (
	Groups   Shape = "groups"   // 院校专业组: a college's group, ranked majors in it, and 调剂
	Majors   Shape = "majors"   // 专业+院校: one major at one college
	Colleges Shape = "colleges" // 院校+专业: a college, ranked majors, and 调剂
)

// Policy says which form counts at the deadline.
type Policy string

// The policies in use.
const (
	LastSaveCounts  Policy = "last-save"
	ConfirmedCounts Policy = "confirmed"
)

// Bounds on a batch, well above any province's. They keep a form small enough
// to travel and be stored in one piece.
const (
	MaxChoices         = 300
	MaxMajorsPerChoice = 30
	MaxMajorsPerForm   = 3000
)

// China is the zone in which windows are announced. It has no summer time.
var China = time.FixedZone("CST", 8*60*60)

var batchCode = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_-]{0,31}$`)

// Batch (批次) is one round of filing, with its own shape, plan and window.
type Batch struct {
	Code    string `json:"code"`
	Name    string `json:"name"`
	Shape   Shape  `json:"shape"`
	Choices int    `json:"choices"`
	// MajorsPerChoice is 0 where a choice names a group alone.
	MajorsPerChoice int  `json:"majors_per_choice"`
	AdjustRequired  bool `json:"adjust_required,omitempty"`

	Opens      time.Time   `json:"opens"`
	Closes     time.Time   `json:"closes"`
	Extensions []Extension `json:"extensions,omitempty"`

	Counts Policy `json:"counts"`
	// ConfirmExtra is how long confirming stays open after saving has closed.
	ConfirmExtra time.Duration `json:"confirm_extra,omitempty"`
	// Unconfirms limits how often a candidate may unconfirm; nil is no limit.
	Unconfirms *int `json:"unconfirms,omitempty"`

	// Lines holds the lowest score for each track; AnyTrack covers the rest.
	Lines map[Track]float64 `json:"lines,omitempty"`
	// LaterRound (征集志愿) admits only candidates whose profile lists the batch.
	LaterRound bool `json:"later_round,omitempty"`
	Practice   bool `json:"practice,omitempty"`
	ShowRanks  bool `json:"show_ranks,omitempty"`
	// HighFee is the yearly fee in yuan from which a row gets a warning; 0 is DefaultHighFee.
	HighFee int    `json:"high_fee,omitempty"`
	Notice  string `json:"notice,omitempty"`
}

// Extension moves a batch's deadline for one district or, with none named, for all.
type Extension struct {
	District string    `json:"district,omitempty"`
	Until    time.Time `json:"until"`
}

// Validate reports every setting that makes the batch unusable.
func (b *Batch) Validate() error {
	var errs []error
	require := func(ok bool, format string, args ...any) {
		if !ok {
			errs = append(errs, fmt.Errorf(format, args...))
		}
	}
	require(batchCode.MatchString(b.Code), "code %q must be 1 to 32 letters, digits, - or _", b.Code)
	require(b.Name != "", "name is missing")
	require(b.Choices >= 1 && b.Choices <= MaxChoices, "choices must be from 1 to %d, not %d", MaxChoices, b.Choices)
	switch b.Shape {
	case Majors:
		require(b.MajorsPerChoice == 1, "majors_per_choice must be 1 in the shape majors")
		require(!b.AdjustRequired, "adjust_required does not apply to the shape majors")
	case Groups, Colleges:
		require(b.MajorsPerChoice >= 0 && b.MajorsPerChoice <= MaxMajorsPerChoice,
			"majors_per_choice must be from 0 to %d, not %d", MaxMajorsPerChoice, b.MajorsPerChoice)
		require(b.Choices*b.MajorsPerChoice <= MaxMajorsPerForm, "a form may hold %d majors at most", MaxMajorsPerForm)
	default:
		require(false, "shape must be groups, majors or colleges, not %q", b.Shape)
	}
	require(b.Counts == LastSaveCounts || b.Counts == ConfirmedCounts, "counts must be last-save or confirmed, not %q", b.Counts)
	require(!b.Opens.IsZero(), "opens is missing")
	require(b.Closes.After(b.Opens), "closes must be later than opens")
	require(b.ConfirmExtra >= 0, "confirm_extra must not be negative")
	require(b.Unconfirms == nil || *b.Unconfirms >= 0, "unconfirms must not be negative")
	require(b.HighFee >= 0, "high_fee must not be negative")
	for _, e := range b.Extensions {
		require(e.Until.After(b.Opens), "an extension must end later than opens")
	}
	return errors.Join(errs...)
}

// Line returns the lowest score that the batch admits from a track.
func (b *Batch) Line(t Track) (score float64, ok bool) {
	if score, ok = b.Lines[t]; ok {
		return score, true
	}
	score, ok = b.Lines[AnyTrack]
	return score, ok
}
