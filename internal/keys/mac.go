package keys

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"hash"
	"sync"

	"zhiyuan/internal/ledger"
)

// mac is HMAC-SHA-256 under one key. States are pooled, as keying costs more than a short message.
type mac struct{ pool sync.Pool }

type macState struct {
	hash.Hash
	out [sha256.Size]byte
}

func newMAC(secret []byte) *mac {
	return &mac{pool: sync.Pool{New: func() any { return &macState{Hash: hmac.New(sha256.New, secret)} }}}
}

func (m *mac) sum(data []byte) [sha256.Size]byte {
	s, _ := m.pool.Get().(*macState)
	defer m.pool.Put(s)
	s.Reset()
	s.Write(data)
	return [sha256.Size]byte(s.Sum(s.out[:0]))
}

func digest(list keyList[*mac], id uint8, data []byte) (ledger.Digest, bool) {
	key, ok := list.byID(id)
	if !ok {
		return ledger.Digest{}, false
	}
	sum := key.sum(data)
	return ledger.Digest(sum[:]), true
}

// EntryKey implements ledger.Signer.
func (r *Ring) EntryKey() uint8 { return r.entry.inUse }

// EntryKeys returns the highest id of an entry key that this ring can verify.
func (r *Ring) EntryKeys() int { return len(r.entry.all) }

// EntryMAC implements ledger.Signer.
func (r *Ring) EntryMAC(key uint8, data []byte) (ledger.Digest, bool) {
	return digest(r.entry, key, data)
}

// AuditKey returns the id of the key that new audit and gap records are signed with.
func (r *Ring) AuditKey() uint8 { return r.audit.inUse }

// AuditMAC returns the MAC of an audit or gap record, and false if there is no such key.
func (r *Ring) AuditMAC(key uint8, data []byte) (ledger.Digest, bool) {
	return digest(r.audit, key, data)
}

// Lookup returns what stands for a normalised ID number in every store.
func (r *Ring) Lookup(idNumber string) ledger.Lookup {
	sum := r.lookup.sum([]byte("id:" + idNumber))
	return ledger.NewLookup(ledger.SlotOf(idNumber), sum[:])
}

// Candidate returns the id for a new candidate. It is derived, not counted, so
// that a restored database cannot hand the same id to someone else.
func (r *Ring) Candidate(examNumber, idNumber string) ledger.Candidate {
	sum := r.lookup.sum([]byte("exam:" + examNumber))
	return ledger.NewCandidate(ledger.SlotOf(idNumber), binary.BigEndian.Uint64(sum[:]))
}

// Fingerprint tells one site's keys from another's, and reveals nothing of them.
func (r *Ring) Fingerprint() string {
	sum := r.lookup.sum([]byte("fingerprint"))
	return hex.EncodeToString(sum[:8])
}
