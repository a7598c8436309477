package api_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/internal/config"
	"zhiyuan/web"
)

func guardedAnswer(t *testing.T, method, url string, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	router, err := api.NewRouter(config.Default(), slog.New(slog.DiscardHandler), nil)
	require.NoError(t, err)
	router.Pages = web.Console(web.Handler())
	router.V1.POST("/session", func(c *gin.Context) { api.SetSessionCookie(c, "token") })
	r, answer := httptest.NewRequest(method, url, nil), httptest.NewRecorder()
	r.Header = header
	router.ServeHTTP(answer, r)
	return answer
}

func TestEveryPageHasThePolicies(t *testing.T) {
	for _, path := range []string{"/", "/batches/benke", "/console/", "/console/staff"} {
		plain := guardedAnswer(t, http.MethodGet, "http://site"+path, nil).Header()
		assert.Equal(t, api.PagePolicy, plain.Get("Content-Security-Policy"), path)
		assert.Empty(t, plain.Get("Strict-Transport-Security"), path)
		assert.Equal(t, api.TransportPolicy, guardedAnswer(t, http.MethodGet, "https://site"+path, nil).Header().Get("Strict-Transport-Security"), path)
	}
}

func TestOnlyTheSitesOwnPagesGetACookie(t *testing.T) {
	for _, header := range []http.Header{{"Sec-Fetch-Site": {"cross-site"}}, {"Sec-Fetch-Site": {"same-site"}}, {"Origin": {"https://other"}}} {
		answer := guardedAnswer(t, http.MethodPost, "https://site/api/v1/session", header)
		assert.Equal(t, http.StatusForbidden, answer.Code, header)
		assert.Empty(t, answer.Header().Get("Set-Cookie"), header)
	}
	for _, header := range []http.Header{{}, {"Sec-Fetch-Site": {"same-origin"}}, {"Origin": {"https://site"}}} {
		cookie, err := http.ParseSetCookie(guardedAnswer(t, http.MethodPost, "https://site/api/v1/session", header).Header().Get("Set-Cookie"))
		require.NoError(t, err, header)
		assert.Equal(t, []any{true, true, http.SameSiteStrictMode}, []any{cookie.Secure, cookie.HttpOnly, cookie.SameSite})
	}
}
