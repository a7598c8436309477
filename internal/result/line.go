// Package result is the format of a sealed result, and the offline check of one.
// Checking needs the site's public key and nothing else.
package result

import (
	"time"

	"zhiyuan/internal/filing"
)

// Outcome is what became of one candidate in a batch.
type Outcome string

// The outcomes.
const (
	Filed Outcome = "filed"
	// AgainstRules is a form that counts, but that a later correction of the plan,
	// the batch or the roster has made invalid. The authority decides on it.
	AgainstRules Outcome = "against_rules"
	NotFiled     Outcome = "not_filed"
	Unconfirmed  Outcome = "unconfirmed"
	Abandoned    Outcome = "abandoned"
	Suspended    Outcome = "suspended"
)

// Outcomes lists them all.
var Outcomes = []Outcome{Filed, AgainstRules, NotFiled, Unconfirmed, Abandoned, Suspended}

// Counts reports whether the candidate's choices go on to admission.
func (o Outcome) Counts() bool { return o == Filed || o == AgainstRules }

// Chinese is the outcome as tables show it.
func (o Outcome) Chinese() string { return chinese[o] }

var chinese = map[Outcome]string{
	Filed: "已填报", AgainstRules: "不符合现行规则", NotFiled: "未填报", Unconfirmed: "未确认", Abandoned: "已放弃", Suspended: "已暂停",
}

// Judge gives a candidate's outcome under the current rules.
func Judge(plan *filing.Plan, p *filing.Profile, f filing.Form) (Outcome, filing.Faults) {
	switch {
	case p.Suspended:
		return Suspended, nil
	case f.Revision == 0:
		return NotFiled, nil
	case f.State == filing.Abandoned:
		return Abandoned, nil
	case !f.Counts(plan.Batch):
		return Unconfirmed, nil
	}
	if faults := Faults(plan, p, f); len(faults) > 0 {
		return AgainstRules, faults
	}
	return Filed, nil
}

// Faults lists what the current rules hold against a saved form.
func Faults(plan *filing.Plan, p *filing.Profile, f filing.Form) filing.Faults {
	faults := plan.Check(p, f.Choices)
	if len(f.Choices) > 0 && !plan.Batch.OpenTo(p) {
		faults = append(faults, filing.Fault{Reason: filing.Reason(filing.ErrNotListed), Message: filing.ErrNotListed.Error()})
	}
	return faults
}

// Line is one candidate, in a sealed result or a jsonl export.
type Line struct {
	ExamNumber  string    `json:"exam_number"`
	Name        string    `json:"name"`
	Outcome     Outcome   `json:"outcome"`
	Provisional bool      `json:"provisional,omitempty"`
	Revision    uint32    `json:"revision"`
	SavedAt     time.Time `json:"saved_at,omitzero"`
	// Entry is the digest of the form's last entry, which its receipt also has.
	Entry  string        `json:"entry,omitempty"`
	Faults filing.Faults `json:"faults,omitempty"`
	// Choices is empty unless the outcome counts.
	Choices []filing.Choice `json:"choices"`
}
