package api_test

import (
	"context"
	"io"
	"log/slog"
	"net"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"zhiyuan/api"
)

// pipes is a listener that works on a test's clock.
type pipes chan net.Conn

func (p pipes) Accept() (net.Conn, error) {
	if conn, open := <-p; open {
		return conn, nil
	}
	return nil, net.ErrClosed
}

func (p pipes) Close() error { close(p); return nil }
func (pipes) Addr() net.Addr { return &net.TCPAddr{} }

func TestSlowAndLongRequestsAreCutOff(t *testing.T) {
	const put = "PUT / HTTP/1.1\r\nHost: a\r\n"
	for name, c := range map[string]struct {
		sent, answer string
		stop         bool
		within       time.Duration
	}{
		"silence":                 {"", "", false, 10 * time.Second},
		"half a header":           {put, "", false, 10 * time.Second},
		"a long header":           {put + "Cookie: " + strings.Repeat("a", 32<<10), "431", false, time.Second},
		"half a body":             {put + "Content-Length: 9\r\n\r\n{", "", false, 31 * time.Second},
		"half a body, and a stop": {put + "Content-Length: 9\r\n\r\n{", "", true, 21 * time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			listener, stopped, begun := make(pipes), make(chan error), time.Now()
			ctx, stop := context.WithCancel(t.Context())
			go func() {
				stopped <- api.Serve(ctx, listener, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
					_, _ = io.Copy(io.Discard, r.Body)
				}), slog.New(slog.DiscardHandler))
			}()
			client, server := net.Pipe()
			listener <- server
			go func() { _, _ = io.WriteString(client, c.sent) }()
			if synctest.Wait(); c.stop {
				stop()
			}
			answer, _ := io.ReadAll(client)
			assert.Contains(t, string(answer), c.answer, name)
			assert.LessOrEqual(t, time.Since(begun), c.within, name)
			stop()
			assert.NoError(t, <-stopped, name)
			// net/http lingers over a connection that it has cut off, and the clock stops when this returns.
			synctest.Sleep(time.Second)
		})
	}
}
