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

// attempt runs check on the locked account, so that guesses made at once are counted one by one, on every node alike.
func (d Directory) attempt(ctx context.Context, login, action string, from netip.Addr, check func(*records.Staff, time.Time) bool) error {
	admit := func(s *records.Staff) error {
		if wait := time.Unix(s.WaitUntil, 0).Sub(d.now()); wait > 0 {
			return BackOff(wait.Truncate(time.Second) + time.Second)
		}
		return nil
	}
	// A first look keeps unknown logins and early attempts away from the writer.
	s, err := d.Site.DB.Staff(ctx, NormaliseLogin(login))
	if errors.Is(err, records.ErrNoStaff) {
		return ErrRefused
	} else if err != nil {
		return err
	}
	if err := admit(&s); err != nil {
		return err
	}
	var passed bool
	err = d.Site.DB.ChangeStaff(ctx, s.Login, func(s *records.Staff) (*records.AuditRecord, error) {
		if err := admit(s); err != nil {
			return nil, err
		}
		now, result := d.now(), "done"
		if passed = !s.Disabled && check(s, now); passed {
			s.Failures = 0
		} else if s.Failures, result = s.Failures+1, "refused"; s.Failures > freeFailures {
			s.WaitUntil = now.Add(min(maxBackOff, 5*time.Second<<min(s.Failures-freeFailures-1, 10))).Unix()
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
	err = d.attempt(ctx, login, "enrol staff", from, func(s *records.Staff, now time.Time) bool {
		plain, err := d.Site.Keys.Decrypt(s.TOTP, binding(s))
		secret = string(plain)
		return err == nil && d.invited(s, invitation, now)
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
	err = d.attempt(ctx, c.Login, action, from, func(s *records.Staff, now time.Time) bool {
		known := c.Invitation == "" && ring.Verify(s.Verifier, holder(s), c.Key) || c.Invitation != "" && d.invited(s, c.Invitation, now)
		if !known || !d.useCode(s, c.OTP, now) {
			return false
		}
		secret := rand.Text()
		token = s.Login + "~" + secret
		s.Verifier, s.Session = ring.Verifier(holder(s), c.Key), ring.Verifier(holder(s), sessionKey(secret))
		s.SignedInAt, s.ActiveAt = now.Unix(), now.Unix()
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
