package broker_test

import (
	"bytes"
	"encoding/hex"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/seeded"
)

var (
	ring   = keys.Generate()
	fenced = broker.Marker{ID: "m1", Fence: &broker.Fence{Slots: []ledger.Slot{0, 1023}, Epoch: 4, Home: "a", Redis: "r:1", Broker: "b:1"}}
)

func encoded(t require.TestingT, m broker.Marker) []byte {
	message, err := broker.EncodeMarker(m, ring)
	require.NoError(t, err)
	return message
}

// Logs outlive releases: a change here needs a new format number.
func TestMessageFormat1(t *testing.T) {
	messages := broker.EncodeEntries([]broker.Flushed{{Epoch: 258, Entry: []byte{0xaa, 0xbb}}, {Epoch: 3, Entry: []byte{0xcc}}})
	require.Len(t, messages, 1)
	assert.Equal(t, "0165"+"0000000000000102"+"00000002"+"aabb"+"0000000000000003"+"00000001"+"cc", hex.EncodeToString(messages[0]))

	const text = `{"id":"m1","fence":{"slots":[0,1023],"epoch":4,"home":"a","redis":"r:1","broker":"b:1"}}`
	mac, _ := ring.EntryMAC(1, []byte("\x00\x00\x00\x00"+text))
	assert.Equal(t, "\x01m\x01"+string(mac[:])+text, string(encoded(t, fenced)))
}

func TestEntriesTravelInOrderInBoundedMessages(t *testing.T) {
	content := make([]byte, ledger.MaxContent)
	seeded.Check(t, func(t *rapid.T) {
		var sent, received []broker.Flushed
		for i, size := range rapid.SliceOfN(rapid.SampledFrom([]int{ledger.MaxContent, 100_000, 1, 0}), 0, 40).Draw(t, "sizes") {
			sent = append(sent, broker.Flushed{Epoch: int64(i), Entry: content[:size]})
		}
		for _, message := range broker.EncodeEntries(sent) {
			require.LessOrEqual(t, len(message), broker.MaxMessage)
			entries, marker, err := broker.Decode(message, ring)
			require.NoError(t, err)
			require.Zero(t, marker)
			received = append(received, entries...)
		}
		require.Equal(t, sent, received)
	})
}

func TestAChangedMarkerIsRefused(t *testing.T) {
	message := encoded(t, fenced)
	_, marker, err := broker.Decode(message, ring)
	require.NoError(t, err)
	assert.Equal(t, fenced, marker)

	for i := range message {
		changed := bytes.Clone(message)
		changed[i] ^= 1
		for _, b := range [][]byte{changed, message[:i]} {
			_, marker, err := broker.Decode(b, ring)
			require.Error(t, err, "%q", b)
			require.Zero(t, marker)
		}
	}
	_, _, err = broker.Decode(message, keys.Generate())
	assert.ErrorContains(t, err, "MAC")
}

// They are signed with one key, and a marker's bytes can be laid out as an entry's.
func TestAMarkerCannotPassForAnEntry(t *testing.T) {
	for _, m := range []broker.Marker{fenced, {ID: "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}} {
		message := encoded(t, m)
		signature, text := message[2:19], message[19:]
		_, err := ledger.Decode(bytes.Join([][]byte{{1}, signature, make([]byte, 4), text}, nil), ring)
		assert.ErrorIs(t, err, ledger.ErrDamaged)
	}
}

func FuzzDecode(f *testing.F) {
	entries := broker.EncodeEntries([]broker.Flushed{{Epoch: 1, Entry: []byte("entry")}})[0]
	for _, seed := range [][]byte{nil, {1}, {2, 'e'}, {1, 'x'}, {1, 'm', 1}, entries, entries[:9], entries[:16], encoded(f, fenced), []byte("\x01e12345678\xff\xff\xff\xff")} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		if entries, _, err := broker.Decode(message, ring); err == nil && len(entries) > 0 && len(message) <= broker.MaxMessage {
			assert.Equal(t, [][]byte{message}, broker.EncodeEntries(entries))
		}
	})
}
