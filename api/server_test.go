package api_test

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/internal/config"
)

// serve returns the address, and a function that shuts down and returns what Serve did.
func serve(t *testing.T, cfg config.Config, h http.HandlerFunc) (address string, stop func() error) {
	t.Helper()
	l, err := api.Listen(t.Context(), "127.0.0.1:0", cfg)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- api.Serve(ctx, l, h, slog.New(slog.DiscardHandler)) }()
	return l.Addr().String(), func() error {
		cancel()
		return <-done
	}
}

func get(client *http.Client, url string) string {
	res, err := client.Get(url)
	if err != nil {
		return err.Error()
	}
	defer res.Body.Close()
	body, _ := io.ReadAll(res.Body)
	return string(body)
}

func TestPlainHTTPIsRefusedBeyondLoopback(t *testing.T) {
	for _, address := range []string{":0", "0.0.0.0:0"} {
		_, err := api.Listen(t.Context(), address, config.Default())
		assert.ErrorContains(t, err, "not a loopback address", address)
	}
}

func TestTLS(t *testing.T) {
	// It lends its certificate, and a client that trusts it.
	lender := httptest.NewUnstartedServer(nil)
	lender.EnableHTTP2 = true
	lender.StartTLS()
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	require.NoError(t, err)

	cfg, dir := config.Default(), t.TempDir()
	cfg.TLS = config.TLS{Certificate: filepath.Join(dir, "chain.pem"), Key: filepath.Join(dir, "key.pem")}
	_, err = api.Listen(t.Context(), "127.0.0.1:0", cfg)
	require.ErrorContains(t, err, "chain.pem")

	require.NoError(t, os.WriteFile(cfg.TLS.Certificate, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw}), 0o600))
	require.NoError(t, os.WriteFile(cfg.TLS.Key, pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}), 0o600))
	address, stop := serve(t, cfg, func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Proto) })
	assert.Equal(t, "HTTP/2.0", get(lender.Client(), "https://"+address))
	assert.NotEqual(t, "HTTP/1.1", get(lender.Client(), "http://"+address))
	lender.Client().CloseIdleConnections()
	assert.NoError(t, stop())
}

func TestShuttingDownFinishesRequestsUnderWay(t *testing.T) {
	entered, release := make(chan struct{}), make(chan struct{})
	address, stop := serve(t, config.Default(), func(w http.ResponseWriter, r *http.Request) {
		close(entered)
		<-release
		if r.Context().Err() == nil {
			_, _ = io.WriteString(w, "saved")
		}
	})
	answer, stopped := make(chan string, 1), make(chan error, 1)
	go func() { answer <- get(http.DefaultClient, "http://"+address) }()
	<-entered
	go func() { stopped <- stop() }()
	require.Eventually(t, func() bool {
		conn, err := net.Dial("tcp", address)
		return err != nil || conn.Close() != nil
	}, 10*time.Second, time.Millisecond, "it takes no new connections")
	assert.Empty(t, stopped)
	close(release)
	assert.Equal(t, "saved", <-answer)
	assert.NoError(t, <-stopped)
}

func TestForwardedAddressesAreBelievedOnlyFromTrustedProxies(t *testing.T) {
	proxies := []netip.Prefix{netip.MustParsePrefix("10.0.0.0/24")}
	for name, c := range map[string]struct {
		trusted   []netip.Prefix
		peer      string
		forwarded []string
		want      string
	}{
		"no proxy is declared":       {nil, "127.0.0.1", []string{home}, "127.0.0.1"},
		"from a stranger":            {proxies, school, []string{home}, school},
		"from the proxy":             {proxies, "10.0.0.1", []string{home}, home},
		"through two proxies":        {proxies, "10.0.0.1", []string{home + ", 10.0.0.2"}, home},
		"after the client's own":     {proxies, "10.0.0.1", []string{school + ", " + home}, home},
		"on a line after the client": {proxies, "10.0.0.1", []string{school, home}, home},
		"not an address":             {proxies, "10.0.0.1", []string{"unknown"}, "10.0.0.1"},
		"mapped into IPv6":           {proxies, "10.0.0.1", []string{"::ffff:" + home}, home},
	} {
		router, err := api.NewRouter(config.Config{TrustedProxies: c.trusted}, slog.New(slog.DiscardHandler), nil)
		require.NoError(t, err)
		router.GET("/", func(c *gin.Context) { c.String(http.StatusOK, api.OriginOf(c).Address.String()) })
		r, answer := httptest.NewRequest(http.MethodGet, "/", nil), httptest.NewRecorder()
		r.RemoteAddr = c.peer + ":1"
		r.Header = http.Header{"X-Forwarded-For": c.forwarded, "X-Real-Ip": {"203.0.113.1"}}
		router.ServeHTTP(answer, r)
		assert.Equal(t, c.want, answer.Body.String(), name)
	}
}

func TestAPanicIsLoggedByRouteAndNotShown(t *testing.T) {
	var log strings.Builder
	router, err := api.NewRouter(config.Default(), slog.New(slog.NewTextHandler(&log, nil)), nil)
	require.NoError(t, err)
	router.V1.GET("/things/:id", func(*gin.Context) { panic("the cause") })
	answer := httptest.NewRecorder()
	router.ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/api/v1/things/private", nil))
	assert.Equal(t, http.StatusInternalServerError, answer.Code)
	assert.NotContains(t, answer.Body.String(), "the cause")
	assert.Contains(t, log.String(), "the cause")
	assert.NotContains(t, log.String(), "things/private")
}
