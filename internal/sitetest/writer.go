package sitetest

import (
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// Form is the document of Batch.
var Form = ledger.Form(Batch().Code)

// Writer is a signed-in candidate who writes to the ledger directly, with any text as a form.
type Writer struct {
	*Site
	Person
	Session       ledger.Session
	ProfileDigest ledger.Digest
}

// SignIn starts a session, without asking for a password.
func (s *Site) SignIn(p Person) *Writer {
	s.t.Helper()
	view, err := s.Ledger.Read(s.t.Context(), p.ID, ledger.Profile, ledger.Credential)
	require.NoError(s.t, err)
	w := &Writer{s, p, keys.NewToken(p.ID, p.CodeExpires).Session, view.Versions[0].Entry.Digest}
	require.NoError(s.t, s.Ledger.StartSession(s.t.Context(), ledger.SignIn{
		Candidate: p.ID, Session: w.Session, Profile: w.ProfileDigest, Credential: view.Versions[1].Entry.HeadOrZero().Digest,
	}))
	return w
}

// Change makes, but does not append, the change that follows previous.
func (w *Writer) Change(previous *ledger.Entry, content string) ledger.Change {
	w.t.Helper()
	e := ledger.Next(ledger.Key{Candidate: w.ID, Document: Form}, previous, ledger.Save, w.Ledger.Now(w.ID), ledger.Origin{})
	e.Content = []byte(content)
	signed, err := e.Sign(w.Keys)
	require.NoError(w.t, err)
	return ledger.Change{Entry: signed, Profile: w.ProfileDigest, Session: w.Session}
}

// Save appends the form's next revision.
func (w *Writer) Save(content string) *ledger.Entry {
	w.t.Helper()
	change := w.Change(w.Read().Entry, content)
	require.NoError(w.t, w.Ledger.Append(w.t.Context(), change))
	return change.Entry
}

// Read returns the form as the ledger has it.
func (w *Writer) Read() ledger.Version {
	w.t.Helper()
	view, err := w.Ledger.Read(w.t.Context(), w.ID, Form)
	require.NoError(w.t, err)
	return view.Versions[0]
}

// Stored returns the form as SQL has it.
func (w *Writer) Stored() records.Stored {
	w.t.Helper()
	all, err := w.DB.Newest(w.t.Context(), w.ID.Slot(), Form)
	require.NoError(w.t, err)
	for _, s := range all {
		if s.Candidate == w.ID {
			return s
		}
	}
	return records.Stored{}
}
