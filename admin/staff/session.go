package staff

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/netip"
	"strings"
	"time"

	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
)

var (
	// ErrRefused does not say which of the login, the password, the invitation and the code was wrong.
	ErrRefused = errors.New("the login, the password or a code is wrong")
	// ErrNoSession means that a token is not, or no longer, a session's.
	ErrNoSession = errors.New("no session")
)

// BackOff is the error of an attempt that came too soon after failures. It is how long to wait.
type BackOff time.Duration

func (b BackOff) Error() string { return fmt.Sprintf("too many failures; wait %s", time.Duration(b)) }

const (
	freeFailures = 4
	maxBackOff   = 5 * time.Minute
	// sessionLifetime ends even a session that is in use.
	sessionLifetime = 12 * time.Hour
)

// attempt checks the locked account's first factor and then its second, so that guesses made at once are counted one by
// one, on every node alike. Only guesses at the second bring a back-off, or whoever knew a login could shut its owner out.
func (d Directory) attempt(ctx context.Context, login, action string, from netip.Addr, first, second func(*records.Staff, time.Time) bool) error {
	// A first look keeps unknown logins away from the writer.
	s, err := d.Site.DB.Staff(ctx, NormaliseLogin(login))
	if errors.Is(err, records.ErrNoStaff) {
		return ErrRefused
	} else if err != nil {
		return err
	}
	var passed bool
	err = d.Site.DB.ChangeStaff(ctx, s.Login, func(s *records.Staff) (*records.AuditRecord, error) {
		now, result := d.now(), "refused"
		passed = false
		switch wait := time.Unix(s.WaitUntil, 0).Sub(now); {
		case s.Disabled || !first(s, now):
		case wait > 0:
			return nil, BackOff(wait.Truncate(time.Second) + time.Second)
		case second(s, now):
			passed, result = true, "done"
		default:
			if s.Failures++; s.Failures > freeFailures {
				s.WaitUntil = now.Add(min(maxBackOff, 5*time.Second<<min(s.Failures-freeFailures-1, 10))).Unix()
			}
		}
		return Record(memberOf(s).Operator(), action, s.Login, result, map[string]any{"address": from}), nil
	})
	if err == nil && !passed {
		err = ErrRefused
	}
	return err
}

func (d Directory) invited(s *records.Staff, code string, now time.Time) bool {
	return len(s.Verifier) == 0 && now.Unix() < s.InvitedUntil && d.Site.Keys.CheckActivationCode(code, holder(s), int(s.Invitation))
}

// Enrol returns the TOTP secret of an invitation, for its holder's authenticator.
func (d Directory) Enrol(ctx context.Context, login, invitation string, from netip.Addr) (secret string, err error) {
	invited := func(s *records.Staff, now time.Time) bool { return d.invited(s, invitation, now) }
	err = d.attempt(ctx, login, "enrol staff", from, invited, func(s *records.Staff, _ time.Time) bool {
		plain, err := d.Site.Keys.Decrypt(s.TOTP, binding(s))
		secret = string(plain)
		return err == nil
	})
	if err != nil {
		return "", err
	}
	return secret, nil
}

// Credentials are what a member of staff signs in with.
type Credentials struct {
	Login string           `json:"login"`
	Key   keys.PasswordKey `json:"key"`
	OTP   string           `json:"otp"`
	// Invitation, if given, makes Key the account's password.
	Invitation string `json:"invitation,omitempty"`
}

// SignIn returns the token of a new session, which ends the account's last one.
func (d Directory) SignIn(ctx context.Context, c Credentials, from netip.Addr) (token string, err error) {
	ring, action := d.Site.Keys, "sign in"
	if c.Invitation != "" {
		action = "activate staff"
	}
	known := func(s *records.Staff, now time.Time) bool {
		return c.Invitation == "" && ring.Verify(s.Verifier, holder(s), c.Key) || c.Invitation != "" && d.invited(s, c.Invitation, now)
	}
	err = d.attempt(ctx, c.Login, action, from, known, func(s *records.Staff, now time.Time) bool {
		if !d.useCode(s, c.OTP, now) {
			return false
		}
		secret := rand.Text()
		token = s.Login + "~" + secret
		s.Verifier, s.Session = ring.Verifier(holder(s), c.Key), ring.Verifier(holder(s), sessionKey(secret))
		s.SignedInAt, s.ActiveAt, s.Failures = now.Unix(), now.Unix(), 0
		return true
	})
	if err != nil {
		return "", err
	}
	return token, nil
}

// touchInterval keeps most requests from writing. A session may end this much before its idle limit.
const touchInterval = 30 * time.Second

// Authenticate returns a token's account. Unless the page asked by itself, it counts as use.
func (d Directory) Authenticate(ctx context.Context, token string, unattended bool) (Account, error) {
	login, secret, _ := strings.Cut(token, "~")
	if !loginForm.MatchString(login) {
		return Account{}, ErrNoSession
	}
	s, err := d.Site.DB.Staff(ctx, login)
	if err != nil && !errors.Is(err, records.ErrNoStaff) {
		return Account{}, err
	}
	now := d.now()
	idle := now.Sub(time.Unix(s.ActiveAt, 0))
	if s.Disabled || !d.Site.Keys.Verify(s.Session, holder(&s), sessionKey(secret)) ||
		idle > d.Site.Config.Console.Idle || now.Sub(time.Unix(s.SignedInAt, 0)) > sessionLifetime {
		return Account{}, ErrNoSession
	}
	if !unattended && idle > touchInterval {
		err = d.Site.DB.ChangeStaff(ctx, login, func(s *records.Staff) (*records.AuditRecord, error) {
			s.ActiveAt = now.Unix()
			return nil, nil
		})
	}
	return memberOf(&s).Account, err
}

// SignOut ends the account's session.
func (d Directory) SignOut(ctx context.Context, a Account) error {
	return d.Site.DB.ChangeStaff(ctx, a.Login, func(s *records.Staff) (*records.AuditRecord, error) {
		s.Session = nil
		return Record(a.Operator(), "sign out", a.Login, "done", struct{}{}), nil
	})
}
