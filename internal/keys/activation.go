package keys

import (
	"crypto/hmac"
	"encoding/base32"
	"fmt"
	"strings"

	"golang.org/x/text/width"

	"zhiyuan/internal/ledger"
)

// Crockford's alphabet has no letters that look like digits. Twelve of its characters carry 60 bits.
var (
	codeAlphabet = base32.NewEncoding("0123456789ABCDEFGHJKMNPQRSTVWXYZ")
	codeSlips    = strings.NewReplacer("O", "0", "I", "1", "L", "1", "-", "", " ", "", "—", "", "–", "")
)

// ActivationCode returns the candidate's code of an issue, as XXXX-XXXX-XXXX.
// It is derived, so nothing stores it and a resumed import prints the same one.
func (r *Ring) ActivationCode(c ledger.Candidate, issue int) string {
	_, key := r.activation.current()
	code := activationCode(key, c, issue)
	return code[:4] + "-" + code[4:8] + "-" + code[8:]
}

// CheckActivationCode reports whether typed is that code, forgiving case, width and dashes.
func (r *Ring) CheckActivationCode(typed string, c ledger.Candidate, issue int) bool {
	typed = codeSlips.Replace(strings.ToUpper(width.Fold.String(strings.TrimSpace(typed))))
	for _, key := range r.activation.all {
		if hmac.Equal([]byte(typed), []byte(activationCode(key, c, issue))) {
			return true
		}
	}
	return false
}

func activationCode(key *mac, c ledger.Candidate, issue int) string {
	sum := key.sum(fmt.Appendf(nil, "%d/%d", c, issue))
	return codeAlphabet.EncodeToString(sum[:10])[:12]
}
