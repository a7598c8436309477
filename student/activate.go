package student

import (
	"context"
	"errors"
	"net/http"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

// Only the holder of the right code is told more than errActivation.
var (
	errActivation  = &api.Problem{Status: http.StatusUnauthorized, Code: "activation_failed", Detail: "the ID number or the activation code is wrong"}
	errCodeUsed    = &api.Problem{Status: http.StatusUnauthorized, Code: "code_used", Detail: "this code has been used; sign in with the password, or ask the district office for a new code"}
	errCodeExpired = &api.Problem{Status: http.StatusUnauthorized, Code: "code_expired", Detail: "this code has expired; ask the district office for a new one"}
)

// Activate spends an activation code to set the password, and signs in.
func (s *Service) Activate(ctx context.Context, idNumber, code string, key keys.PasswordKey, from ledger.Origin) (keys.Token, error) {
	return s.attempt(idNumber, from, func() (keys.Token, error) {
		a, err := s.findAccount(ctx, idNumber)
		switch {
		case errors.Is(err, ledger.ErrNotFound):
			return keys.Token{}, errActivation
		case err != nil:
			return keys.Token{}, err
		case !s.site.Keys.CheckActivationCode(code, a.candidate, a.profile.CodeIssue):
			s.recordFailedSignIn(a, errActivation.Code, from)
			return keys.Token{}, errActivation
		case s.knowsPassword(a, key):
			// The repeat of an activation whose answer was lost.
		case a.credential.Active(a.profile):
			s.recordFailedSignIn(a, errCodeUsed.Code, from)
			return keys.Token{}, errCodeUsed
		case s.site.Ledger.Now(a.candidate).After(a.profile.CodeExpires):
			return keys.Token{}, errCodeExpired
		default:
			if err := s.setPassword(ctx, a, key, ledger.Activate, from, ledger.Session{}); err != nil {
				return keys.Token{}, err
			}
		}
		return s.startSession(ctx, a, from)
	})
}

func (s *Service) postActivation(c *gin.Context) error {
	var body struct {
		IDNumber string            `json:"id_number"`
		Code     string            `json:"code"`
		Key      *keys.PasswordKey `json:"key"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.IDNumber == "":
		return api.Missing("id_number")
	case body.Code == "":
		return api.Missing("code")
	case body.Key == nil:
		return api.Missing("key")
	}
	token, err := s.Activate(c.Request.Context(), body.IDNumber, body.Code, *body.Key, api.OriginOf(c))
	if err != nil {
		return err
	}
	return s.sendToken(c, token)
}
