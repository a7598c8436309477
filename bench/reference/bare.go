package reference

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

// Bare answers each route with the same bytes every time, and looks at nothing.
func Bare(answers map[string][]byte) http.Handler {
	e := newEngine(func() {})
	for path, body := range answers {
		e.Any(path, func(c *gin.Context) { c.Data(http.StatusOK, "application/json", body) })
	}
	return e
}
