package search

import (
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/result"
)

// Subject is a candidate's profile and credential, ready for judging their forms.
type Subject struct {
	*filing.Profile
	Active bool

	codec                     dossier.Codec
	profile, credential       *ledger.Entry
	activatedAgainAfterAReset bool
}

// Documents lists what ReadSubject needs, and then the batches' forms.
func Documents(batches ...*catalog.Batch) []ledger.Document {
	docs := []ledger.Document{ledger.Profile, ledger.Credential}
	for _, b := range batches {
		docs = append(docs, b.Form)
	}
	return docs
}

// ReadSubject decodes a view of Documents. Someone who is removed, or a rehearsal's shadow, is ledger.ErrNotFound.
func ReadSubject(codec dossier.Codec, view ledger.View) (s Subject, err error) {
	s = Subject{codec: codec, profile: view.Versions[0].Entry, credential: view.Versions[1].Entry}
	if s.Profile, err = codec.Profile(s.profile); err != nil {
		return s, err
	}
	if s.Shadow {
		return s, ledger.ErrNotFound
	}
	credential, err := codec.Credential(s.credential)
	s.Active = credential.Active(s.Profile)
	s.activatedAgainAfterAReset = credential.CodeIssue > 1 && s.credential.Revision > 1
	return s, err
}

// State judges a form, and says when it was saved if the sight allows that.
func (s Subject) State(b *catalog.Batch, form ledger.Version, sight Sight) (state State, savedAt time.Time) {
	if form.Unsettled != nil {
		return Unknown, savedAt
	}
	// A school is not told of faults, so none are looked for.
	if state = sight.of(s.judge(b, form.Entry, sight.school)); form.Entry != nil && (!sight.selective || state == Finished) {
		savedAt = form.Entry.Arrival
	}
	return state, savedAt
}

// judge skips the rules for a form that is known to have passed them as they now are.
func (s Subject) judge(b *catalog.Batch, entry *ledger.Entry, passed bool) (f fact) {
	switch {
	case s.Suspended:
		return fact{obstacle: suspended}
	case entry == nil:
		if f.did = NotActivated; s.Active {
			f.did = NotSaved
		}
		if short, _ := b.BelowLine(s.Profile); short == filing.BelowLine || !b.OpenTo(s.Profile) {
			f.obstacle = barred
		}
		return f
	case passed:
		return fact{did: deed(entry)}
	}
	if form, err := s.codec.Form(entry); err != nil || len(result.Faults(b.Plan, s.Profile, form)) > 0 {
		f.obstacle = faulty
	}
	f.did = deed(entry)
	return f
}

func deed(form *ledger.Entry) State { return State(dossier.Outline(form).State) }

// resetWindow is how soon after a reset a change is flagged.
const resetWindow = 24 * time.Hour

func (s Subject) changedAfterReset(form *ledger.Entry) bool {
	return s.activatedAgainAfterAReset && form.Stamp > s.credential.Stamp && form.Stamp-s.credential.Stamp < resetWindow.Microseconds()
}
