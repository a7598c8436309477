package ledger

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// Slots is the number of slots that candidates are spread over. It can never change.
const Slots = 1024

// Slot is the unit that shards hold and hand over.
type Slot uint16

// AllSlots lists every slot.
func AllSlots() []Slot {
	all := make([]Slot, Slots)
	for i := range all {
		all[i] = Slot(i)
	}
	return all
}

// SlotOf routes a normalised ID number. The suffix is hashed because its raw digits are skewed.
func SlotOf(idNumber string) Slot {
	suffix := idNumber[max(0, len(idNumber)-8):]
	return Slot(crc32.ChecksumIEEE([]byte(suffix)) % Slots)
}

// Candidate is a permanent internal id. Its top bits are the home slot, so a
// slot's rows lie together in SQL and any holder of the id can route.
type Candidate int64

const slotShift = 53

// NewCandidate makes an id in the slot from the low bits of unique.
func NewCandidate(home Slot, unique uint64) Candidate {
	return Candidate(home)<<slotShift | Candidate(unique&(1<<slotShift-1))
}

// Slot returns the candidate's home slot.
func (c Candidate) Slot() Slot { return Slot(c>>slotShift) % Slots }

func (c Candidate) String() string { return strconv.FormatInt(int64(c), 10) }

// Candidates returns the lowest and highest id of the slot.
func (s Slot) Candidates() (first, last Candidate) {
	return NewCandidate(s, 0), NewCandidate(s, 1<<slotShift-1)
}

// Lookup stands for an ID number wherever one must be found: its slot, then a keyed hash.
type Lookup [16]byte

// NewLookup joins a slot and at least 14 bytes of hash.
func NewLookup(s Slot, hash []byte) (l Lookup) {
	binary.BigEndian.PutUint16(l[:], uint16(s))
	copy(l[2:], hash)
	return l
}

// Slot returns the ID number's slot, which after a correction is not the candidate's home.
func (l Lookup) Slot() Slot { return Slot(binary.BigEndian.Uint16(l[:])) }

// Pointer leads from an ID number to a candidate. It is a hint: their profile has the last word.
type Pointer struct {
	Lookup    Lookup
	Candidate Candidate
}

// Document names one of a candidate's versioned documents.
type Document string

// The documents that are not forms.
const (
	Profile    Document = "profile"
	Credential Document = "credential"
)

const formPrefix = "form/"

// Form names the form of a batch.
func Form(batch string) Document { return Document(formPrefix + batch) }

// Batch returns the batch code of a form.
func (d Document) Batch() (code string, isForm bool) { return strings.CutPrefix(string(d), formPrefix) }

// Printable returns a name that is safe to store and show, even if it came from damaged data.
func (d Document) Printable() string { return strings.Trim(fmt.Sprintf("%+.40q", string(d)), `"`) }

// Key names one document of one candidate.
type Key struct {
	Candidate Candidate
	Document  Document
}
