package rehearsal

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"sync"
	"time"
)

const (
	// patience is that of the candidates' page.
	patience = 15 * time.Second
	// A connection that has been idle for longer may be closed just as it is used.
	maxIdle   = 60 * time.Second
	maxAnswer = 4 << 20
)

// wire sends HTTP/1.1 requests. http.Client would spend about as much on one as the site
// does, and repeats some by itself, which would hide failures.
type wire struct {
	host string
	dial func(context.Context) (net.Conn, error)

	mu   sync.Mutex
	idle []*connection
}

type connection struct {
	net.Conn
	in   *bufio.Reader
	out  []byte
	used time.Time
}

func newWire(address string, trust *tls.Config) (*wire, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" || len(u.Path) > 1 {
		return nil, fmt.Errorf("the site's address must be like https://HOST or http://HOST:PORT, not %q", address)
	}
	plain := &net.Dialer{Timeout: patience}
	dial := plain.DialContext
	if u.Scheme == "https" {
		trust = cmp.Or(trust, &tls.Config{}).Clone()
		trust.ClientSessionCache, trust.CurvePreferences = tls.NewLRUClientSessionCache(1), []tls.CurveID{tls.X25519, tls.CurveP256}
		trust.DynamicRecordSizingDisabled = true
		dial = (&tls.Dialer{NetDialer: plain, Config: trust}).DialContext
	}
	target := net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), u.Scheme))
	return &wire{host: u.Host, dial: func(ctx context.Context) (net.Conn, error) { return dial(ctx, "tcp", target) }}, nil
}

// answer has status 0 if none came, and then the cause as its body.
type answer struct {
	status     int
	retryAfter bool
	body       []byte
}

// refused reports whether the site said, as it should, to come back later.
func (a answer) refused() bool {
	return a.retryAfter && (a.status == http.StatusTooManyRequests || a.status == http.StatusServiceUnavailable)
}

func (a answer) String() string { return fmt.Sprintf("%d %.200s", a.status, bytes.TrimSpace(a.body)) }

// do takes compressed answers, as a browser does, unless the caller wants to read them.
func (w *wire) do(ctx context.Context, method, path, token string, readable bool, body ...[]byte) answer {
	c, err := w.take(ctx)
	if err != nil {
		return answer{body: []byte(err.Error())}
	}
	length := 0
	for _, part := range body {
		length += len(part)
	}
	c.out = fmt.Appendf(c.out[:0], "%s /api/v1%s HTTP/1.1\r\nHost: %s\r\nContent-Type: application/json\r\nContent-Length: %d\r\n", method, path, w.host, length)
	if token != "" {
		c.out = fmt.Appendf(c.out, "Authorization: Bearer %s\r\n", token)
	}
	if !readable {
		c.out = append(c.out, "Accept-Encoding: gzip\r\n"...)
	}
	c.out = append(c.out, "\r\n"...)
	for _, part := range body {
		c.out = append(c.out, part...)
	}

	a, reusable, err := c.exchange()
	if err != nil {
		a = answer{body: []byte(err.Error())}
	}
	if err != nil || !reusable {
		_ = c.Close() // nothing more is wanted of it
		return a
	}
	w.keep(c)
	return a
}

func (w *wire) keep(c *connection) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.idle = append(w.idle, c)
}

func (c *connection) exchange() (a answer, reusable bool, err error) {
	c.used = time.Now()
	if err := c.SetDeadline(c.used.Add(patience)); err != nil {
		return a, false, err
	}
	if _, err := c.Write(c.out); err != nil {
		return a, false, err
	}
	res, err := http.ReadResponse(c.in, nil)
	if err != nil {
		return a, false, err
	}
	defer res.Body.Close()
	body, err := io.ReadAll(io.LimitReader(res.Body, maxAnswer))
	return answer{res.StatusCode, res.Header.Get("Retry-After") != "", body}, !res.Close, err
}

func (w *wire) take(ctx context.Context) (*connection, error) {
	w.mu.Lock()
	if last := len(w.idle) - 1; last >= 0 && time.Since(w.idle[last].used) < maxIdle {
		c := w.idle[last]
		w.idle = w.idle[:last]
		w.mu.Unlock()
		return c, nil
	}
	w.mu.Unlock()
	w.hangUp(maxIdle)
	return w.connect(ctx)
}

func (w *wire) connect(ctx context.Context) (*connection, error) {
	conn, err := w.dial(ctx)
	if err != nil {
		return nil, err
	}
	return &connection{Conn: conn, in: bufio.NewReader(conn)}, nil
}

// hangUp closes the connections that have been idle for a time.
func (w *wire) hangUp(after time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for len(w.idle) > 0 && time.Since(w.idle[0].used) >= after {
		_ = w.idle[0].Close() // nothing is under way on it
		w.idle = w.idle[1:]
	}
}
