package staff

import (
	"context"
	"crypto/rand"
	"encoding/base32"
	"encoding/binary"
	"slices"
	"strings"
	"time"

	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Directory is a site's staff.
type Directory struct {
	Site *site.Site
	// Now is nil outside tests.
	Now func() time.Time
}

func (d Directory) now() time.Time {
	if d.Now == nil {
		return time.Now()
	}
	return d.Now()
}

// Actor is who changes an account: a member of staff or, with no Account, the operator of the command line.
type Actor struct {
	Operator string
	Account  *Account
}

// Actor returns the account as one.
func (a Account) Actor() Actor { return Actor{a.Operator(), &a} }

const invitationLifetime = 7 * 24 * time.Hour

// Invitation lets its holder set an account's password and TOTP, once.
type Invitation struct {
	Login   string    `json:"login"`
	Code    string    `json:"code"`
	Expires time.Time `json:"expires"`
}

// invite voids the account's password, TOTP and session.
func (d Directory) invite(s *records.Staff) Invitation {
	var random [24]byte
	_, _ = rand.Read(random[:]) // it never fails
	expires := d.now().Add(invitationLifetime).Truncate(time.Second)
	s.Invitation, s.InvitedUntil = int64(binary.BigEndian.Uint32(random[20:])>>1), expires.Unix()
	s.TOTP = d.Site.Keys.Encrypt([]byte(base32.StdEncoding.EncodeToString(random[:20])), binding(s))
	s.Verifier, s.Session, s.TOTPStep, s.Failures, s.WaitUntil = nil, nil, 0, 0, 0
	return d.invitation(s)
}

func (d Directory) invitation(s *records.Staff) Invitation {
	return Invitation{s.Login, d.Site.Keys.ActivationCode(holder(s), int(s.Invitation)), time.Unix(s.InvitedUntil, 0)}
}

// Invite makes an account.
func (d Directory) Invite(ctx context.Context, by Actor, a Account) (Invitation, error) {
	a.Login, a.Name = NormaliseLogin(a.Login), strings.TrimSpace(a.Name)
	if err := a.validate(); err != nil {
		return Invitation{}, err
	}
	if by.Account != nil && (!slices.Contains(by.Account.Invites(), a.Role) || !by.Account.Sees(a.Scope)) {
		return Invitation{}, ErrOutOfScope
	}
	s := records.Staff{Login: a.Login, Name: a.Name, Role: string(a.Role), Place: a.Scope.Key()}
	invitation := d.invite(&s)
	return invitation, d.Site.DB.AddStaff(ctx, s, *Record(by.Operator, "invite staff", a.Login, "done", a))
}

// Reset replaces a lost password or TOTP with a new invitation.
func (d Directory) Reset(ctx context.Context, by Actor, login, reason string) (invitation Invitation, err error) {
	err = d.oversee(ctx, by, login, "reset staff", reason, func(s *records.Staff) { invitation = d.invite(s) })
	return invitation, err
}

// SetDisabled shuts an account out at once, or lets it in again.
func (d Directory) SetDisabled(ctx context.Context, by Actor, login, reason string, disabled bool) error {
	action := map[bool]string{true: "disable staff", false: "enable staff"}[disabled]
	return d.oversee(ctx, by, login, action, reason, func(s *records.Staff) { s.Disabled, s.Session = disabled, nil })
}

func (d Directory) oversee(ctx context.Context, by Actor, login, action, reason string, change func(*records.Staff)) error {
	return d.Site.DB.ChangeStaff(ctx, NormaliseLogin(login), func(s *records.Staff) (*records.AuditRecord, error) {
		if by.Account != nil && !by.Account.Oversees(memberOf(s).Account) {
			return nil, ErrOutOfScope
		}
		change(s)
		return Record(by.Operator, action, s.Login, "done", map[string]string{"reason": reason}), nil
	})
}

// List returns the accounts that the actor could have invited, by login.
func (d Directory) List(ctx context.Context, by Actor, text, after string, limit int) ([]Member, error) {
	seer := Account{Role: Province}
	if by.Account != nil {
		seer = *by.Account
	}
	stored, err := d.Site.DB.StaffIn(ctx, seer.Scope.Key(), names(seer.Invites()), strings.TrimSpace(text), after, limit)
	members := make([]Member, len(stored))
	for i := range stored {
		members[i] = memberOf(&stored[i])
	}
	return members, err
}

func names(roles []Role) (all []string) {
	for _, r := range roles {
		all = append(all, string(r))
	}
	return all
}
