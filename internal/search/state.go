package search

import (
	"strings"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/packed"
	"zhiyuan/internal/result"
)

// State is where a candidate stands in a batch, as far as staff may know.
type State string

// The states.
const (
	NotActivated State = "not_activated"
	// NothingToFile does not say why: suspended, not listed for the round, or short of its line.
	NothingToFile State = "nothing_to_file"
	NotSaved      State = "not_saved"
	Saved         State = "saved"
	Confirmed     State = "confirmed"
	Abandoned     State = "abandoned"
	// Attention is a saved form that a later correction has put against the rules.
	Attention State = "attention"
	// Unknown is never stored. It is shown while a candidate's documents cannot be read.
	Unknown State = "unknown"
)

// States lists those that can be searched for.
var States = []State{NotActivated, NothingToFile, NotSaved, Saved, Confirmed, Abandoned, Attention}

// Outstanding lists the states of those who still have something to do in a batch.
func Outstanding(b *filing.Batch) []State {
	if b.Counts == filing.ConfirmedCounts {
		return []State{NotActivated, NotSaved, Attention, Saved}
	}
	return []State{NotActivated, NotSaved, Attention}
}

// A listing's states are words: "batch:state" for each batch, and these.
const (
	listedWord = "listed"
	resetWord  = "reset"
)

func stateWord(batch string, s State) string { return batch + ":" + string(s) }

func stateIn(words, batch string) State {
	_, rest, found := strings.Cut(words, " "+batch+":")
	if !found {
		return Unknown
	}
	return State(rest[:strings.IndexByte(rest, ' ')])
}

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

// State judges a form.
func (s Subject) State(b *catalog.Batch, form ledger.Version) State {
	if form.Unsettled != nil {
		return Unknown
	}
	return s.judge(b, form.Entry, false)
}

// judge skips the rules for a form that is known to have passed them as they now are.
func (s Subject) judge(b *catalog.Batch, entry *ledger.Entry, passed bool) State {
	if s.Suspended {
		return NothingToFile
	}
	if entry == nil {
		switch short, _ := b.BelowLine(s.Profile); {
		case short == filing.BelowLine || !b.OpenTo(s.Profile):
			return NothingToFile
		case s.Active:
			return NotSaved
		}
		return NotActivated
	}
	if passed {
		var head struct {
			State State `json:"state"`
		}
		if packed.Unmarshal(entry.Content, &head) == nil {
			return head.State
		}
	}
	form, err := s.codec.Form(entry)
	if err != nil || len(result.Faults(b.Plan, s.Profile, form)) > 0 {
		return Attention
	}
	return State(form.State)
}

// resetWindow is how soon after a reset a change is flagged.
const resetWindow = 24 * time.Hour

func (s Subject) changedAfterReset(form *ledger.Entry) bool {
	return s.activatedAgainAfterAReset && form.Stamp > s.credential.Stamp && form.Stamp-s.credential.Stamp < resetWindow.Microseconds()
}
