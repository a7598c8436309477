package api

import (
	"net/http"
	"strings"

	"github.com/gin-gonic/gin"

	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

const (
	sessionCookie = "zhiyuan_session"
	// CandidateHeader carries the exam number of the candidate whom a page believes it serves.
	CandidateHeader = "X-Candidate"
)

// Caller is who a request claims to be. The token is genuine, but only the
// ledger knows whether its session still holds.
type Caller struct {
	keys.Token
	// ExamNumber, if set, must be the candidate's. It stops a page that was left
	// open on a shared PC from acting under the next person's cookie.
	ExamNumber string
	Origin     ledger.Origin
}

// Authenticate reads the token from the Authorization header or the cookie.
func Authenticate(c *gin.Context, ring *keys.Ring) (Caller, error) {
	caller := Caller{ExamNumber: c.Request.Header.Get(CandidateHeader)}
	write := c.Request.Method != http.MethodGet && c.Request.Method != http.MethodHead

	text, bearer := tokenOf(c)
	var ok bool
	if caller.Token, ok = ring.ParseToken(text); !ok {
		return Caller{}, ErrNoSession
	}
	if !write {
		return caller, nil
	}
	// No other site's page can send this header, so it also stops forged requests.
	if !bearer && caller.ExamNumber == "" {
		return Caller{}, Invalid("a change made with the cookie needs the header " + CandidateHeader)
	}
	caller.Origin = OriginOf(c)
	return caller, nil
}

func tokenOf(c *gin.Context) (text string, bearer bool) {
	scheme, text, _ := strings.Cut(c.Request.Header.Get("Authorization"), " ")
	if bearer = strings.EqualFold(scheme, "Bearer"); !bearer {
		text, _ = c.Cookie(sessionCookie)
	}
	return text, bearer
}

// SetSessionCookie gives the browser a token until it closes, or with "" takes it away.
func SetSessionCookie(c *gin.Context, token string) { SetCookie(c, sessionCookie, "/api/", token) }

// SetCookie is SetSessionCookie for any name and path.
func SetCookie(c *gin.Context, name, path, token string) {
	cookie := &http.Cookie{ //nolint:gosec // plain HTTP is served on loopback only
		Name: name, Value: token, Path: path,
		HttpOnly: true, SameSite: http.SameSiteStrictMode,
		Secure: c.Request.TLS != nil || c.Request.Header.Get("X-Forwarded-Proto") == "https",
	}
	if token == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(c.Writer, cookie)
}
