package keys

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"slices"
	"time"

	"zhiyuan/internal/ledger"
)

// Challenge is a question that only the site can answer: a captcha, or a code sent to a phone.
// Its ID is public and signed, and its answer is derived, so no store ever holds one.
type Challenge struct {
	ID     string
	Issued time.Time
	key    *mac
}

// An ID is: key id 1 | issue time 8 | nonce 8 | MAC 16.
const challengeSigned = 1 + 8 + 8

func challengeMAC(key *mac, signed []byte, about string) []byte {
	sum := key.sum(slices.Concat([]byte("challenge:"), signed, []byte(about)))
	return sum[:len(ledger.Digest{})]
}

// NewChallenge makes a challenge that opens only for the same about.
func (r *Ring) NewChallenge(about string, now time.Time) Challenge {
	id, key := r.session.current()
	b := binary.BigEndian.AppendUint64([]byte{id}, uint64(now.UnixMilli()))
	b = append(b, make([]byte, challengeSigned-len(b))...)
	_, _ = rand.Read(b[9:]) // it never fails
	return Challenge{base64.RawURLEncoding.EncodeToString(append(b, challengeMAC(key, b, about)...)), now, key}
}

// OpenChallenge returns false for any ID that NewChallenge did not make.
func (r *Ring) OpenChallenge(id, about string) (Challenge, bool) {
	b, err := base64.RawURLEncoding.DecodeString(id)
	// A second spelling of an ID would be a second use.
	if err != nil || len(b) <= challengeSigned || base64.RawURLEncoding.EncodeToString(b) != id {
		return Challenge{}, false
	}
	key, known := r.session.byID(b[0])
	if !known || subtle.ConstantTimeCompare(challengeMAC(key, b[:challengeSigned], about), b[challengeSigned:]) != 1 {
		return Challenge{}, false
	}
	return Challenge{id, time.UnixMilli(int64(binary.BigEndian.Uint64(b[1:]))), key}, true
}

// Answer returns up to 12 digits. They change with state, so an answer lapses with what it was given for.
func (c Challenge) Answer(digits int, state string) string {
	sum := c.key.sum([]byte("answer:" + c.ID + ":" + state))
	all := fmt.Sprintf("%020d", binary.BigEndian.Uint64(sum[:]))
	return all[len(all)-digits:]
}
