// Package apitest calls a handler as a client would, and fails the test on any
// exchange that openapi.yaml does not describe.
package apitest

import (
	"bytes"
	"encoding/json"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
)

// Contract returns openapi.yaml, parsed.
var Contract = sync.OnceValues(func() (*openapi3.T, error) { return openapi3.NewLoader().LoadFromData(api.OpenAPI) })

// ConsoleContract returns console.yaml, parsed.
var ConsoleContract = sync.OnceValues(func() (*openapi3.T, error) { return openapi3.NewLoader().LoadFromData(api.ConsoleOpenAPI) })

var contractRoutes, consoleRoutes = routesOf(Contract), routesOf(ConsoleContract)

func routesOf(contract func() (*openapi3.T, error)) func() (routers.Router, error) {
	return sync.OnceValues(func() (routers.Router, error) {
		doc, err := contract()
		if err != nil {
			return nil, err
		}
		return legacy.NewRouter(doc)
	})
}

// Client is one caller. It is safe for concurrent use.
type Client struct {
	T       testing.TB
	Handler http.Handler
	Header  http.Header
}

// With returns a client that also sends this header.
func (c Client) With(name, value string) Client {
	if c.Header = c.Header.Clone(); c.Header == nil {
		c.Header = http.Header{}
	}
	c.Header.Set(name, value)
	return c
}

// Answer is a response.
type Answer struct {
	*httptest.ResponseRecorder
	t testing.TB
}

// Do sends body as JSON, or as it is if it is a string.
func (c Client) Do(method, path string, body any) Answer {
	c.T.Helper()
	text, raw := body.(string)
	if !raw && body != nil {
		encoded, err := json.Marshal(body)
		assert.NoError(c.T, err)
		text = string(encoded)
	}
	request := func() *http.Request {
		r := httptest.NewRequestWithContext(c.T.Context(), method, path, strings.NewReader(text))
		r.Header.Set("Content-Type", "application/json")
		maps.Copy(r.Header, c.Header)
		return r
	}
	answer := Answer{httptest.NewRecorder(), c.T}
	c.Handler.ServeHTTP(answer.ResponseRecorder, request())
	assert.NoError(c.T, conforms(request(), answer.ResponseRecorder), "%s %s", method, path)
	return answer
}

// conforms checks the answer and, if the server accepted it, the request.
func conforms(r *http.Request, answer *httptest.ResponseRecorder) error {
	routes, err := contractRoutes()
	if strings.HasPrefix(r.URL.Path, "/api/v1/console/") {
		routes, err = consoleRoutes()
	}
	if err != nil {
		return err
	}
	route, params, err := routes.FindRoute(r)
	if err != nil && (answer.Code == http.StatusNotFound || answer.Code == http.StatusMethodNotAllowed) {
		return nil
	} else if err != nil {
		return err
	}
	options := &openapi3filter.Options{
		AuthenticationFunc: openapi3filter.NoopAuthenticationFunc, IncludeResponseStatus: true,
		ExcludeResponseBody: answer.Header().Get("Content-Encoding") != "",
	}
	input := &openapi3filter.RequestValidationInput{Request: r, PathParams: params, Route: route, Options: options}
	if answer.Code < http.StatusBadRequest {
		if err := openapi3filter.ValidateRequest(r.Context(), input); err != nil {
			return err
		}
	}
	return openapi3filter.ValidateResponse(r.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: answer.Code, Header: answer.Header(), Options: options,
		Body: io.NopCloser(bytes.NewReader(answer.Body.Bytes())),
	})
}

// OK requires a 200, and decodes it into v unless that is nil.
func (a Answer) OK(v any) {
	a.t.Helper()
	require.Equal(a.t, http.StatusOK, a.Code, a.Body.String())
	if v != nil {
		require.NoError(a.t, json.Unmarshal(a.Body.Bytes(), v))
	}
}

// Refused requires a problem of this status and code.
func (a Answer) Refused(status int, code string) (p api.Problem) {
	a.t.Helper()
	require.Equal(a.t, status, a.Code, a.Body.String())
	require.NoError(a.t, json.Unmarshal(a.Body.Bytes(), &p))
	require.Equal(a.t, code, p.Code)
	return p
}
