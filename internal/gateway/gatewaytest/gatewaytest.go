// Package gatewaytest is an SMS gateway on loopback, which checks each call as docs/notifications.md tells operators to.
package gatewaytest

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"zhiyuan/internal/config"
	"zhiyuan/internal/gateway"
)

// Text is a message as it arrives.
type Text struct {
	gateway.Message
	Text string
}

// Gateway keeps what it is sent.
type Gateway struct {
	Config config.Gateway
	// Down makes it answer 502. Refused counts those calls.
	Down    atomic.Bool
	Refused atomic.Int32

	mu    sync.Mutex
	texts []Text
}

// Start runs a gateway until the test ends.
func Start(t testing.TB) *Gateway {
	g := &Gateway{Config: config.Default().Gateway}
	secret := rand.Text() + rand.Text()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		mac := hmac.New(sha256.New, []byte(secret))
		_, _ = fmt.Fprintf(mac, "%s.%s.%s", r.Header.Get("webhook-id"), r.Header.Get("webhook-timestamp"), body)
		assert.Equal(t, "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)), r.Header.Get("webhook-signature"))
		sent, _ := strconv.ParseInt(r.Header.Get("webhook-timestamp"), 10, 64)
		assert.WithinDuration(t, time.Now(), time.Unix(sent, 0), time.Minute)
		if g.Down.Load() {
			g.Refused.Add(1)
			// A careless gateway quotes the request.
			http.Error(w, string(body), http.StatusBadGateway)
			return
		}
		var call struct{ Messages []Text }
		assert.NoError(t, json.Unmarshal(body, &call))
		g.mu.Lock()
		defer g.mu.Unlock()
		g.texts = append(g.texts, call.Messages...)
	}))
	t.Cleanup(server.Close)
	g.Config.URL, g.Config.Secret = server.URL, secret
	return g
}

// Take returns what has come since it was last called.
func (g *Gateway) Take() (texts []Text) {
	g.mu.Lock()
	defer g.mu.Unlock()
	texts, g.texts = g.texts, nil
	return texts
}

// Await takes the first message of a kind, as soon as there is one.
func (g *Gateway) Await(t testing.TB, kind gateway.Kind) (text Text) {
	t.Helper()
	arrived := func() bool {
		g.mu.Lock()
		defer g.mu.Unlock()
		i := slices.IndexFunc(g.texts, func(text Text) bool { return text.Kind == kind })
		if i >= 0 {
			text = g.texts[i]
			g.texts = slices.Delete(g.texts, i, i+1)
		}
		return i >= 0
	}
	if !assert.Eventually(t, arrived, 30*time.Second, 5*time.Millisecond, "no %s came", kind) {
		t.FailNow()
	}
	return text
}
