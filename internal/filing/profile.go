package filing

import (
	"slices"
	"time"
)

// Profile is all that is particular to one candidate, apart from their password and forms.
type Profile struct {
	ExamNumber string `json:"exam_number"`
	Name       string `json:"name"`
	IDType     string `json:"id_type,omitempty"`
	IDNumber   string `json:"id_number"`
	Sex        string `json:"sex,omitempty"` // 男 or 女
	Phone      string `json:"phone,omitempty"`
	Health     string `json:"health,omitempty"`

	District string `json:"district,omitempty"`
	School   string `json:"school,omitempty"`
	Class    string `json:"class,omitempty"`

	// The letter of admission goes here.
	Addressee string `json:"addressee,omitempty"`
	Address   string `json:"address,omitempty"`
	Postcode  string `json:"postcode,omitempty"`

	Subjects Subjects `json:"subjects,omitempty"`
	// Track is as the roster gives it; the rules use EffectiveTrack.
	Track Track `json:"track,omitempty"`
	// Score is nil until results are out.
	Score          *float64 `json:"score,omitempty"`
	Rank           int      `json:"rank,omitempty"`
	Qualifications []string `json:"qualifications,omitempty"`

	// Rounds lists the later rounds open to the candidate, and Extensions their
	// personal deadlines, both by batch code.
	Rounds     []string             `json:"rounds,omitempty"`
	Extensions map[string]time.Time `json:"extensions,omitempty"`
	Suspended  bool                 `json:"suspended,omitempty"`
	// Shadow marks a rehearsal's candidate, who is in no real list or export.
	Shadow bool `json:"shadow,omitempty"`

	// CodeIssue numbers the current activation code. A password holds only while
	// the issue that it was set under is current, so raising this resets it.
	CodeIssue   int       `json:"code_issue"`
	CodeExpires time.Time `json:"code_expires"`
}

// EffectiveTrack is the roster's track or, without one, the first subject that
// the candidate's subjects imply.
func (p *Profile) EffectiveTrack() Track {
	if p.Track != AnyTrack {
		return p.Track
	}
	switch p.Subjects & (Physics | History) {
	case Physics:
		return PhysicsTrack
	case History:
		return HistoryTrack
	default:
		return AnyTrack
	}
}

// OpenTo reports whether the batch is one of the candidate's at all.
func (b *Batch) OpenTo(p *Profile) bool {
	return !b.LaterRound || slices.Contains(p.Rounds, b.Code)
}
