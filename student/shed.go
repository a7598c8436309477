package student

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
)

// TurnedAway keeps a record of a change to a form that was shed, if its token is genuine.
func (s *Service) TurnedAway(c *gin.Context, p *api.Problem) {
	if c.Request.Method == http.MethodGet {
		return
	}
	if caller, err := api.Authenticate(c, s.site.Keys); err == nil {
		s.recordTurnedAway(c, caller.Token, p)
	}
}
