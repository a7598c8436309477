package api

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"golang.org/x/time/rate"

	"zhiyuan/internal/config"
)

// OpenAPI describes every route. Tests hold the server to it.
//
//go:embed openapi.yaml
var OpenAPI []byte

var (
	noStore = []string{"no-store"}
	noSniff = []string{"nosniff"}
)

// Router is a node's routes. Roles add theirs to V1.
type Router struct {
	*gin.Engine
	V1 *gin.RouterGroup
	// Pages, if set, answers whatever is not under /api/.
	Pages http.Handler
	// Traffic, if set, counts and sheds the requests.
	Traffic *Traffic
}

// NewRouter makes the routes that every node has. Ready tells whether the node can serve.
func NewRouter(cfg config.Config, log *slog.Logger, ready func(context.Context) error) (*Router, error) {
	gin.SetMode(gin.ReleaseMode)
	r := &Router{Engine: gin.New()}
	r.HandleMethodNotAllowed, r.RedirectTrailingSlash = true, false
	r.RemoteIPHeaders = []string{"X-Forwarded-For"}
	var proxies []string
	for _, p := range cfg.TrustedProxies {
		proxies = append(proxies, p.String())
	}
	if err := r.SetTrustedProxies(proxies); err != nil {
		return nil, err
	}

	r.Use(func(c *gin.Context) {
		if r.Traffic != nil {
			r.Traffic.pass(c)
		}
	})
	r.Use(logFailures(log))
	r.NoMethod(func(c *gin.Context) { Fail(c, errMethod) })
	r.NoRoute(func(c *gin.Context) {
		if r.Pages == nil || strings.HasPrefix(c.Request.URL.Path, "/api/") {
			Fail(c, ErrNotFound)
			return
		}
		pageHeaders(c)
		c.Status(http.StatusOK) // Gin has set 404 by now
		r.Pages.ServeHTTP(c.Writer, c.Request)
	})
	r.GET("/readyz", Handle(func(c *gin.Context) error {
		if err := ready(c.Request.Context()); err != nil {
			return err
		}
		c.String(http.StatusOK, "ready\n")
		return nil
	}))
	r.V1 = r.Group("/api/v1", func(c *gin.Context) {
		h := c.Writer.Header()
		h["Cache-Control"], h["X-Content-Type-Options"] = noStore, noSniff
		refuseCrossOrigin(c)
	})
	return r, nil
}

// logFailures turns a panic into a 500, and logs the server's own failures by
// route, never by URL or body. An outage fails every request, so the log is thinned.
func logFailures(log *slog.Logger) gin.HandlerFunc {
	thinned := rate.NewLimiter(rate.Every(time.Second), 20)
	return func(c *gin.Context) {
		defer func() {
			if p := recover(); p != nil {
				Fail(c, fmt.Errorf("panic: %v\n%s", p, debug.Stack()))
			}
			// A client that has left is no failure of the server's.
			if len(c.Errors) > 0 && !errors.Is(c.Errors.Last(), context.Canceled) && thinned.Allow() {
				log.Error("request failed", "method", c.Request.Method, "route", c.FullPath(), "status", c.Writer.Status(), "error", c.Errors.Last().Err)
			}
		}()
		c.Next()
	}
}
