package partition

import (
	"encoding/binary"
	"strconv"

	"zhiyuan/internal/ledger"
)

// A slot is one Redis hash. So one HMGET reads a candidate and checks that the
// slot is open, one RENAME opens it, and one UNLINK erases it.
const (
	// epochField is the highest epoch that has claimed or closed the slot here.
	epochField = "#epoch"
	// openField holds the epoch while the slot serves.
	openField = "#open"
	// wholeField is set from opening until erasing: the slot's data is complete, even once it is closed.
	wholeField = "#whole"

	// The other fields start with one of these, and go on as the comment says.
	documentField = "d" // candidate, document: the committed entry
	stagedField   = "s" // candidate, document: the staged entry
	sessionField  = "t" // candidate: the session
	pointerField  = "p" // lookup: the candidate
	sealField     = "x" // document: set while its batch is sealed
)

// keyspace names a site's keys.
type keyspace struct {
	slotPrefix string
	slots      [ledger.Slots]string
	// staged is a set of the candidate and document of every staged entry, so that none is forgotten.
	staged string
	// run is the run_id of the Redis process that the data belongs to.
	run, lease, loaded string
	// tallies and the counters belong to no slot, and expire.
	tallies, counterPrefix string
}

func newKeyspace(namespace string) *keyspace {
	k := &keyspace{
		slotPrefix: namespace + ":slot:", staged: namespace + ":staged",
		run: namespace + ":run", lease: namespace + ":lease", loaded: namespace + ":loaded",
		tallies: namespace + ":tallies", counterPrefix: namespace + ":count:",
	}
	for slot := range k.slots {
		k.slots[slot] = k.slotPrefix + strconv.Itoa(slot)
	}
	return k
}

const candidateSize = 8

func candidateName(c ledger.Candidate) string {
	var b [candidateSize]byte
	binary.BigEndian.PutUint64(b[:], uint64(c))
	return string(b[:])
}

func keyName(k ledger.Key) string { return candidateName(k.Candidate) + string(k.Document) }

// parseKey reverses keyName and candidateName. What is too short is the zero Key, which no entry has.
func parseKey(name string) ledger.Key {
	if len(name) < candidateSize {
		return ledger.Key{}
	}
	return ledger.Key{
		Candidate: ledger.Candidate(binary.BigEndian.Uint64([]byte(name[:candidateSize]))),
		Document:  ledger.Document(name[candidateSize:]),
	}
}

func pointerName(l ledger.Lookup) string { return pointerField + string(l[:]) }

// text returns a value of an HMGET, or "" for an absent field.
func text(value any) string {
	s, _ := value.(string)
	return s
}

func parseEpoch(value string) int64 {
	epoch, _ := strconv.ParseInt(value, 10, 64) // absent is 0
	return epoch
}
