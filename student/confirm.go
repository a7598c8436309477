package student

import (
	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
)

// postWithPassword handles confirming and unconfirming. Each takes the password
// again, so that nobody at an unattended PC can lock a form or spend its unconfirms.
func (s *Service) postWithPassword(act filing.Act) func(*gin.Context, api.Caller) error {
	return func(c *gin.Context, caller api.Caller) error {
		var body struct {
			BaseRevision *uint32           `json:"base_revision"`
			Key          *keys.PasswordKey `json:"key"`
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
		if _, err := s.askPassword(c.Request.Context(), caller, *body.Key); err != nil {
			return err
		}
		revision, err := s.submit(c.Request.Context(), caller, c.Param("batch"), *body.BaseRevision, request)
		if err != nil {
			return err
		}
		return api.JSON(c, &revision)
	}
}
