package keys

import (
	"crypto/rand"
	"crypto/subtle"
	"encoding/base64"
	"encoding/binary"
	"time"

	"zhiyuan/internal/ledger"
)

// Token is what a signed-in candidate presents. Its MAC lets a node route, rate-limit
// and record a request even when the shard is away; only the ledger knows if the session still holds.
type Token struct {
	Candidate ledger.Candidate
	Session   ledger.Session
	Expires   time.Time
}

// A token is: key id 1 | candidate 8 | expiry 8 | session 16 | MAC 16.
const (
	tokenSigned = 1 + 8 + 8 + len(ledger.Session{})
	tokenSize   = tokenSigned + len(ledger.Digest{})
)

// NewToken makes the token of a new session.
func NewToken(c ledger.Candidate, expires time.Time) Token {
	t := Token{Candidate: c, Expires: expires}
	_, _ = rand.Read(t.Session[:]) // it never fails
	return t
}

// SignToken returns the token as text.
func (r *Ring) SignToken(t Token) string {
	id, _ := r.session.current()
	b := append(make([]byte, 0, tokenSize), id)
	b = binary.BigEndian.AppendUint64(b, uint64(t.Candidate))
	b = binary.BigEndian.AppendUint64(b, uint64(t.Expires.Unix()))
	b = append(b, t.Session[:]...)
	mac, _ := digest(r.session, id, b)
	return base64.RawURLEncoding.EncodeToString(append(b, mac[:]...))
}

// ParseToken returns false for any text that SignToken did not make.
func (r *Ring) ParseToken(text string) (Token, bool) {
	b, err := base64.RawURLEncoding.Strict().DecodeString(text)
	if err != nil || len(b) != tokenSize {
		return Token{}, false
	}
	mac, known := digest(r.session, b[0], b[:tokenSigned])
	if !known || subtle.ConstantTimeCompare(mac[:], b[tokenSigned:]) != 1 {
		return Token{}, false
	}
	return Token{
		Candidate: ledger.Candidate(binary.BigEndian.Uint64(b[1:])),
		Expires:   time.Unix(int64(binary.BigEndian.Uint64(b[9:])), 0),
		Session:   ledger.Session(b[17:]),
	}, true
}
