package student

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/controls"
)

var errBlocked = &api.Problem{Status: http.StatusForbidden, Code: "address_blocked", Detail: "this network has been blocked"}

// features names the routes that a switch turns off. Signing in, entering codes, saving and confirming need none of them.
var features = map[string]controls.Feature{
	"/plans/:batch":                             controls.Search,
	"/forms/:batch/sheet":                       controls.Sheets,
	"/forms/:batch/list":                        controls.Sheets,
	"/history":                                  controls.History,
	"/forms/:batch/revisions/:revision":         controls.History,
	"/forms/:batch/revisions/:revision/receipt": controls.Receipts,
	"/receipts/check":                           controls.Receipts,
}

// obeyControls turns away blocked networks, and requests for what is switched off.
func (s *Service) obeyControls(c *gin.Context) {
	switch now := s.site.Controls.Snapshot(); {
	case now.Idle():
	case now.Blocked(api.OriginOf(c).Address):
		if caller, err := api.Authenticate(c, s.site.Keys); err == nil {
			s.recordTurnedAway(c, caller.Token, errBlocked)
		}
		api.Fail(c, errBlocked)
	case now.Off(features[strings.TrimPrefix(c.FullPath(), "/api/v1")]):
		api.SwitchedOff(c)
	}
}
