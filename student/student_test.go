package student_test

import (
	"net/http"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/api/apitest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

const benke = "/api/v1/forms/benke"

type object = map[string]any

func newRouter(t *testing.T, s *sitetest.Site) *api.Router {
	t.Helper()
	router, err := api.NewRouter(s.Config, s.Log, s.Ledger.Ready)
	require.NoError(t, err)
	student.New(s.Site).Mount(router.V1)
	return router
}

// visitor is somebody who has not signed in.
func visitor(t *testing.T, s *sitetest.Site) apitest.Client {
	t.Helper()
	return apitest.Client{T: t, Handler: newRouter(t, s)}
}

func activation(p sitetest.Person) object {
	return object{"id_number": p.IDNumber, "code": p.Code, "key": p.Key}
}

func signIn(p sitetest.Person) object { return object{"id_number": p.IDNumber, "key": p.Key} }

// enter posts to a route that starts a session, and returns a client in that session.
func enter(c apitest.Client, route string, body object) apitest.Client {
	c.T.Helper()
	var session struct{ Token string }
	c.Do(http.MethodPost, "/api/v1/"+route, body).OK(&session)
	return c.With("Authorization", "Bearer "+session.Token)
}

// candidate registers and activates the nth invented candidate.
func candidate(t *testing.T, s *sitetest.Site, n int) (apitest.Client, sitetest.Person) {
	t.Helper()
	p := s.Register(sitetest.Profile(n))
	return enter(visitor(t, s), "activation", activation(p)), p
}

func save(c apitest.Client, base int, choices []filing.Choice) apitest.Answer {
	c.T.Helper()
	return c.Do(http.MethodPut, benke, object{"base_revision": base, "choices": choices})
}

func readForm(c apitest.Client) (f filing.Form) {
	c.T.Helper()
	c.Do(http.MethodGet, benke, nil).OK(&f)
	return f
}

func TestEveryRouteIsInTheContract(t *testing.T) {
	contract, err := apitest.Contract()
	require.NoError(t, err)
	parameter := regexp.MustCompile(`:(\w+)`)
	for _, r := range newRouter(t, sitetest.Embedded(t)).Routes() {
		path := contract.Paths.Value(parameter.ReplaceAllString(r.Path, "{$1}"))
		assert.True(t, path != nil && path.GetOperation(r.Method) != nil, "%s %s", r.Method, r.Path)
	}
}

func TestPublicRoutes(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		c := visitor(t, s)
		c.Do(http.MethodGet, "/readyz", nil).OK(nil)
		var site struct{ Salt string }
		c.Do(http.MethodGet, "/api/v1/site", nil).OK(&site)
		salt, _ := s.Keys.Stretch()
		assert.Equal(t, salt, site.Salt)
		c.Do(http.MethodGet, "/api/v1/nothing", nil).Refused(http.StatusNotFound, "not_found")
		c.Do(http.MethodPatch, benke, nil).Refused(http.StatusMethodNotAllowed, "method_not_allowed")
	})
}
