package student

import (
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

// askPassword returns the account of a caller who has given their password again.
func (s *Service) askPassword(ctx context.Context, caller api.Caller, key keys.PasswordKey) (*account, error) {
	r, err := s.readWithProfile(ctx, caller, ledger.Credential)
	if err != nil {
		return nil, err
	}
	a := &account{candidate: caller.Candidate, profile: r.profile, profileEntry: r.profileEntry}
	if a.credentialEntry, err = settled(r.documents[0]); err != nil {
		return nil, err
	}
	if a.credential, err = s.site.Codec.Credential(a.credentialEntry); err != nil {
		return nil, err
	}
	return api.Attempt(s.limits, a.profile.IDNumber, caller.Origin, func() (*account, error) {
		if !s.knowsPassword(a, key) {
			s.recordFailedSignIn(a, errPassword.Code, caller.Origin)
			return nil, errPassword
		}
		return a, nil
	})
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
	token, err := s.startSession(ctx, a, caller.Origin)
	if err != nil {
		// The password has changed, so this must not pass for a refusal.
		return fmt.Errorf("%w: no session after a change of password: %v", ledger.ErrUnavailable, err) //nolint:errorlint // its own status must not show
	}
	return s.sendToken(c, token)
}
