package keys

import (
	"encoding/hex"

	"zhiyuan/internal/ledger"
)

// LockerKey returns, in hex, the 32 bytes with which a candidate's page encrypts
// what it keeps in the browser, and then 8 that label it. It never changes, so
// that unsaved edits outlive a session and a password.
func (r *Ring) LockerKey(c ledger.Candidate) string {
	id := c.String()
	key, label := r.lookup.sum([]byte("locker:"+id)), r.lookup.sum([]byte("locker label:"+id))
	return hex.EncodeToString(append(key[:], label[:8]...))
}
