package api

import (
	"io"
	"maps"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gin-gonic/gin"
)

// Traffic counts a node's requests by route, and sheds them when it has too many.
// An admitted request pays two readings of the clock and a few atomic additions.
type Traffic struct {
	// TurnedAway, if set, is told of each request that is shed.
	TurnedAway func(*gin.Context, *Problem)

	start   time.Time
	shedder shedder
	// meters is replaced, never changed, when a route gets its first request.
	meters atomic.Pointer[map[route]*meter]
	adding sync.Mutex

	switchedOff atomic.Uint64
}

type route struct{ method, path string }

// NewTraffic sheds nothing until Run is called, and never if maxDelay is 0.
func NewTraffic(maxDelay time.Duration) *Traffic {
	t := &Traffic{start: time.Now(), shedder: shedder{maxDelay: maxDelay}}
	t.meters.Store(&map[route]*meter{})
	return t
}

func (t *Traffic) now() time.Duration { return time.Since(t.start) }

func (t *Traffic) pass(c *gin.Context) {
	m := t.meterOf(c)
	if t.refuses(c, m) {
		m.shed.Add(1)
		t.turnAway(c, m.priority)
		return
	}
	t.shedder.running.Add(1)
	begun := t.now()
	if c.Request.ContentLength == 0 {
		c.Next()
	} else {
		begun = t.nextWithBody(c, begun)
	}
	t.shedder.running.Add(-1)
	if wasSwitchedOff(c) {
		t.switchedOff.Add(1)
		return
	}
	m.count(c.Writer.Status(), t.now()-begun)
}

func (t *Traffic) meterOf(c *gin.Context) *meter {
	r := route{c.Request.Method, c.FullPath()}
	if r.path == "" {
		r = route{"any", "other"} // never the client's own text
	}
	if m := (*t.meters.Load())[r]; m != nil {
		return m
	}
	t.adding.Lock()
	defer t.adding.Unlock()
	meters := maps.Clone(*t.meters.Load())
	if meters[r] == nil {
		name := r.method + " " + r.path
		meters[r] = &meter{priority: priorityOf(name), searchable: name == classList}
		if c.FullPath() == "" {
			meters[r].priority = exempt
		}
		t.meters.Store(&meters)
	}
	return meters[r]
}

// nextWithBody returns when the last of the body came, so that a slow client does not pass for a slow node.
func (t *Traffic) nextWithBody(c *gin.Context, begun time.Duration) time.Duration {
	body := timedBodies.Get().(*timedBody)
	*body = timedBody{c.Request.Body, t, begun}
	c.Request.Body = body
	c.Next()
	c.Request.Body, begun = body.ReadCloser, body.lastRead
	*body = timedBody{}
	timedBodies.Put(body)
	return begun
}

var timedBodies = sync.Pool{New: func() any { return new(timedBody) }}

type timedBody struct {
	io.ReadCloser
	traffic  *Traffic
	lastRead time.Duration
}

func (b *timedBody) Read(p []byte) (int, error) {
	n, err := b.ReadCloser.Read(p)
	b.lastRead = b.traffic.now()
	return n, err
}

// turnedAwayHeader marks a request that nginx had no room for, and passes on without its body to be recorded.
const turnedAwayHeader = "X-Turned-Away"

func (t *Traffic) refuses(c *gin.Context, m *meter) bool {
	if c.Request.ContentLength == 0 && c.Request.Method != http.MethodGet && c.Request.Header[turnedAwayHeader] != nil {
		if c.ClientIP() != c.RemoteIP() {
			t.shedder.proxyFull.Store(true)
		}
		return true
	}
	if !t.shedder.wary.Load() {
		return false
	}
	if m.searchable && c.Query("q") != "" {
		return t.shedder.refuses(deferrable)
	}
	return t.shedder.refuses(m.priority)
}

var (
	errShed = &Problem{Status: http.StatusServiceUnavailable, Code: "busy", Detail: "the site is busy; try again shortly"}
	// Refusing must cost far less than serving, so the answer is made once, and not logged.
	shedBody    = errShed.encode()
	problemType = []string{"application/problem+json"}
	retryAfter  = [...][]string{deferrable: {"10"}, ordinary: {"3"}, essential: {"1"}, exempt: {"1"}}
)

func (t *Traffic) turnAway(c *gin.Context, p priority) {
	if t.TurnedAway != nil {
		t.TurnedAway(c, errShed)
	}
	h := c.Writer.Header()
	h["Content-Type"], h["Cache-Control"], h["Retry-After"] = problemType, noStore, retryAfter[p]
	c.Status(errShed.Status)
	_, _ = c.Writer.Write(shedBody) // a client that has gone will ask again
	c.Abort()
}
