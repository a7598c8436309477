package broker

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"

	"zhiyuan/internal/ledger"
)

// A message, format 1, is a format byte, a kind byte, and then either entries
// (each: epoch 8 | length 4 | the signed entry) or a marker (key id 1 | MAC 16 | JSON).
const (
	format      = 1
	kindEntries = 'e'
	kindMarker  = 'm'

	entryPrefix  = 8 + 4
	markerPrefix = 1 + len(ledger.Digest{})

	// MaxMessage is a quarter of what a broker takes by default.
	MaxMessage = 1 << 20
)

// Flushed is a signed entry, and the epoch of its slot in which it was sent.
type Flushed struct {
	Epoch int64
	Entry []byte
}

// Marker is a message that holds no entries. With neither field it only shows that the broker takes messages.
type Marker struct {
	// ID, if set, is noted in SQL by the consumer, which tells the sender that all before it is stored.
	ID    string `json:"id,omitempty"`
	Fence *Fence `json:"fence,omitempty"`
}

// Fence voids whatever follows it in the topic for these slots from an older
// epoch. It names their new home in full, so that the map can be rebuilt from the topics.
type Fence struct {
	Slots  []ledger.Slot `json:"slots"`
	Epoch  int64         `json:"epoch"`
	Home   string        `json:"home"`
	Redis  string        `json:"redis"`
	Broker string        `json:"broker"`
}

// EncodeEntries packs entries, in order, into as few messages as will hold them.
func EncodeEntries(entries []Flushed) (messages [][]byte) {
	for len(entries) > 0 {
		n, size := 0, 2
		for ; n < len(entries) && (n == 0 || size+entryPrefix+len(entries[n].Entry) <= MaxMessage); n++ {
			size += entryPrefix + len(entries[n].Entry)
		}
		b := append(make([]byte, 0, size), format, kindEntries)
		for _, e := range entries[:n] {
			b = binary.BigEndian.AppendUint64(b, uint64(e.Epoch))
			b = binary.BigEndian.AppendUint32(b, uint32(len(e.Entry)))
			b = append(b, e.Entry...)
		}
		messages, entries = append(messages, b), entries[n:]
	}
	return messages
}

// EncodeMarker signs a marker, since a forged fence could void real saves.
func EncodeMarker(m Marker, s ledger.Signer) ([]byte, error) {
	text, err := json.Marshal(m)
	if err != nil {
		return nil, err
	}
	mac, _ := markerMAC(s, s.EntryKey(), text)
	return append(append([]byte{format, kindMarker, s.EntryKey()}, mac[:]...), text...), nil
}

// markerMAC starts with four zero bytes, where an entry has its revision, so that neither can pass for the other.
func markerMAC(s ledger.Signer, key uint8, text []byte) (ledger.Digest, bool) {
	return s.EntryMAC(key, append(make([]byte, 4, 4+len(text)), text...))
}

// Decode returns a message's entries, which are not yet verified, or its marker.
func Decode(b []byte, s ledger.Signer) (entries []Flushed, m Marker, err error) {
	switch {
	case len(b) < 2 || b[0] != format:
		err = fmt.Errorf("the message is not in format %d", format)
	case b[1] == kindEntries:
		entries, err = decodeEntries(b[2:])
	case b[1] == kindMarker:
		m, err = decodeMarker(b[2:], s)
	default:
		err = fmt.Errorf("the message is of the unknown kind %q", b[1])
	}
	return entries, m, err
}

var errCutShort = errors.New("the message is cut short")

func decodeEntries(b []byte) (entries []Flushed, err error) {
	for len(b) > 0 {
		if len(b) < entryPrefix {
			return entries, errCutShort
		}
		epoch, size := int64(binary.BigEndian.Uint64(b)), int64(binary.BigEndian.Uint32(b[8:]))
		if b = b[entryPrefix:]; size > int64(len(b)) {
			return entries, errCutShort
		}
		entries, b = append(entries, Flushed{epoch, b[:size]}), b[size:]
	}
	return entries, nil
}

func decodeMarker(b []byte, s ledger.Signer) (m Marker, err error) {
	if len(b) < markerPrefix {
		return m, errCutShort
	}
	if mac, known := markerMAC(s, b[0], b[markerPrefix:]); !known || mac != ledger.Digest(b[1:]) {
		return m, errors.New("the marker's MAC does not match")
	}
	err = json.Unmarshal(b[markerPrefix:], &m)
	return m, err
}
