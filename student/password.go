package student

import (
	"cmp"
	"context"
	"fmt"
	"net/http"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

// Not a 401, as the session still holds.
var errPassword = &api.Problem{Status: http.StatusForbidden, Code: "wrong_password", Detail: "the password is wrong"}

// wrongPasswords end a session. They are counted by session, so only whoever sits at it can spend them.
const wrongPasswords = 10

var errGuessing = &api.Problem{Status: http.StatusTooManyRequests, Code: "busy", Detail: "too many passwords are being checked at once", RetryAfter: 1}

// askPassword returns the account of a caller who has given their password again.
func (s *Service) askPassword(ctx context.Context, caller api.Caller, key keys.PasswordKey) (*account, error) {
	a, err := s.ownAccount(ctx, caller)
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	count := func(add int) (int, error) {
		name := fmt.Sprintf("password:%d:%x", a.candidate, caller.Session[:8])
		return s.site.Ledger.Count(ctx, a.candidate.Slot(), name, add, s.site.Config.SessionLifetime)
	}
	// It is paid for first, or any number of guesses could be under way at once.
	tries, err := count(1)
	switch {
	case err != nil:
		return nil, err
	case tries > wrongPasswords:
		_, err = count(-1)
		return nil, cmp.Or[error](err, errGuessing)
	case s.knowsPassword(a, key):
		_, err = count(-1)
		return a, err
	}
	s.recordFailedSignIn(a, errPassword.Code, caller.Origin)
	if tries == wrongPasswords {
		err = s.site.Ledger.EndSession(ctx, a.candidate, caller.Session)
	}
	return nil, cmp.Or[error](err, errPassword)
}

// setPassword ends the candidate's session. A session that is given must be the one that it ends.
func (s *Service) setPassword(ctx context.Context, a *account, key keys.PasswordKey, why ledger.Action, from ledger.Origin, in ledger.Session) (err error) {
	a.credentialEntry, err = s.site.Codec.CredentialEntry(dossier.Step{
		Candidate: a.candidate, Previous: a.credentialEntry, Action: why, Arrival: s.site.Ledger.Now(a.candidate), Origin: from,
	}, a.profile, key)
	if err != nil {
		return err
	}
	return s.site.Ledger.Append(ctx, ledger.Change{Entry: a.credentialEntry, Profile: a.profileEntry.Digest, Session: in})
}

func (s *Service) putPassword(c *gin.Context, caller api.Caller) error {
	var body struct {
		Key    *keys.PasswordKey `json:"key"`
		NewKey *keys.PasswordKey `json:"new_key"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.Key == nil:
		return api.Missing("key")
	case body.NewKey == nil:
		return api.Missing("new_key")
	}
	ctx := c.Request.Context()
	a, err := afresh(func() (*account, error) {
		a, err := s.askPassword(ctx, caller, *body.Key)
		if err != nil {
			return nil, err
		}
		return a, s.setPassword(ctx, a, *body.NewKey, ledger.ChangePassword, caller.Origin, caller.Session)
	})
	if err != nil {
		return err
	}
	return s.sendNewSession(c, a, caller.Origin)
}

// sendNewSession follows a change of password.
func (s *Service) sendNewSession(c *gin.Context, a *account, from ledger.Origin) error {
	token, err := s.startSession(c.Request.Context(), a, from, nil)
	if err != nil {
		// The password has changed, so this must not pass for a refusal.
		return fmt.Errorf("%w: no session after a change of password: %v", ledger.ErrUnavailable, err) //nolint:errorlint // its own status must not show
	}
	return s.sendToken(c, token)
}
