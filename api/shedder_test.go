package api

import (
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
)

const (
	formPath   = "/api/v1/forms/benke"
	searchPath = "/api/v1/plans/benke"
	classPath  = "/api/v1/console/batches/benke/candidates"
)

// node answers every route with work, under the default limits.
func node(t testing.TB, work gin.HandlerFunc) *Router {
	t.Helper()
	cfg := config.Default()
	cfg.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("192.0.2.1/32")}
	r, err := NewRouter(cfg, slog.New(slog.DiscardHandler), nil)
	require.NoError(t, err)
	r.Traffic = NewTraffic(cfg.Limits.MaxDelay)
	r.V1.PUT("/forms/:batch", work)
	r.V1.GET("/plans/:batch", work)
	r.V1.GET("/console/batches/:batch/candidates", work)
	return r
}

func call(r *Router, method, path string, body io.Reader) *httptest.ResponseRecorder {
	answer := httptest.NewRecorder()
	r.ServeHTTP(answer, httptest.NewRequest(method, path, body))
	return answer
}

// backend serves one request at a time, at a rate.
func backend(perSecond int) gin.HandlerFunc {
	turn := make(chan struct{}, 1)
	return func(*gin.Context) {
		turn <- struct{}{}
		time.Sleep(time.Second / time.Duration(perSecond))
		<-turn
	}
}

// reviewFor stands in for Run, whose pipe cannot work on a test's clock.
func reviewFor(r *Router, d time.Duration) {
	for range d / reviewInterval {
		time.Sleep(reviewInterval)
		r.Traffic.review(reviewInterval)
	}
}

func TestALongQueueThatMovesIsNotShed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r, end := node(t, backend(1000)), time.Now().Add(5*time.Second)
		var clients sync.WaitGroup
		for i := range 2400 {
			method, path := http.MethodPut, formPath
			if i%10 == 0 {
				method, path = http.MethodGet, searchPath
			}
			clients.Go(func() {
				for time.Now().Before(end) && assert.Equal(t, http.StatusOK, call(r, method, path, nil).Code) {
				}
			})
		}
		reviewFor(r, 5*time.Second)
		clients.Wait()
	})
}

func TestOverloadIsShedByPriorityAndEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const capacity = 500
		r := node(t, backend(capacity))
		var (
			all                             sync.WaitGroup
			saves, lists, lesser, slow, hit atomic.Int64
		)
		r.Traffic.TurnedAway = func(*gin.Context, *Problem) { hit.Add(1) }
		all.Go(func() { reviewFor(r, 27*time.Second) })
		steady := time.Now().Add(18 * time.Second)
		offer := func(method, path string, served *atomic.Int64) {
			all.Go(func() {
				begun := time.Now()
				answer := call(r, method, path, nil)
				if answer.Code != http.StatusOK {
					assert.Equal(t, http.StatusServiceUnavailable, answer.Code)
					assert.NotEmpty(t, answer.Header().Get("Retry-After"))
				} else if begun.After(steady) {
					served.Add(1)
					if time.Since(begun) > time.Second {
						slow.Add(1)
					}
				}
			})
		}
		for i := range 22 * 2 * capacity {
			time.Sleep(time.Second / (2 * capacity))
			offer(http.MethodPut, formPath, &saves)
			if i%7 == 0 {
				offer(http.MethodGet, classPath, &lists)
				offer(http.MethodGet, classPath+"?q=li", &lesser)
				offer(http.MethodGet, searchPath, &lesser)
			}
		}
		all.Wait()
		assert.InEpsilon(t, 4*capacity, saves.Load()+lists.Load(), 0.05, "the backend stays busy")
		assert.Positive(t, lists.Load())
		assert.Positive(t, hit.Load())
		assert.Zero(t, lesser.Load())
		assert.Zero(t, slow.Load())
		assert.False(t, r.Traffic.shedder.wary.Load(), "five seconds later")
	})
}

type dawdler struct{}

func (dawdler) Read([]byte) (int, error) {
	time.Sleep(10 * time.Second)
	return 0, io.EOF
}

func TestSlowClientsAndASickShardAreNotOverload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		r := node(t, func(c *gin.Context) {
			if _, _ = io.Copy(io.Discard, c.Request.Body); c.Param("batch") == "sick" {
				time.Sleep(3 * time.Second)
				c.Status(http.StatusServiceUnavailable)
			}
		})
		var all sync.WaitGroup
		all.Go(func() { reviewFor(r, 15*time.Second) })
		for range 1500 {
			time.Sleep(10 * time.Millisecond)
			all.Go(func() { call(r, http.MethodPut, formPath, dawdler{}) })
			all.Go(func() { call(r, http.MethodPut, "/api/v1/forms/sick", nil) })
			require.False(t, r.Traffic.shedder.wary.Load())
		}
		all.Wait()
	})
}

func TestAFullProxyShedsLesserRoutes(t *testing.T) {
	r := node(t, func(*gin.Context) {})
	r.Traffic.shedder.wait.Store(int64(100 * time.Millisecond))
	searchAfter := func(peer string) int {
		note, answer := httptest.NewRequest(http.MethodPut, formPath, nil), httptest.NewRecorder()
		note.RemoteAddr, note.Header = peer+":1", http.Header{turnedAwayHeader: {"1"}, "X-Forwarded-For": {"198.51.100.7"}}
		r.ServeHTTP(answer, note)
		assert.Equal(t, http.StatusServiceUnavailable, answer.Code)
		r.Traffic.review(reviewInterval)
		return call(r, http.MethodGet, searchPath, nil).Code
	}
	assert.Equal(t, http.StatusOK, searchAfter("192.0.2.9"), "a stranger's word")
	assert.Equal(t, http.StatusServiceUnavailable, searchAfter("192.0.2.1"))
	assert.Equal(t, http.StatusOK, call(r, http.MethodPut, formPath, strings.NewReader("{}")).Code)
}

// One request runs at a time and each is quick, so only the wait before the handler shows the queue.
func TestAShortageOfCPUIsShed(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	r := node(t, func(*gin.Context) {
		for begun := time.Now(); time.Since(begun) < 2*time.Millisecond; {
		}
	})
	r.Traffic = NewTraffic(100 * time.Millisecond)
	go func() { assert.NoError(t, r.Traffic.Run(t.Context())) }()
	server := httptest.NewServer(r)
	defer server.Close()
	client, end := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 400}}, time.Now().Add(time.Minute)
	var (
		clients sync.WaitGroup
		shed    atomic.Bool
	)
	for range 400 {
		clients.Go(func() {
			for !shed.Load() && time.Now().Before(end) {
				res, err := client.Get(server.URL + searchPath)
				if assert.NoError(t, err) && assert.NoError(t, res.Body.Close()) && res.StatusCode == http.StatusServiceUnavailable {
					shed.Store(true)
				}
			}
		})
	}
	clients.Wait()
	assert.True(t, shed.Load())
}

func BenchmarkTraffic(b *testing.B) {
	for _, state := range []string{"off", "on"} {
		b.Run(state, func(b *testing.B) {
			r := node(b, func(*gin.Context) {})
			if state == "off" {
				r.Traffic = nil
			}
			request, answer := httptest.NewRequest(http.MethodGet, searchPath, nil), httptest.NewRecorder()
			b.ReportAllocs()
			for b.Loop() {
				r.ServeHTTP(answer, request)
			}
		})
	}
}
