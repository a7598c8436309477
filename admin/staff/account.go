// Package staff keeps the accounts of teachers, officers and auditors, and says how far each one's sight goes.
package staff

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
)

// Role says what a member of staff may do.
type Role string

// The roles.
const (
	Class    Role = "class"
	School   Role = "school"
	District Role = "district"
	Province Role = "province"
	Auditor  Role = "auditor"
)

// Roles lists them all.
var Roles = []Role{Province, District, School, Class, Auditor}

// depths says how many names the scope of each role has.
var depths = map[Role]int{Province: 0, Auditor: 0, District: 1, School: 2, Class: 3}

// Account is a member of staff.
type Account struct {
	Login string       `json:"login"`
	Name  string       `json:"name"`
	Role  Role         `json:"role"`
	Scope search.Place `json:"scope"`
}

// ErrOutOfScope means that a place or an account is not this member of staff's to see or change.
var ErrOutOfScope = errors.New("that is outside your scope")

// Narrow is the one place where scope is enforced. It returns the part of a place that
// the account may see: all of it, or the account's own scope if the place is wider.
func (a Account) Narrow(p search.Place) (search.Place, error) {
	switch {
	case a.Scope.Holds(p):
		return p, nil
	case p.Holds(a.Scope):
		return a.Scope, nil
	}
	return nil, ErrOutOfScope
}

// Sees reports whether all of a place is in the account's scope.
func (a Account) Sees(p search.Place) bool {
	seen, err := a.Narrow(p)
	return err == nil && slices.Equal(seen, p)
}

// Invites lists the roles that an account can give.
func (a Account) Invites() []Role {
	return map[Role][]Role{Province: Roles, District: {School, Class}, School: {Class}}[a.Role]
}

// Oversees reports whether an account may reset or disable another. Only the command
// line is above the province and the auditors, so that none of them can become another.
func (a Account) Oversees(other Account) bool {
	return slices.Contains(a.Invites(), other.Role) && len(other.Scope) > len(a.Scope) && a.Sees(other.Scope)
}

// Operator is the account's name in the audit record and in the entries that it makes.
func (a Account) Operator() string { return a.Name + " <" + a.Login + ">" }

var loginForm = regexp.MustCompile(`^[a-z0-9][a-z0-9._@-]{2,39}$`)

// NormaliseLogin gives the one spelling of a login.
func NormaliseLogin(typed string) string {
	return strings.ToLower(strings.TrimSpace(norm.NFKC.String(typed)))
}

// ErrInvalid marks an account that cannot be made.
var ErrInvalid = errors.New("the account is not valid")

func (a Account) validate() error {
	plain := func(text string, most int) bool {
		return text != "" && utf8.ValidString(text) && utf8.RuneCountInString(text) <= most && !strings.ContainsFunc(text, unicode.IsControl)
	}
	switch depth, known := depths[a.Role]; {
	case !loginForm.MatchString(a.Login):
		return fmt.Errorf("%w: a login is 3 to 40 of a-z, 0-9 and . _ @ -", ErrInvalid)
	case !plain(a.Name, 20) || strings.ContainsAny(a.Name, "<>"):
		return fmt.Errorf("%w: a name is 1 to 20 characters, without < or >", ErrInvalid)
	case !known:
		return fmt.Errorf("%w: the role must be one of %q", ErrInvalid, Roles)
	case len(a.Scope) != depth || slices.ContainsFunc(a.Scope, func(name string) bool { return !plain(name, 50) }):
		return fmt.Errorf("%w: the role %s needs %s", ErrInvalid, a.Role,
			[]string{"no place", "a district", "a district and a school", "a district, a school and a class"}[depth])
	}
	return nil
}

// Status says whether an account can be used.
type Status string

// The statuses.
const (
	Invited  Status = "invited"
	Active   Status = "active"
	Disabled Status = "disabled"
)

// Member is an account as its overseers see it.
type Member struct {
	Account
	Status   Status    `json:"status"`
	SignedIn time.Time `json:"signed_in,omitzero"`
}

func memberOf(s *records.Staff) Member {
	m := Member{Account: Account{s.Login, s.Name, Role(s.Role), search.ParsePlace(s.Place)}, Status: Active}
	if s.Disabled {
		m.Status = Disabled
	} else if len(s.Verifier) == 0 {
		m.Status = Invited
	}
	if s.SignedInAt != 0 {
		m.SignedIn = time.Unix(s.SignedInAt, 0)
	}
	return m
}

// Record makes the audit record of something that is done in one step.
func Record(operator, action, subject, result string, detail any) *records.AuditRecord {
	text, _ := json.Marshal(detail) // details are strings, numbers and times
	return &records.AuditRecord{Operator: operator, Action: action, Subject: subject, Result: result, Detail: string(text)}
}
