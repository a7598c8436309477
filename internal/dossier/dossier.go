// Package dossier turns a candidate's documents into ledger entries and back.
//
// A profile is JSON, encrypted whole. A credential is JSON. A form is
// gzip-compressed JSON, in just the form in which the API returns it.
package dossier

import (
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"github.com/bytedance/sonic"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/packed"
)

// Codec encodes and decodes with a site's keys.
type Codec struct{ Keys *keys.Ring }

// Step is what every new entry needs, apart from the document's content.
type Step struct {
	Candidate ledger.Candidate
	// Previous is the document's newest entry, or nil.
	Previous *ledger.Entry
	Action   ledger.Action
	Arrival  time.Time
	Origin   ledger.Origin
}

func (s Step) entry(doc ledger.Document, content []byte) ledger.Entry {
	e := ledger.Next(ledger.Key{Candidate: s.Candidate, Document: doc}, s.Previous, s.Action, s.Arrival, s.Origin)
	e.Content = content
	return e
}

func owner(c ledger.Candidate) []byte { return binary.BigEndian.AppendUint64(nil, uint64(c)) }

// ProfileEntry makes the entry that sets a profile. A removal, too, holds the profile as it was.
func (c Codec) ProfileEntry(s Step, p *filing.Profile) (*ledger.Entry, error) {
	plain, err := sonic.Marshal(p)
	if err != nil {
		return nil, err
	}
	return s.entry(ledger.Profile, c.Keys.Encrypt(plain, owner(s.Candidate))).Sign(c.Keys)
}

// Profile returns ledger.ErrNotFound for a candidate who was never registered, or was removed.
func (c Codec) Profile(e *ledger.Entry) (*filing.Profile, error) {
	if e == nil || e.Action == ledger.Remove {
		return nil, ledger.ErrNotFound
	}
	return c.ProfileIn(e)
}

// ProfileIn returns the profile that an entry holds, even a removal.
func (c Codec) ProfileIn(e *ledger.Entry) (*filing.Profile, error) {
	var p filing.Profile
	plain, err := c.Keys.Decrypt(e.Content, owner(e.Candidate))
	if err != nil {
		return nil, fmt.Errorf("the profile of candidate %d: %w", e.Candidate, err)
	}
	// The decoder's error would quote personal data.
	if sonic.Unmarshal(plain, &p) != nil {
		return nil, fmt.Errorf("the profile of candidate %d: %w: it is not JSON", e.Candidate, ledger.ErrDamaged)
	}
	return &p, nil
}

// Credential is a candidate's password. The zero Credential is none.
type Credential struct {
	// CodeIssue is the issue of the activation code that it goes back to.
	CodeIssue int    `json:"code_issue"`
	Verifier  []byte `json:"verifier"`
}

// Active reports whether the password still holds: no newer activation code has been issued.
func (c Credential) Active(p *filing.Profile) bool {
	return c.Verifier != nil && c.CodeIssue == p.CodeIssue
}

// CredentialEntry makes the entry that sets a password, under the profile's current activation code.
func (c Codec) CredentialEntry(s Step, p *filing.Profile, key keys.PasswordKey) (*ledger.Entry, error) {
	content, err := sonic.Marshal(Credential{p.CodeIssue, c.Keys.Verifier(s.Candidate, key)})
	if err != nil {
		return nil, err
	}
	return s.entry(ledger.Credential, content).Sign(c.Keys)
}

// Credential returns the zero Credential for a nil entry.
func (c Codec) Credential(e *ledger.Entry) (cred Credential, err error) {
	if e != nil {
		err = sonic.Unmarshal(e.Content, &cred)
	}
	return cred, err
}

// FormEntry makes the entry that sets a form.
func (c Codec) FormEntry(s Step, doc ledger.Document, f filing.Form) (*ledger.Entry, error) {
	content, err := packed.Marshal(&f)
	if err != nil {
		return nil, err
	}
	e := s.entry(doc, content)
	e.PlanVersion, e.Gist = f.PlanVersion, uint32(f.Unconfirms)<<8|uint32(slices.Index(states, f.State))
	return e.Sign(c.Keys)
}

// states are numbered by their place here, in the low byte of a form's gist. The rest counts the unconfirms.
var states = []filing.State{filing.Blank, filing.Saved, filing.Confirmed, filing.Abandoned}

// Outline is Form without the choices, and costs nothing.
func Outline(e *ledger.Entry) filing.Form {
	if e == nil {
		return filing.Form{}
	}
	return filing.Form{
		Revision: e.Revision, State: states[int(e.Gist&0xff)%len(states)], SavedAt: e.Arrival.In(filing.China),
		PlanVersion: e.PlanVersion, Unconfirms: int(e.Gist >> 8),
	}
}

// Form returns revision 0, with no choices, for a nil entry.
func (c Codec) Form(e *ledger.Entry) (filing.Form, error) {
	f := filing.Form{Choices: []filing.Choice{}}
	if e == nil {
		return f, nil
	}
	err := packed.Unmarshal(e.Content, &f)
	return f, err
}
