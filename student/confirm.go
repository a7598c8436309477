package student

import (
	"errors"
	"fmt"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

// postWithPassword handles confirming and unconfirming. Each takes the password
// again, so that nobody at an unattended PC can lock a form or spend its unconfirms.
func (s *Service) postWithPassword(act filing.Act) func(*gin.Context, api.Caller) error {
	return func(c *gin.Context, caller api.Caller) error {
		var body struct {
			BaseRevision *uint32           `json:"base_revision"`
			Key          *keys.PasswordKey `json:"key"`
			PhoneCode    *response         `json:"phone_code"`
		}
		switch err := api.Decode(c, &body); {
		case err != nil:
			return err
		case body.BaseRevision == nil:
			return api.Missing("base_revision")
		case body.Key == nil:
			return api.Missing("key")
		}
		request := filing.Request{Act: act, Arrival: s.site.Ledger.Now(caller.Candidate)}
		a, err := s.askPassword(c.Request.Context(), caller, *body.Key)
		if err == nil && act == filing.Confirm && s.site.Config.Gateway.CodeToConfirm && s.reachable(a) {
			err = s.checkCode(c.Request.Context(), s.confirming(a, c.Param("batch"), *body.BaseRevision), a, body.PhoneCode, caller.Origin)
		}
		if errors.Is(err, ledger.ErrUnavailable) {
			s.recordTurnedAway(c, caller.Token, api.ProblemOf(err))
		}
		if err != nil {
			return err
		}
		revision, err := s.submit(c.Request.Context(), caller, c.Param("batch"), *body.BaseRevision, request)
		if err != nil {
			return err
		}
		return api.JSON(c, &revision)
	}
}

// confirming ties a code to one revision, which can be confirmed only once.
func (s *Service) confirming(a *account, batch string, revision uint32) errand {
	return errand{gateway.ConfirmCode, s.site.Keys.Lookup(a.profile.IDNumber), fmt.Sprint(batch, "/", revision)}
}

func (s *Service) postConfirmCode(c *gin.Context, caller api.Caller) error {
	var body struct {
		BaseRevision *uint32 `json:"base_revision"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.BaseRevision == nil:
		return api.Missing("base_revision")
	case !s.site.Config.Gateway.CodeToConfirm:
		return errNoPhoneCodes
	}
	b, err := s.batch(c.Param("batch"))
	if err != nil {
		return err
	}
	a, err := s.ownAccount(c.Request.Context(), caller)
	if err != nil {
		return err
	}
	return s.sendCode(c, s.confirming(a, b.Code, *body.BaseRevision), a, b.Name)
}
