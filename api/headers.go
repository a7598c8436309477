package api

import (
	"net/http"

	"github.com/gin-gonic/gin"
)

// PagePolicy lets a page run the site's own files and nothing else. Argon2id needs WebAssembly, and captchas come as data.
const PagePolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' data:; " +
	"media-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// TransportPolicy keeps a browser on TLS for a year, so from one season into the next.
const TransportPolicy = "max-age=31536000"

var (
	crossOrigin    = http.NewCrossOriginProtection()
	errCrossOrigin = &Problem{Status: http.StatusForbidden, Code: "cross_origin", Detail: "another site's page may not send this request"}
)

// pageHeaders sets what every page is served with.
func pageHeaders(c *gin.Context) {
	c.Header("Content-Security-Policy", PagePolicy)
	c.Header("Referrer-Policy", "same-origin")
	c.Header("Cross-Origin-Opener-Policy", "same-origin")
	if c.Request.TLS != nil || c.Request.Header.Get("X-Forwarded-Proto") == "https" {
		c.Header("Strict-Transport-Security", TransportPolicy)
	}
}

// refuseCrossOrigin also covers the requests that need no cookie: another
// site's form could otherwise sign a browser in to an account of its choosing.
func refuseCrossOrigin(c *gin.Context) {
	if crossOrigin.Check(c.Request) != nil {
		Fail(c, errCrossOrigin)
	}
}
