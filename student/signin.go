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

// One answer for every cause, so that nobody learns whether an ID number is registered.
var errSignIn = &api.Problem{Status: http.StatusUnauthorized, Code: "sign_in_failed", Detail: "the ID number or the password is wrong"}

// SignIn starts a session, and ends the candidate's earlier one.
func (s *Service) SignIn(ctx context.Context, idNumber string, key keys.PasswordKey, from ledger.Origin) (keys.Token, error) {
	return s.signIn(ctx, s.newAttempt(idNumber, from), key, nil)
}

func (s *Service) signIn(ctx context.Context, try *attempt, key keys.PasswordKey, captcha *response) (keys.Token, error) {
	return s.enter(ctx, try, captcha, func() (*account, error) {
		a, err := s.findAccount(ctx, try, errSignIn)
		if err == nil && !s.knowsPassword(a, key) {
			s.recordFailedSignIn(a, errSignIn.Code, try.from)
			return nil, errSignIn
		}
		return a, err
	})
}

func (s *Service) postSession(c *gin.Context) error {
	var body struct {
		IDNumber string            `json:"id_number"`
		Key      *keys.PasswordKey `json:"key"`
		Captcha  *response         `json:"captcha"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.IDNumber == "":
		return api.Missing("id_number")
	case body.Key == nil:
		return api.Missing("key")
	}
	token, err := s.signIn(c.Request.Context(), s.newAttempt(body.IDNumber, api.OriginOf(c)), *body.Key, body.Captcha)
	if err != nil {
		return err
	}
	return s.sendToken(c, token)
}

func (s *Service) sendToken(c *gin.Context, token keys.Token) error {
	text := s.site.Keys.SignToken(token)
	api.SetSessionCookie(c, text)
	return api.JSON(c, struct {
		Token string `json:"token"`
	}{text})
}

func (s *Service) deleteSession(c *gin.Context, caller api.Caller) error {
	// A page left open must not sign out whoever came after it.
	_, err := s.readWithProfile(c.Request.Context(), caller)
	if errors.Is(err, ledger.ErrSessionEnded) {
		return err
	}
	// Even if the shard is away, this browser is signed out.
	api.SetSessionCookie(c, "")
	if err := s.site.Ledger.EndSession(c.Request.Context(), caller.Candidate, caller.Session); err != nil {
		return err
	}
	c.Status(http.StatusNoContent)
	return nil
}
