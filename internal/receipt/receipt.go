// Package receipt signs and checks the proof of what a candidate filed.
// Checking needs the site's public key and nothing else.
//
// A receipt is text. Its first line, the code, is short enough for a QR code:
//
//	zy1.STATEMENT.SIGNATURE
//
// Both parts are unpadded base64url. The statement is JSON, and the signature
// is Ed25519 over all that precedes the second dot. Each further line is one
// choice, and the statement holds the SHA-256 of those lines.
package receipt

import (
	"crypto/ed25519"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"zhiyuan/internal/filing"
)

const format = "zy1"

// MaxSize is several times the receipt of the largest form that the rules allow.
const MaxSize = 256 << 10

// Strict, or the spare bits of a part's last character could change unnoticed.
var encoding = base64.RawURLEncoding.Strict()

var codePattern = regexp.MustCompile(`^(?:https?://\S+/verify#)?((zy\d+)\.([\w-]+))\.([\w-]+)$`)

// Statement is what the site vouches for.
type Statement struct {
	Key        uint8        `json:"key"`
	Site       string       `json:"site"`
	ExamNumber string       `json:"exam_number"`
	Name       string       `json:"name"`
	Batch      string       `json:"batch"`
	BatchName  string       `json:"batch_name"`
	Practice   bool         `json:"practice,omitempty"`
	Revision   uint32       `json:"revision"`
	State      filing.State `json:"state"`
	SavedAt    time.Time    `json:"saved_at"`
	// PlanVersion is the version of the plan that gives the choices' codes their meaning.
	PlanVersion uint32 `json:"plan_version"`
	// Entry is the digest of the ledger's entry, in hex.
	Entry string `json:"entry"`
	// Count and Digest cover the choices. Sign fills them in.
	Count  int    `json:"count"`
	Digest string `json:"digest"`
}

// Receipt is a statement and the choices that it covers.
type Receipt struct {
	Statement Statement `json:"statement"`
	// Choices is nil when the code was checked alone.
	Choices []filing.Choice `json:"choices,omitzero"`
}

// Invalid says why a text is no proof. Its value is a stable code.
type Invalid string

// The ways in which a receipt fails.
const (
	ErrMalformed Invalid = "receipt_malformed"
	ErrFormat    Invalid = "receipt_format"
	ErrSignature Invalid = "receipt_signature"
	ErrChoices   Invalid = "receipt_choices"
)

func (i Invalid) Error() string {
	return map[Invalid]string{
		ErrMalformed: "this is not a receipt, or not a whole one",
		ErrFormat:    "the receipt is in a format that this release does not know",
		ErrSignature: "the signature does not match: the receipt was altered, or is from another site",
		ErrChoices:   "the listed choices are not the ones that were signed",
	}[i]
}

// Sign returns the text of the receipt, and completes its statement.
func (r *Receipt) Sign(id uint8, key ed25519.PrivateKey) (string, error) {
	var list strings.Builder
	lines := json.NewEncoder(&list)
	for _, choice := range r.Choices {
		if err := lines.Encode(choice); err != nil {
			return "", err
		}
	}
	r.Statement.Key, r.Statement.Count, r.Statement.Digest = id, len(r.Choices), digest(list.String())
	statement, err := json.Marshal(r.Statement)
	if err != nil {
		return "", err
	}
	signed := format + "." + encoding.EncodeToString(statement)
	return signed + "." + encoding.EncodeToString(ed25519.Sign(key, []byte(signed))) + "\n" + list.String(), nil
}

// Verify checks a whole receipt, its code alone, or the address in its QR code. Its error is an Invalid.
func Verify(text string, keys []ed25519.PublicKey) (Receipt, error) {
	if len(text) > MaxSize {
		return Receipt{}, ErrMalformed
	}
	// Mail and editors add these, and they change no meaning.
	text = strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n"))
	code, list, _ := strings.Cut(text, "\n")
	statement, err := verifyCode(code, keys)
	if err != nil || list == "" {
		return Receipt{Statement: statement}, err
	}
	var choices []filing.Choice
	if digest(list+"\n") != statement.Digest ||
		json.Unmarshal([]byte("["+strings.ReplaceAll(list, "\n", ",")+"]"), &choices) != nil {
		return Receipt{}, ErrChoices
	}
	return Receipt{statement, choices}, nil
}

// IsCode reports whether text has the look of a receipt's code, or of the address in its QR code.
func IsCode(text string) bool { return codePattern.MatchString(text) }

func verifyCode(code string, keys []ed25519.PublicKey) (s Statement, err error) {
	parts := codePattern.FindStringSubmatch(code)
	if parts == nil {
		return s, ErrMalformed
	}
	signed, version, statement := parts[1], parts[2], parts[3]
	if version != format {
		return s, ErrFormat
	}
	signature, err := encoding.DecodeString(parts[4])
	signedBy := func(key ed25519.PublicKey) bool { return ed25519.Verify(key, []byte(signed), signature) }
	if err != nil || !slices.ContainsFunc(keys, signedBy) {
		return s, ErrSignature
	}
	plain, err := encoding.DecodeString(statement)
	if err != nil || json.Unmarshal(plain, &s) != nil {
		return Statement{}, ErrMalformed
	}
	return s, nil
}

func digest(list string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(list))) }
