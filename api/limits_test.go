package api_test

import (
	"log/slog"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/internal/config"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

const home, school = "192.0.2.1", "198.51.100.1"

// limited has the routes /a and /b behind a limiter.
type limited struct {
	*api.Router
	ring *keys.Ring
}

func newLimited(t *testing.T, limits config.Limits) limited {
	t.Helper()
	router, err := api.NewRouter(config.Default(), slog.New(slog.DiscardHandler), nil)
	require.NoError(t, err)
	l := limited{router, keys.Generate()}
	router.Use(api.NewLimiter(limits, l.ring).Middleware(func(*gin.Context, keys.Token, *api.Problem) {}))
	router.GET("/a", func(*gin.Context) {})
	router.GET("/b", func(*gin.Context) {})
	return l
}

func (l limited) signIn(c ledger.Candidate) string {
	return l.ring.SignToken(keys.NewToken(c, time.Now().Add(time.Hour)))
}

// served sends n requests, and counts those that got through.
func (l limited) served(n int, path, address, token string) (served int) {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	r.RemoteAddr = netip.AddrPortFrom(netip.MustParseAddr(address), 1).String()
	r.Header.Set("Authorization", "Bearer "+token)
	for range n {
		answer := httptest.NewRecorder()
		if l.ServeHTTP(answer, r); answer.Code == http.StatusOK {
			served++
		}
	}
	return served
}

func TestLimitPerAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimited(t, config.Limits{PerAddress: 2})
		assert.Equal(t, 6, l.served(20, "/a", home, ""))
		assert.Zero(t, l.served(20, "/b", home, "forged"))
		assert.Zero(t, l.served(20, "/a", "::ffff:"+home, ""))
		assert.Equal(t, 6, l.served(20, "/a", "192.0.2.2", ""))
		assert.Equal(t, 6, l.served(20, "/a", home, l.signIn(1)), "strangers do not spend the candidates' share")
		assert.Zero(t, l.served(20, "/a", home, l.signIn(2)))

		assert.Equal(t, 6, l.served(20, "/a", "2001:db8:0:1::1", ""))
		assert.Zero(t, l.served(20, "/a", "2001:db8:0:1:ffff::2", ""))
		assert.Equal(t, 6, l.served(20, "/a", "2001:db8:0:2::1", ""))
	})
}

func TestLimitPerCandidate(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimited(t, config.Limits{PerCandidate: 1, PerAddress: 3})
		token := l.signIn(1)
		assert.Equal(t, 3, l.served(100, "/a", school, token))
		assert.Zero(t, l.served(100, "/b", home, token))
		assert.Equal(t, 3, l.served(100, "/a", school, l.signIn(2)), "what was refused cost the school nothing")
		assert.Equal(t, 3, l.served(100, "/a", school, l.signIn(1)), "an earlier token cannot hold up a new session")
	})
}

func TestLimitPerRoute(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := newLimited(t, config.Limits{PerRoute: 2})
		assert.Equal(t, 6, l.served(20, "/a", home, ""))
		assert.Zero(t, l.served(20, "/a", school, ""))
		assert.Equal(t, 6, l.served(20, "/b", school, ""))
		assert.Equal(t, 6, l.served(20, "/a", school, l.signIn(1)))
	})
}

func TestTheDefaultsLetASchoolStartInOneInstant(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const pupils = 3000
		l, served := newLimited(t, config.Default().Limits), 0
		for c := range ledger.Candidate(pupils) {
			served += l.served(3, "/a", school, "") + l.served(6, "/b", school, l.signIn(c))
		}
		assert.Equal(t, 9*pupils, served)
	})
}

func TestFailedAttemptsSlowDown(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := api.NewLimiter(config.Limits{}, keys.Generate())
		attempt := func(id, address string, outcome error) error {
			_, err := api.Attempt(l, id, ledger.Origin{Address: netip.MustParseAddr(address)}, func() (int, error) { return 0, outcome })
			return err
		}
		for range 50 {
			require.NoError(t, attempt("1234X", home, nil))
			require.ErrorIs(t, attempt("1234X", home, ledger.ErrUnavailable), ledger.ErrUnavailable)
		}
		for range 10 {
			require.NoError(t, attempt("1234X", home, nil), "and a success forgives nothing")
			require.ErrorIs(t, attempt("1234X", home, api.ErrNoSession), api.ErrNoSession)
		}
		for range 100 {
			p := api.ProblemOf(attempt(" １２３４x", home, nil))
			require.Equal(t, []int{http.StatusTooManyRequests, 60}, []int{p.Status, p.RetryAfter})
		}
		assert.NoError(t, attempt("1234X", school, nil))
		assert.NoError(t, attempt("5678X", home, nil))
		time.Sleep(time.Minute)
		assert.NoError(t, attempt("1234X", home, nil))
	})
}

func TestAttemptsUnderWayCount(t *testing.T) {
	l, underWay := api.NewLimiter(config.Limits{}, keys.Generate()), 0
	var guess func() (int, error)
	guess = func() (int, error) {
		return api.Attempt(l, "1234X", ledger.Origin{}, func() (int, error) {
			underWay++
			return guess()
		})
	}
	_, err := guess()
	assert.Equal(t, http.StatusTooManyRequests, api.ProblemOf(err).Status)
	assert.Equal(t, 10, underWay)
}
