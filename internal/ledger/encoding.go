package ledger

import (
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"strings"
	"time"
)

// An encoded entry, format 1, is big-endian:
//
//	format 1 | key id 1 | digest 16 | revision 4 | stamp 8 | previous 16 | candidate 8 |
//	arrival 8 | plan version 4 | gist 4 | document, action, address, agent (each a length byte and text) | content
//
// The head comes first, at fixed places, so that a store can compare entries without decoding them.
const (
	format = 1

	DigestOffset   = 2
	revisionOffset = DigestOffset + len(Digest{})
	stampOffset    = revisionOffset + 4
	// HeadSize is how many leading bytes DecodeHead needs.
	HeadSize        = stampOffset + 8
	candidateOffset = HeadSize + len(Digest{})
	arrivalOffset   = candidateOffset + 8
	planOffset      = arrivalOffset + 8
	gistOffset      = planOffset + 4
	fixedSize       = gistOffset + 4

	// MaxContent bounds a document; the filing rules keep real ones far below it.
	MaxContent = 128 << 10
	maxText    = 255
)

// Signer computes entries' MACs.
type Signer interface {
	// EntryKey returns the id of the key that new entries are signed with.
	EntryKey() uint8
	// EntryMAC returns the MAC of data under that key id, and false if there is no such key.
	EntryMAC(key uint8, data []byte) (Digest, bool)
}

// Sign encodes the entry and sets its digest, which covers every other field.
func (e Entry) Sign(s Signer) (*Entry, error) {
	if len(e.Content) > MaxContent {
		return nil, fmt.Errorf("%s of %d bytes is over the limit of %d", e.Document, len(e.Content), MaxContent)
	}
	e.Origin.Agent = strings.ToValidUTF8(e.Origin.Agent[:min(len(e.Origin.Agent), maxText)], "")
	address := e.Origin.Address.AsSlice()

	b := make([]byte, revisionOffset, fixedSize+4+len(e.Document)+len(e.Action)+len(address)+len(e.Origin.Agent)+len(e.Content))
	b[0], b[1] = format, s.EntryKey()
	b = binary.BigEndian.AppendUint32(b, e.Revision)
	b = binary.BigEndian.AppendUint64(b, uint64(e.Stamp))
	b = append(b, e.Previous[:]...)
	b = binary.BigEndian.AppendUint64(b, uint64(e.Candidate))
	b = binary.BigEndian.AppendUint64(b, uint64(e.Arrival.UnixMicro()))
	b = binary.BigEndian.AppendUint32(b, e.PlanVersion)
	b = binary.BigEndian.AppendUint32(b, e.Gist)
	for _, text := range []string{string(e.Document), string(e.Action), string(address), e.Origin.Agent} {
		b = append(append(b, byte(len(text))), text...)
	}
	b = append(b, e.Content...)

	e.Digest, _ = s.EntryMAC(b[1], b[revisionOffset:])
	copy(b[DigestOffset:], e.Digest[:])
	e.Content, e.encoded = b[len(b)-len(e.Content):], b
	return &e, nil
}

// Decode verifies and decodes an entry, which keeps b. Its error wraps ErrDamaged.
func Decode(b []byte, s Signer) (*Entry, error) {
	head, err := DecodeHead(b)
	if err != nil {
		return nil, err
	}
	// Whatever else is signed with the entry keys starts with a zero revision.
	if head.Revision == 0 {
		return nil, fmt.Errorf("%w: it has no revision", ErrDamaged)
	}
	mac, known := s.EntryMAC(b[1], b[revisionOffset:])
	if !known || subtle.ConstantTimeCompare(mac[:], head.Digest[:]) != 1 {
		return nil, fmt.Errorf("%w: its MAC does not match under key %d", ErrDamaged, b[1])
	}

	// The MAC shows that Sign wrote these bytes, so their lengths can be trusted.
	rest := b[fixedSize:]
	text := func() []byte {
		end := 1 + int(rest[0])
		field := rest[1:end]
		rest = rest[end:]
		return field
	}
	e := &Entry{
		Head:        head,
		Previous:    Digest(b[HeadSize:]),
		Arrival:     time.UnixMicro(int64(binary.BigEndian.Uint64(b[arrivalOffset:]))),
		PlanVersion: binary.BigEndian.Uint32(b[planOffset:]),
		Gist:        binary.BigEndian.Uint32(b[gistOffset:]),
		encoded:     b,
	}
	e.Candidate = Candidate(binary.BigEndian.Uint64(b[candidateOffset:]))
	e.Document, e.Action = Document(text()), Action(text())
	_ = e.Origin.Address.UnmarshalBinary(text())
	e.Origin.Agent = string(text())
	e.Content = rest
	return e, nil
}

// DecodeAt is Decode for bytes found under key. It also refuses a genuine entry
// that was copied there from elsewhere.
func DecodeAt(key Key, b []byte, s Signer) (*Entry, error) {
	e, err := Decode(b, s)
	if err == nil && e.Key != key {
		err = fmt.Errorf("%w: it belongs to another document", ErrDamaged)
	}
	if err != nil {
		return nil, fmt.Errorf("%s of candidate %d: %w", key.Document, key.Candidate, err)
	}
	return e, nil
}

// DecodeHead reads the start of an encoded entry, without verifying it.
func DecodeHead(b []byte) (Head, error) {
	if len(b) < HeadSize || b[0] != format {
		return Head{}, fmt.Errorf("%w: it is not in format %d", ErrDamaged, format)
	}
	return Head{
		Digest:   Digest(b[DigestOffset:]),
		Revision: binary.BigEndian.Uint32(b[revisionOffset:]),
		Stamp:    int64(binary.BigEndian.Uint64(b[stampOffset:])),
	}, nil
}
