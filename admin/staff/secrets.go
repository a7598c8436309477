package staff

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/binary"
	"fmt"
	"strings"
	"time"

	"github.com/pquerna/otp/hotp"
	"golang.org/x/text/width"

	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// binding is in every secret of an account, so that a role or a scope that
// is changed by hand in the database leaves an account that nobody can use.
func binding(s *records.Staff) []byte {
	return fmt.Appendf(nil, "staff %q %q %q", s.Login, s.Role, s.Place)
}

// holder stands for the account where the keys expect a candidate. No candidate's id is negative.
func holder(s *records.Staff) ledger.Candidate {
	sum := sha256.Sum256(binding(s))
	return ledger.Candidate(binary.BigEndian.Uint64(sum[:]) | 1<<63)
}

// sessionKey keeps a session's secret from ever verifying as a password, or the reverse.
func sessionKey(secret string) keys.PasswordKey {
	return sha256.Sum256([]byte("staff session " + secret))
}

// Salt is what a member of staff's password is stretched with, where a candidate's has their ID number.
func Salt(login string) string { return "STAFF:" + strings.ToUpper(login) }

const totpPeriod = 30

// useCode accepts a TOTP code of this period or a neighbour, once.
func (d Directory) useCode(s *records.Staff, typed string, now time.Time) bool {
	secret, err := d.Site.Keys.Decrypt(s.TOTP, binding(s))
	if err != nil {
		return false
	}
	typed = strings.Join(strings.Fields(width.Fold.String(typed)), "")
	for step := max(now.Unix()/totpPeriod-1, s.TOTPStep+1); step <= now.Unix()/totpPeriod+1; step++ {
		if code, err := hotp.GenerateCode(string(secret), uint64(step)); err == nil && subtle.ConstantTimeCompare([]byte(code), []byte(typed)) == 1 {
			s.TOTPStep = step
			return true
		}
	}
	return false
}
