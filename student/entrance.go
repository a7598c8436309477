package student

import (
	"runtime"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/site"
)

// entrance is what the service needs for captchas and codes.
type entrance struct {
	tallySeed ledger.Lookup
	// drawing bounds how many captchas are made at once, and texting how many requests wait for the gateway.
	drawing, texting turns
	// gateway is nil on a site without one.
	gateway *gateway.Gateway
}

// codePatience is how long a code is offered to the gateway. A page waits for longer.
const codePatience = 4 * time.Second

// codesAtOnce keeps a slow or dead gateway from filling the node, which would turn saves away.
const codesAtOnce = 64

func newEntrance(s *site.Site) entrance {
	return entrance{s.Keys.Lookup("tallies"), newTurns(runtime.GOMAXPROCS(0) / 4), newTurns(codesAtOnce), gateway.New(s.Config)}
}

func (s *Service) mountEntrance(v1 *gin.RouterGroup) {
	v1.POST("/captcha", api.Handle(s.postCaptcha))
	v1.POST("/activation/phone-code", api.Handle(s.postActivationCode))
	v1.POST("/reset/phone-code", api.Handle(s.postResetCode))
	v1.POST("/reset", api.Handle(s.postReset))
	v1.POST("/forms/:batch/phone-code", s.signedIn(s.postConfirmCode))
}
