package ledger

import (
	"encoding/hex"
	"net/netip"
	"time"
)

// Action is why an entry was made.
type Action string

// The actions. The first three are a form's, and equal the acts of the filing rules.
const (
	Save      Action = "save"
	Confirm   Action = "confirm"
	Unconfirm Action = "unconfirm"

	Activate       Action = "activate"
	ChangePassword Action = "password"
	ResetPassword  Action = "reset" // with a code from the phone on file

	Register Action = "register" // a new profile, with its first activation code
	Correct  Action = "correct"
	Reissue  Action = "reissue" // a new activation code, with or without other corrections
	Remove   Action = "remove"  // an entry too, so that no replay brings the candidate back
)

// EndsSession reports whether an entry with this action signs its candidate out.
func (a Action) EndsSession() bool {
	return a == Activate || a == ChangePassword || a == ResetPassword || a == Reissue || a == Remove
}

// Origin says where a change came from.
type Origin struct {
	Address netip.Addr
	// Agent is a candidate's device, or the name of the operator or member of staff.
	Agent string
}

// Digest identifies an entry. It is the entry's MAC, so only a holder of the keys can make one.
type Digest [16]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// Head is what stores compare of an entry. The zero Head precedes a document's first entry.
type Head struct {
	Revision uint32
	// Stamp is in microseconds, and rises with every revision even if clocks do not.
	Stamp  int64
	Digest Digest
}

// Entry is one change to a document, and holds the document's whole new state.
// It is immutable once signed.
type Entry struct {
	Key
	Head
	Previous    Digest
	Action      Action
	Arrival     time.Time
	Origin      Origin
	PlanVersion uint32
	// Gist is what most readers need of the content, so that they need not unpack it.
	Gist    uint32
	Content []byte

	encoded []byte
}

// Next begins the entry that follows previous, which is nil for a document's first.
func Next(key Key, previous *Entry, action Action, arrival time.Time, origin Origin) Entry {
	base := previous.HeadOrZero()
	return Entry{
		Key:      key,
		Revision: base.Revision + 1,
		Stamp:    max(arrival.UnixMicro(), base.Stamp+1),
		Previous: base.Digest,
		Action:   action,
		Arrival:  time.UnixMicro(arrival.UnixMicro()),
		Origin:   origin,
	}
}

// HeadOrZero returns the entry's head, or the zero Head for nil.
func (e *Entry) HeadOrZero() Head {
	if e == nil {
		return Head{}
	}
	return e.Head
}

// Bytes returns the signed encoding, which every store keeps unchanged.
func (e *Entry) Bytes() []byte { return e.encoded }
