package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

var errSwitchedOff = &Problem{Status: http.StatusServiceUnavailable, Code: "switched_off", Detail: "this feature is switched off for now", RetryAfter: 30}

// SwitchedOff answers for a feature that the province has switched off. That is
// no failure of the server's, so it stays out of the log, and is counted apart.
func SwitchedOff(c *gin.Context) {
	Fail(c, errSwitchedOff)
	c.Errors = nil
	c.Set(errSwitchedOff, true)
}

func wasSwitchedOff(c *gin.Context) bool {
	return c.Writer.Status() == errSwitchedOff.Status && c.GetBool(errSwitchedOff)
}
