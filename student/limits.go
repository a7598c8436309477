package student

import (
	"net/http"
	"path"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
)

// recordTurnedAway keeps a record of a change to a form that was refused before the rules saw it.
func (s *Service) recordTurnedAway(c *gin.Context, token keys.Token, p *api.Problem) {
	act := filing.Act(path.Base(c.FullPath()))
	changes := c.Request.Method == http.MethodPut || act == filing.Confirm || act == filing.Unconfirm
	now := s.site.Ledger.Now(token.Candidate)
	if b, err := s.batch(c.Param("batch")); err == nil && changes && !now.After(token.Expires) {
		s.site.Events.Record(records.Event{
			Candidate: token.Candidate, Kind: records.SaveRefused, Batch: b.Code, Reason: p.Code, Last: now, Origin: api.OriginOf(c),
		})
	}
}
