// Package ledger defines how candidates' documents change: by signed entries,
// appended through one interface that the embedded and the sharded backing share.
package ledger

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Refusals: after one of these, the change was certainly not made.
var (
	// ErrStale means that the document or the profile is no longer what the change was made from.
	ErrStale = errors.New("the document has changed")
	// ErrSessionEnded means that the candidate has signed out, or in elsewhere.
	ErrSessionEnded = errors.New("the session has ended")
	// ErrSealed means that the form's batch takes no more changes.
	ErrSealed = errors.New("the batch is sealed")
)

var (
	// ErrNotFound means that no candidate has the ID number.
	ErrNotFound = errors.New("no such candidate")
	// ErrUnavailable means "try again". A change that met it may or may not have been made.
	ErrUnavailable = errors.New("storage is unavailable")
	// ErrStaged is the ErrUnavailable of a change that is known to have been staged:
	// it is either there at the next settled read, or never counts.
	ErrStaged = fmt.Errorf("%w: the change is staged", ErrUnavailable)
	// ErrDamaged means that stored bytes are not an entry that this site signed.
	ErrDamaged = errors.New("an entry is damaged")
)

// Session is the random id of a sign-in. The zero Session is none.
type Session [16]byte

// Version is a document as a read found it.
type Version struct {
	// Entry is the newest settled entry, or nil before the first.
	Entry *Entry
	// Unsettled is a later entry that could not be settled just now. While it is
	// set, neither may be shown as final.
	Unsettled *Entry
}

// View is one candidate's documents at one moment.
type View struct {
	Session Session
	// Versions are in the order in which the documents were asked for.
	Versions []Version
}

// Change is an entry, and the conditions under which it may be appended. It is
// always refused unless the entry follows the document's newest one.
type Change struct {
	Entry *Entry
	// Profile, unless zero, is the digest of the profile that the change was checked against.
	Profile Digest
	// Session, unless zero, must be the candidate's current one. A form needs it.
	Session Session
}

// Check refuses what no backing may append: a form's entry outside its candidate's session.
func (c Change) Check() error {
	if _, isForm := c.Entry.Document.Batch(); isForm && c.Session == (Session{}) {
		return ErrSessionEnded
	}
	return nil
}

// SignIn is a new session, and the digests of the documents that justified it.
type SignIn struct {
	Candidate           Candidate
	Session             Session
	Profile, Credential Digest
	// Attempt, if there is one, must not have become suspect.
	Attempt *Attempt
}

// Ledger keeps candidates' documents. It is safe for concurrent use.
type Ledger interface {
	Entrance

	// Now is the time by which the candidate's deadlines are judged.
	Now(c Candidate) time.Time

	// Publish makes pointers that the registry has reserved visible to Knock.
	Publish(ctx context.Context, pointers []Pointer) error

	// Read returns a candidate's session and documents, verified. An unknown
	// candidate has empty ones.
	Read(ctx context.Context, c Candidate, docs ...Document) (View, error)
	// ReadMany is Read for many candidates at once, with a result for each.
	ReadMany(ctx context.Context, cs []Candidate, docs ...Document) ([]View, []error)

	// Append makes a change durable. Nil is the acknowledgement.
	Append(ctx context.Context, c Change) error
	// AppendMany is Append for many changes at once, each with its own result.
	// An entry's arrival must be recent, so make entries a few thousand at a time.
	AppendMany(ctx context.Context, cs []Change) []error

	// StartSession replaces the candidate's session, or returns ErrStale.
	StartSession(ctx context.Context, s SignIn) error
	// EndSession ends the session if it is still the current one.
	EndSession(ctx context.Context, c Candidate, s Session) error

	// Seal refuses all further entries of a form, or with sealed false accepts them again.
	Seal(ctx context.Context, form Document, sealed bool) error
	// Sync returns once every change accepted so far is settled and in SQL.
	Sync(ctx context.Context) error

	// Ready returns nil if this node can serve.
	Ready(ctx context.Context) error
	// Close finishes the changes under way.
	Close() error
}
