package keys

import (
	"crypto/hmac"
	"encoding/binary"
	"encoding/hex"
	"errors"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"zhiyuan/internal/ledger"
)

// Stretch holds the Argon2id parameters with which browsers turn a password into a key.
type Stretch struct {
	MemoryKiB   uint32 `json:"memory_kib"`
	Iterations  uint32 `json:"iterations"`
	Parallelism uint8  `json:"parallelism"`
}

// defaultStretch is OWASP's recommendation, which an old phone can still afford.
var defaultStretch = Stretch{MemoryKiB: 19 * 1024, Iterations: 2, Parallelism: 1}

// PasswordKey is a stretched password. It is as secret as the password.
type PasswordKey [32]byte

// MarshalText gives the key as the API takes it.
func (k PasswordKey) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, k[:]), nil }

// UnmarshalText reads 64 hex digits.
func (k *PasswordKey) UnmarshalText(text []byte) error {
	raw, err := hex.DecodeString(string(text))
	if err != nil || len(raw) != len(k) {
		return errors.New("a key is 64 hex digits")
	}
	*k = PasswordKey(raw)
	return nil
}

// Stretch returns the site's public salt and parameters.
func (r *Ring) Stretch() (salt string, s Stretch) { return r.file.Salt, r.file.Stretch }

// StretchPassword does what the candidate's page does. The server never needs it to serve.
func (r *Ring) StretchPassword(password, idNumber string) PasswordKey {
	salt, s := r.Stretch()
	return PasswordKey(argon2.IDKey(norm.NFKC.Bytes([]byte(password)), []byte(salt+":"+idNumber),
		s.Iterations, s.MemoryKiB, s.Parallelism, uint32(len(PasswordKey{}))))
}

// Verifier returns what is stored for a password: a key id, and a MAC that is
// of no use to someone who has the database but not the key file.
func (r *Ring) Verifier(c ledger.Candidate, k PasswordKey) []byte {
	id, key := r.credential.current()
	return verifier(id, key, c, k)
}

// Verify reports whether stored is a Verifier of k.
func (r *Ring) Verify(stored []byte, c ledger.Candidate, k PasswordKey) bool {
	if len(stored) == 0 {
		return false
	}
	key, ok := r.credential.byID(stored[0])
	return ok && hmac.Equal(stored, verifier(stored[0], key, c, k))
}

func verifier(id uint8, key *mac, c ledger.Candidate, k PasswordKey) []byte {
	sum := key.sum(binary.BigEndian.AppendUint64(k[:], uint64(c)))
	return append([]byte{id}, sum[:]...)
}
