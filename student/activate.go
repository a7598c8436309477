package student

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

// Only the holder of the right code is told more than errActivation.
var (
	errActivation  = &api.Problem{Status: http.StatusUnauthorized, Code: "activation_failed", Detail: "the ID number or the activation code is wrong"}
	errCodeUsed    = &api.Problem{Status: http.StatusUnauthorized, Code: "code_used", Detail: "this code has been used; sign in with the password, or ask the district office for a new code"}
	errCodeExpired = &api.Problem{Status: http.StatusUnauthorized, Code: "code_expired", Detail: "this code has expired; ask the district office for a new one"}
)

// claim is an ID number with its activation code.
type claim struct {
	IDNumber string    `json:"id_number"`
	Code     string    `json:"code"`
	Captcha  *response `json:"captcha"`
}

func (c claim) validate() error {
	switch {
	case c.IDNumber == "":
		return api.Missing("id_number")
	case c.Code == "":
		return api.Missing("code")
	}
	return nil
}

func (s *Service) claimed(ctx context.Context, try *attempt, code string) (*account, error) {
	a, err := s.findAccount(ctx, try, errActivation)
	if err == nil && !s.site.Keys.CheckActivationCode(code, a.candidate, a.profile.CodeIssue) {
		s.recordFailedSignIn(a, errActivation.Code, try.from)
		return nil, errActivation
	}
	return a, err
}

// unspent returns nil while the account's code can still set a password.
func (s *Service) unspent(a *account, try *attempt) error {
	switch {
	case a.credential.Active(a.profile):
		s.recordFailedSignIn(a, errCodeUsed.Code, try.from)
		return errCodeUsed
	case try.now.After(a.profile.CodeExpires):
		return errCodeExpired
	}
	return nil
}

// Activate spends an activation code to set the password, and signs in.
func (s *Service) Activate(ctx context.Context, idNumber, code string, key keys.PasswordKey, from ledger.Origin) (keys.Token, error) {
	return s.activate(ctx, claim{IDNumber: idNumber, Code: code}, nil, key, from)
}

func (s *Service) activate(ctx context.Context, c claim, phoneCode *response, key keys.PasswordKey, from ledger.Origin) (keys.Token, error) {
	try := s.newAttempt(c.IDNumber, from)
	return s.enter(ctx, try, c.Captcha, func() (*account, error) {
		a, err := s.claimed(ctx, try, c.Code)
		// A password that holds already is the repeat of an activation whose answer was lost.
		if err != nil || s.knowsPassword(a, key) {
			return a, err
		}
		if err = s.unspent(a, try); err == nil && s.reachable(a) {
			err = s.checkCode(ctx, errand{kind: gateway.ActivationCode, lookup: try.Lookup}, a, phoneCode, from)
		}
		if err != nil {
			return nil, err
		}
		try.Excuse() // once the password is set, the answer must not be a refusal
		return a, s.setPassword(ctx, a, key, ledger.Activate, from, ledger.Session{})
	})
}

func (s *Service) postActivation(c *gin.Context) error {
	var body struct {
		claim
		PhoneCode *response         `json:"phone_code"`
		Key       *keys.PasswordKey `json:"key"`
	}
	if err := api.Decode(c, &body); err != nil {
		return err
	}
	if err := body.validate(); err != nil {
		return err
	}
	if body.Key == nil {
		return api.Missing("key")
	}
	token, err := s.activate(c.Request.Context(), body.claim, body.PhoneCode, *body.Key, api.OriginOf(c))
	if err != nil {
		return err
	}
	return s.sendToken(c, token)
}

func (s *Service) postActivationCode(c *gin.Context) error {
	var body claim
	if err := api.Decode(c, &body); err != nil {
		return err
	}
	if err := body.validate(); err != nil {
		return err
	}
	ctx, try := c.Request.Context(), s.newAttempt(body.IDNumber, api.OriginOf(c))
	a, err := guarded(ctx, s, try, body.Captcha, func() (*account, error) {
		a, err := s.claimed(ctx, try, body.Code)
		if err != nil {
			return nil, err
		}
		return a, s.unspent(a, try)
	})
	if err != nil {
		return err
	}
	return s.sendCode(c, errand{kind: gateway.ActivationCode, lookup: try.Lookup}, a, "")
}
