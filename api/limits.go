package api

import (
	"net/http"
	"net/netip"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

const (
	// burst is how long a caller's unused requests are saved up.
	burst = 3 * time.Second

	freeFailures    = 10
	failureInterval = time.Minute
)

// Limiter holds one node's rate limits.
type Limiter struct {
	ring      *keys.Ring
	sessions  *buckets[ledger.Session]
	addresses *buckets[addressKey]
	routes    *buckets[routeKey]
	failures  *buckets[failureKey]
}

// Requests with a genuine token are counted apart, so that strangers cannot use up a candidate's share.
type (
	addressKey struct {
		network  Network
		signedIn bool
	}
	routeKey struct {
		method, path string
		signedIn     bool
	}
	failureKey struct {
		lookup  ledger.Lookup
		network Network
	}
)

// Network is an IPv4 address, or the /64 of an IPv6 one, as every subscriber has at least that.
type Network [16]byte

// NetworkOf returns what an address is counted as.
func NetworkOf(a netip.Addr) Network {
	n := a.As16()
	if a.Is6() {
		clear(n[8:])
	}
	return n
}

// NewLimiter makes a limiter with all its buckets full.
func NewLimiter(cfg config.Limits, ring *keys.Ring) *Limiter {
	return &Limiter{
		ring:      ring,
		sessions:  perSecond[ledger.Session](cfg.PerCandidate),
		addresses: perSecond[addressKey](cfg.PerAddress),
		routes:    perSecond[routeKey](cfg.PerRoute),
		failures:  newBuckets[failureKey](failureInterval, freeFailures*failureInterval),
	}
}

func perSecond[K comparable](rate int) *buckets[K] {
	if rate == 0 {
		return nil
	}
	return newBuckets[K](time.Second/time.Duration(rate), burst)
}

// Middleware answers 429 to a request over any limit. It tells refused of those that had a genuine token.
func (l *Limiter) Middleware(refused func(*gin.Context, keys.Token, *Problem)) gin.HandlerFunc {
	return func(c *gin.Context) {
		text, _ := tokenOf(c)
		token, signedIn := l.ring.ParseToken(text)
		wait, own := l.admit(token.Session, addressOf(c), routeKey{c.Request.Method, c.FullPath(), signedIn})
		if wait == 0 {
			return
		}
		p := &Problem{Status: http.StatusTooManyRequests, Code: "busy", Detail: "too many requests; try again shortly", RetryAfter: seconds(wait)}
		if own {
			p = &Problem{Status: p.Status, Code: "too_fast", Detail: "this session has made too many requests; slow down", RetryAfter: p.RetryAfter}
		}
		if signedIn {
			refused(c, token, p)
		}
		Fail(c, p)
	}
}

// admit asks the narrowest limit first, so that what it refuses costs the others nothing. A candidate
// is counted by session, or whoever kept an earlier token of theirs could hold them up.
// Own means that the caller alone has used up the limit.
func (l *Limiter) admit(session ledger.Session, from netip.Addr, route routeKey) (wait time.Duration, own bool) {
	if route.signedIn {
		if wait = l.sessions.take(session); wait > 0 {
			return wait, true
		}
	}
	if wait = l.addresses.take(addressKey{NetworkOf(from), route.signedIn}); wait == 0 {
		wait = l.routes.take(route)
	}
	return wait, false
}

// Attempt runs try, which checks a password or an activation code, unless too many have been wrong
// for this login from this address. It is for staff: candidates share addresses, and get a captcha instead.
func Attempt[T any](l *Limiter, typedID string, from ledger.Origin, try func() (T, error)) (result T, err error) {
	key := failureKey{l.ring.Lookup(filing.NormaliseID(typedID)), NetworkOf(from.Address)}
	// It is paid for first, or any number of guesses could be under way at once.
	if wait := l.failures.take(key); wait > 0 {
		return result, &Problem{
			Status: http.StatusTooManyRequests, Code: "too_many_attempts", Detail: "too many failed attempts; try again in a minute", RetryAfter: seconds(wait),
		}
	}
	if result, err = try(); !wrongSecret(err) {
		l.failures.giveBack(key)
	}
	return result, err
}

func wrongSecret(err error) bool {
	if err == nil {
		return false
	}
	status := ProblemOf(err).Status
	return status == http.StatusUnauthorized || status == http.StatusForbidden
}

func seconds(wait time.Duration) int { return int((wait + time.Second - 1) / time.Second) }
