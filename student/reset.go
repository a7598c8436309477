package student

import (
	"context"
	"errors"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

// resettable returns nil unless the ID number has a password and a phone. A phone alone never stands in for an activation code.
func (s *Service) resettable(ctx context.Context, try *attempt) (*account, error) {
	try.Excuse() // a reset has limits of its own
	switch a, err := s.findAccount(ctx, try, ledger.ErrNotFound); {
	case errors.Is(err, ledger.ErrNotFound):
		return nil, nil
	case err != nil || !s.reachable(a) || !a.credential.Active(a.profile):
		return nil, err
	default:
		return a, nil
	}
}

// postResetCode gives every ID number the same answer, and as quickly, whether or not a code goes out.
func (s *Service) postResetCode(c *gin.Context) error {
	var body struct {
		IDNumber string    `json:"id_number"`
		Captcha  *response `json:"captcha"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.IDNumber == "":
		return api.Missing("id_number")
	case s.gateway == nil:
		return errNoPhoneCodes
	case body.Captcha == nil:
		return errCaptchaRequired
	}
	ctx, try := context.WithoutCancel(c.Request.Context()), s.newAttempt(body.IDNumber, api.OriginOf(c))
	if err := s.passCaptcha(ctx, try, *body.Captcha); err != nil {
		return err
	}
	a, err := s.resettable(ctx, try)
	if err != nil {
		return err
	}
	e := errand{kind: gateway.ResetCode, lookup: try.Lookup}
	if err := s.ration(ctx, e, 1); err != nil {
		return err
	}
	challenge := s.site.Keys.NewChallenge(e.about(), try.now)
	if a != nil {
		go func() {
			if err := s.deliver(ctx, e, challenge, a, ""); err != nil {
				s.site.Log.Warn("a code to reset a password was not sent", "error", err)
			}
		}()
	}
	return sendChallenge(c, challenge)
}

func (s *Service) postReset(c *gin.Context) error {
	var body struct {
		IDNumber  string            `json:"id_number"`
		PhoneCode *response         `json:"phone_code"`
		Key       *keys.PasswordKey `json:"key"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.IDNumber == "":
		return api.Missing("id_number")
	case body.PhoneCode == nil:
		return api.Missing("phone_code")
	case body.Key == nil:
		return api.Missing("key")
	}
	ctx, try := c.Request.Context(), s.newAttempt(body.IDNumber, api.OriginOf(c))
	a, err := afresh(func() (*account, error) {
		a, err := s.resettable(ctx, try)
		if err == nil {
			err = s.checkCode(ctx, errand{kind: gateway.ResetCode, lookup: try.Lookup}, a, body.PhoneCode, try.from)
		}
		if err != nil {
			return nil, err
		}
		return a, s.setPassword(ctx, a, *body.Key, ledger.ResetPassword, try.from, ledger.Session{})
	})
	if err != nil {
		return err
	}
	return s.sendNewSession(c, a, try.from)
}
