package filing

import (
	"slices"
	"time"
)

// Choice is one row of a form. A shape leaves out the fields that it lacks.
type Choice struct {
	College string   `json:"college"`
	Group   string   `json:"group,omitempty"`
	Majors  []string `json:"majors,omitempty"`
	// Adjust (服从调剂) is a pointer so that silence is never taken for a no.
	Adjust *bool `json:"adjust,omitempty"`
}

// Equal reports whether two choices ask for the same thing.
func (c Choice) Equal(d Choice) bool {
	return c.College == d.College && c.Group == d.Group && slices.Equal(c.Majors, d.Majors) &&
		(c.Adjust == nil) == (d.Adjust == nil) && c.adjusts() == d.adjusts()
}

func (c Choice) adjusts() bool { return c.Adjust != nil && *c.Adjust }

// State is where a form stands.
type State string

// The states.
const (
	Blank     State = ""
	Saved     State = "saved"
	Confirmed State = "confirmed"
	Abandoned State = "abandoned"
)

// Form is one revision of a candidate's choices in a batch. The zero Form is revision 0.
type Form struct {
	Revision uint32    `json:"revision"`
	State    State     `json:"state"`
	SavedAt  time.Time `json:"saved_at,omitzero"`
	// PlanVersion is the version of the plan that the choices were checked against.
	PlanVersion uint32   `json:"plan_version"`
	Unconfirms  int      `json:"unconfirms"`
	Choices     []Choice `json:"choices"`
}

// Counts reports whether the form's choices would go to admission if the batch closed now.
func (f Form) Counts(b *Batch) bool {
	return f.State == Confirmed || f.State == Saved && b.Counts == LastSaveCounts
}

// Request is a candidate's wish to change a form.
type Request struct {
	Act     Act
	Choices []Choice // for Save
	Arrival time.Time
}

// Apply returns the revision that follows f. Its error is a Denial or Faults.
func (f Form) Apply(r Request, plan *Plan, p *Profile) (Form, error) {
	b := plan.Batch
	if err := b.Admit(p, r.Act, r.Arrival); err != nil {
		return Form{}, err
	}
	next := f
	next.Revision++
	next.SavedAt = r.Arrival.In(China)

	switch {
	case r.Act == Unconfirm && f.State != Confirmed:
		return Form{}, ErrNotConfirmed
	case r.Act == Unconfirm && b.Unconfirms != nil && f.Unconfirms >= *b.Unconfirms:
		return Form{}, ErrNoUnconfirms
	case r.Act == Unconfirm:
		// No check: this is how a candidate gets to mend a form that a corrected plan made invalid.
		next.State = Saved
		next.Unconfirms++
		return next, nil
	case f.State == Confirmed:
		return Form{}, ErrLocked
	case r.Act == Confirm && f.State != Saved:
		return Form{}, ErrNotSaved
	case r.Act == Confirm:
		next.State = Confirmed
	case len(r.Choices) == 0:
		next.State, next.Choices = Abandoned, []Choice{}
	default:
		next.State, next.Choices = Saved, r.Choices
	}

	if faults := plan.Check(p, next.Choices); len(faults) > 0 {
		return Form{}, faults
	}
	next.PlanVersion = plan.Version
	return next, nil
}
