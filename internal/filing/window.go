package filing

import "time"

// Act is something that a candidate does to a form.
type Act string

// The acts. Saving an empty form abandons the batch.
const (
	Save      Act = "save"
	Confirm   Act = "confirm"
	Unconfirm Act = "unconfirm"
)

// Denial says why a candidate may not act on a form at all. Its value is a stable code.
type Denial string

// The denials.
const (
	ErrNotOpenYet   Denial = "window_not_open"
	ErrWindowClosed Denial = "window_closed"
	ErrSuspended    Denial = "suspended"
	ErrNotListed    Denial = "not_listed"
	ErrLocked       Denial = "form_locked"
	ErrNotSaved     Denial = "nothing_to_confirm"
	ErrNotConfirmed Denial = "not_confirmed"
	ErrNoUnconfirms Denial = "no_unconfirms_left"
)

var denials = map[Denial]string{
	ErrNotOpenYet:   "the batch has not opened yet",
	ErrWindowClosed: "the batch has closed",
	ErrSuspended:    "this candidate is suspended from filing",
	ErrNotListed:    "this round is open only to listed candidates",
	ErrLocked:       "the form is confirmed; unconfirm it first",
	ErrNotSaved:     "there are no saved choices to confirm",
	ErrNotConfirmed: "the form is not confirmed",
	ErrNoUnconfirms: "the form may not be unconfirmed again",
}

func (d Denial) Error() string { return denials[d] }

// Window is the time in which an act is accepted: from Opens, up to but not including Closes.
type Window struct {
	Opens, Closes time.Time
}

// Window works out when the candidate may do act. Extensions only ever lengthen it.
func (b *Batch) Window(p *Profile, act Act) Window {
	closes := b.Closes
	extend := func(until time.Time) {
		if until.After(closes) {
			closes = until
		}
	}
	for _, e := range b.Extensions {
		if e.District == "" || e.District == p.District {
			extend(e.Until)
		}
	}
	extend(p.Extensions[b.Code])
	if act == Confirm {
		closes = closes.Add(b.ConfirmExtra)
	}
	if p.Shadow {
		// A rehearsal comes before the batch opens.
		return Window{Closes: closes}
	}
	return Window{Opens: b.Opens, Closes: closes}
}

// Admit returns a Denial unless the candidate may do act in a request that arrived at the given time.
func (b *Batch) Admit(p *Profile, act Act, arrival time.Time) error {
	switch w := b.Window(p, act); {
	case p.Suspended:
		return ErrSuspended
	case !b.OpenTo(p):
		return ErrNotListed
	case arrival.Before(w.Opens):
		return ErrNotOpenYet
	case !arrival.Before(w.Closes):
		return ErrWindowClosed
	}
	return nil
}
