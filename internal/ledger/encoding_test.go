package ledger_test

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/seeded"
)

// signer has every key id, and each key is its id.
type signer struct{}

func (signer) EntryKey() uint8 { return 1 }

func (signer) EntryMAC(key uint8, data []byte) (ledger.Digest, bool) {
	mac := hmac.New(sha256.New, []byte{key})
	mac.Write(data)
	return ledger.Digest(mac.Sum(nil)), true
}

func example() ledger.Entry {
	previous := &ledger.Entry{Revision: 2, Stamp: 0x0600000000000010, Digest: ledger.Digest{0xaa, 15: 0xbb}}
	e := ledger.Next(ledger.Key{Candidate: ledger.NewCandidate(1023, 5), Document: ledger.Form("b")}, previous, ledger.Save,
		time.UnixMicro(0x0600000000000001), ledger.Origin{Address: netip.MustParseAddr("192.0.2.1"), Agent: "Mac"})
	e.PlanVersion, e.Gist, e.Content = 7, 0x102, []byte("{}")
	return e
}

func signed(t require.TestingT, e ledger.Entry) *ledger.Entry {
	entry, err := e.Sign(signer{})
	require.NoError(t, err)
	return entry
}

// Stored entries are in this format for good: a change needs a new format number.
func TestFormat1(t *testing.T) {
	const golden = "01 01 dc4b96c29c6b163965e9b92f3e75a102 00000003 0600000000000011 aa0000000000000000000000000000bb " +
		"7fe0000000000005 0600000000000001 00000007 00000102 06666f726d2f62 0473617665 04c0000201 034d6163 7b7d"
	assert.Equal(t, strings.ReplaceAll(golden, " ", ""), hex.EncodeToString(signed(t, example()).Bytes()))
}

func TestAnEntrySurvivesEncoding(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{0, 4, 16}).Draw(t, "address size")
		address, _ := netip.AddrFromSlice(rapid.SliceOfN(rapid.Byte(), size, size).Draw(t, "address"))
		e := ledger.Next(
			ledger.Key{Candidate: ledger.Candidate(rapid.Int64Min(0).Draw(t, "candidate")), Document: ledger.Form(rapid.StringN(0, 32, 32).Draw(t, "batch"))},
			nil, ledger.Confirm, time.Unix(0, rapid.Int64Min(0).Draw(t, "arrival")),
			ledger.Origin{Address: address, Agent: strings.Repeat(rapid.String().Draw(t, "agent"), 30)})
		e.PlanVersion, e.Gist = rapid.Uint32().Draw(t, "plan"), rapid.Uint32().Draw(t, "gist")
		e.Content = rapid.SliceOf(rapid.Byte()).Draw(t, "content")
		entry := signed(t, e)
		back, err := ledger.DecodeAt(e.Key, entry.Bytes(), signer{})
		require.NoError(t, err)
		require.Equal(t, entry, back)
		require.True(t, bytes.Equal(e.Content, back.Content) && strings.HasPrefix(e.Origin.Agent, back.Origin.Agent))
	})
}

func TestAnyChangeToAnEntryIsRefused(t *testing.T) {
	entry := signed(t, example())
	refused := func(b []byte) {
		_, err := ledger.Decode(b, signer{})
		require.ErrorIs(t, err, ledger.ErrDamaged, "%x", b)
	}
	for i := range entry.Bytes() {
		refused(entry.Bytes()[:i])
		for change := range byte(255) {
			b := bytes.Clone(entry.Bytes())
			b[i] += 1 + change
			refused(b)
		}
	}
	refused(append(bytes.Clone(entry.Bytes()), 0))

	for _, elsewhere := range []ledger.Key{{Candidate: entry.Candidate + 1, Document: entry.Document}, {Candidate: entry.Candidate, Document: ledger.Profile}} {
		_, err := ledger.DecodeAt(elsewhere, entry.Bytes(), signer{})
		assert.ErrorIs(t, err, ledger.ErrDamaged)
	}
}

func TestWhatCannotBeEncodedIsNotSigned(t *testing.T) {
	e := example()
	e.Content = make([]byte, ledger.MaxContent+1)
	_, err := e.Sign(signer{})
	assert.ErrorContains(t, err, "over the limit")
}

func TestIdsKeepTheirSlot(t *testing.T) {
	assert.EqualValues(t, 0x9ae0daaf%ledger.Slots, ledger.SlotOf("990000200912345678"), "the CRC-32 of 12345678")
	for slot := range ledger.Slot(ledger.Slots) {
		first, last := slot.Candidates()
		c := ledger.NewCandidate(slot, 1<<64-1)
		require.Equal(t, []ledger.Slot{slot, slot, slot}, []ledger.Slot{first.Slot(), c.Slot(), ledger.NewLookup(slot, []byte("any hash")).Slot()})
		require.True(t, 0 <= first && first < c && c == last)
	}
}
