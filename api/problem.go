// Package api is the HTTP contract, and what every request passes through:
// errors, bodies, authentication and the server itself.
package api

import (
	"encoding/json"
	"errors"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

// Problem is an RFC 9457 error. Programs go by Code, which is stable.
type Problem struct {
	Status int    `json:"status"`
	Code   string `json:"code"`
	Detail string `json:"detail"`
	// Errors lists every faulty row of a refused form.
	Errors filing.Faults `json:"errors,omitempty"`
	// RetryAfter is in seconds.
	RetryAfter int `json:"-"`
}

func (p *Problem) Error() string { return p.Detail }

// The problems that any route may answer with.
var (
	ErrNoSession   = &Problem{Status: http.StatusUnauthorized, Code: "no_session", Detail: "sign in first"}
	ErrNotFound    = &Problem{Status: http.StatusNotFound, Code: "not_found", Detail: "there is nothing at this address"}
	errMethod      = &Problem{Status: http.StatusMethodNotAllowed, Code: "method_not_allowed", Detail: "this address does not take that method"}
	errInternal    = &Problem{Status: http.StatusInternalServerError, Code: "internal", Detail: "something went wrong on the server"}
	errUnavailable = &Problem{Status: http.StatusServiceUnavailable, Code: "unavailable", Detail: "try again in a moment", RetryAfter: 1}
	errStaged      = &Problem{Status: http.StatusServiceUnavailable, Code: "unsettled", Detail: "the change arrived in time but is not settled yet; send it again", RetryAfter: 1}
)

// Invalid is the problem of a request that is not in the form that the contract describes.
func Invalid(detail string) *Problem {
	return &Problem{Status: http.StatusBadRequest, Code: "invalid_request", Detail: detail}
}

// ProblemOf maps every error of the domain to its answer. It passes on no other error's text.
func ProblemOf(err error) *Problem {
	if p, ok := errors.AsType[*Problem](err); ok {
		return p
	}
	if d, ok := errors.AsType[filing.Denial](err); ok {
		return &Problem{Status: http.StatusForbidden, Code: string(d), Detail: d.Error()}
	}
	if faults, ok := errors.AsType[filing.Faults](err); ok {
		return &Problem{Status: http.StatusUnprocessableEntity, Code: "against_rules", Detail: "some choices are against the rules", Errors: faults}
	}
	switch {
	case errors.Is(err, ledger.ErrSessionEnded):
		return &Problem{Status: http.StatusUnauthorized, Code: "session_ended", Detail: "the session has ended; sign in again"}
	case errors.Is(err, ledger.ErrSealed):
		return &Problem{Status: http.StatusForbidden, Code: "batch_sealed", Detail: "the batch has been sealed"}
	case errors.Is(err, ledger.ErrStale):
		return &Problem{Status: http.StatusConflict, Code: "stale_revision", Detail: "this has changed since the revision that the request was made from"}
	case errors.Is(err, ledger.ErrStaged):
		return errStaged
	case errors.Is(err, ledger.ErrUnavailable), errors.Is(err, ledger.ErrDamaged):
		return errUnavailable
	}
	return errInternal
}

// Handle adapts a handler or middleware that returns its error.
func Handle(h func(*gin.Context) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := h(c); err != nil {
			Fail(c, err)
		}
	}
}

// Fail answers with the error's problem, and stops the request.
func Fail(c *gin.Context, err error) {
	p := ProblemOf(err)
	if p.Status >= http.StatusInternalServerError {
		_ = c.Error(err) // for the log
	}
	if p.RetryAfter > 0 {
		c.Header("Retry-After", strconv.Itoa(p.RetryAfter))
	}
	if p.Status == http.StatusUnauthorized {
		c.Header("WWW-Authenticate", "Bearer")
	}
	c.Data(p.Status, problemType[0], p.encode())
	c.Abort()
}

func (p *Problem) encode() []byte {
	body, _ := json.Marshal(struct { //nolint:errchkjson // numbers and strings always encode
		Type  string `json:"type"`
		Title string `json:"title"`
		*Problem
	}{"about:blank", http.StatusText(p.Status), p})
	return body
}
