package filing

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// MaxNameLength is twice the longest name that household registers hold.
const MaxNameLength = 50

var (
	residentID = regexp.MustCompile(`^[0-9]{17}[0-9X]$`)
	otherID    = regexp.MustCompile(`^[0-9A-Z()]{5,30}$`)
	nameDots   = strings.NewReplacer("•", "·", "・", "·", "．", "·", "‧", "·", "･", "·")
)

// NormaliseID gives the one spelling of an ID number under which it is hashed,
// routed and salted. The candidate's page does the same; it can never change.
func NormaliseID(typed string) string {
	return strings.ToUpper(strings.Join(strings.Fields(norm.NFKC.String(typed)), ""))
}

// CheckID checks a normalised ID number against its document's type (证件类型),
// which is a resident's card when blank. Errors never repeat the number.
func CheckID(id, idType string) error {
	if !hasCheckDigit(idType) {
		if !otherID.MatchString(id) {
			return errors.New("a document number is 5 to 30 letters and digits")
		}
		return nil
	}
	if !residentID.MatchString(id) {
		return fmt.Errorf("a resident ID number is 17 digits and a digit or X, and this has %d characters; for another document, give its 证件类型",
			utf8.RuneCountInString(id))
	}
	if id[17] != CheckDigit(id[:17]) {
		return errors.New("the ID number's check digit does not match: a digit is mistyped")
	}
	if _, err := time.Parse("20060102", id[6:14]); err != nil {
		return errors.New("the ID number's date of birth does not exist")
	}
	return nil
}

func hasCheckDigit(idType string) bool {
	switch idType {
	case "", "身份证", "居民身份证", "中华人民共和国居民身份证":
		return true
	}
	return strings.HasSuffix(idType, "居民居住证")
}

// CheckDigit returns the GB 11643 check character for 17 digits.
func CheckDigit(digits string) byte {
	sum := 0
	for _, d := range []byte(digits) {
		sum = (sum + int(d-'0')) * 2 % 11
	}
	return "10X98765432"[sum]
}

// Mask hides all of an ID or phone number but its ends.
func Mask(number string) string {
	r := []rune(number)
	head, tail := min(3, len(r)/4), min(4, len(r)/3)
	return string(r[:head]) + strings.Repeat("*", len(r)-head-tail) + string(r[len(r)-tail:])
}

// NormaliseName trims a name and stores every kind of middle dot as "·". It
// applies no Unicode normalisation, which would replace some rare characters.
func NormaliseName(typed string) (string, error) {
	name := nameDots.Replace(strings.Join(strings.Fields(typed), " "))
	switch {
	case name == "":
		return "", errors.New("the name is missing")
	case utf8.RuneCountInString(name) > MaxNameLength:
		return "", fmt.Errorf("the name is longer than %d characters", MaxNameLength)
	case strings.ContainsRune(name, utf8.RuneError) || strings.ContainsAny(name, "?？"):
		return "", fmt.Errorf("the name %q has lost a character, probably a rare one: save the file as xlsx or UTF-8", name)
	case strings.ContainsFunc(name, unicode.IsControl):
		return "", fmt.Errorf("the name %q holds a control character", name)
	}
	return name, nil
}
