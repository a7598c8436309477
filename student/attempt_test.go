package student_test

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/api/apitest"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

const session, school, home = "/api/v1/session", "198.51.100.1", "203.0.113.1"

// from returns a client at an address, on a node of its own.
func from(t *testing.T, s *sitetest.Site, address string) apitest.Client {
	t.Helper()
	return at(visitor(t, s), address)
}

func at(c apitest.Client, address string) apitest.Client {
	router := c.Handler
	c.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.RemoteAddr = address + ":1"
		router.ServeHTTP(w, r)
	})
	return c
}

func guess(idNumber string) object { return object{"id_number": idNumber, "key": keys.PasswordKey{9}} }

func with(body object, name string, value any) object {
	body[name] = value
	return body
}

func codeOf(a apitest.Answer) string {
	var problem struct{ Code string }
	_ = json.Unmarshal(a.Body.Bytes(), &problem)
	return problem.Code
}

// solve asks for a captcha and answers it. It needs the keys, where a person needs eyes.
func solve(c apitest.Client, s *sitetest.Site, idNumber string) object {
	c.T.Helper()
	var made struct{ ID string }
	c.Do(http.MethodPost, "/api/v1/captcha", object{"id_number": idNumber}).OK(&made)
	lookup := s.Keys.Lookup(idNumber)
	challenge, ok := s.Keys.OpenChallenge(made.ID, "captcha:"+string(lookup[:]))
	require.True(c.T, ok)
	return object{"id": made.ID, "answer": challenge.Answer(6, "")}
}

// stopClock stops the site's clock, and returns a function that moves it on.
func stopClock(s *sitetest.Site) (wait func(time.Duration)) {
	s.StopClock(s.Ledger.Now(0).Truncate(time.Second))
	return func(d time.Duration) { s.StopClock(s.Ledger.Now(0).Add(d)) }
}

func TestFailuresBringACaptchaAndLockNobodyOut(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		_, victim := candidate(t, s, 1)
		_, neighbour := candidate(t, s, 2)
		wait, c := stopClock(s), from(t, s, school)
		// The same happens, step for step, to a number that is not registered.
		for _, id := range []string{sitetest.Profile(3).IDNumber, victim.IDNumber} {
			for range 5 {
				c.Do(http.MethodPost, session, guess(id)).Refused(http.StatusUnauthorized, "sign_in_failed")
			}
			c.Do(http.MethodPost, session, guess(id)).Refused(http.StatusUnauthorized, "captcha_required")
			var waits []string
			for range 7 {
				body := with(guess(id), "captcha", solve(c, s, id))
				early := c.Do(http.MethodPost, session, body)
				early.Refused(http.StatusTooManyRequests, "too_many_attempts")
				waits = append(waits, early.Header().Get("Retry-After"))
				pause, _ := time.ParseDuration(waits[len(waits)-1] + "s")
				wait(pause)
				c.Do(http.MethodPost, session, body).Refused(http.StatusUnauthorized, "sign_in_failed")
			}
			assert.Equal(t, []string{"2", "4", "8", "16", "32", "60", "60"}, waits)
		}

		c.Do(http.MethodPost, session, signIn(victim)).Refused(http.StatusUnauthorized, "captcha_required")
		c.Do(http.MethodPost, "/api/v1/activation", activation(victim)).Refused(http.StatusUnauthorized, "captcha_required")
		enter(c, "session", signIn(neighbour))
		enter(from(t, s, home), "session", signIn(victim))

		mine, theirs := solve(c, s, victim.IDNumber), solve(c, s, victim.IDNumber)
		wait(time.Minute)
		c.Do(http.MethodPost, session, with(guess(victim.IDNumber), "captcha", theirs)).Refused(http.StatusUnauthorized, "sign_in_failed")
		enter(c, "session", with(signIn(victim), "captcha", mine))

		wait(time.Hour)
		enter(c, "session", signIn(victim))
	})
}

func TestACaptchaIsGoodOnce(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		c, p := candidate(t, s, 1)
		wait := stopClock(s)
		used, missed, old := solve(c, s, p.IDNumber), solve(c, s, p.IDNumber), solve(c, s, p.IDNumber)
		others := solve(c, s, sitetest.Profile(2).IDNumber)
		refused := func(captcha object) {
			t.Helper()
			c.Do(http.MethodPost, session, with(signIn(p), "captcha", captcha)).Refused(http.StatusUnauthorized, "captcha_required")
		}
		wait(2 * time.Second)
		enter(c, "session", with(signIn(p), "captcha", used))
		refused(used)
		refused(object{"id": fmt.Sprint(used["id"], "\n"), "answer": used["answer"]})
		refused(object{"id": missed["id"], "answer": ""})
		refused(missed)
		refused(others)
		wait(5 * time.Minute)
		refused(old)
	})
}

func TestACaptchaIsDrawnOrSpoken(t *testing.T) {
	c := visitor(t, sitetest.Embedded(t))
	var made struct{ Media string }
	c.Do(http.MethodPost, "/api/v1/captcha", object{"id_number": "1"}).OK(&made)
	_, err := png.Decode(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimPrefix(made.Media, "data:image/png;base64,"))))
	require.NoError(t, err)
	for _, language := range []string{"zh", "en"} {
		c.Do(http.MethodPost, "/api/v1/captcha", object{"id_number": "1", "spoken": language}).OK(&made)
		assert.True(t, strings.HasPrefix(made.Media, "data:audio/wav;base64,UklGR"))
	}
}

func TestGuessesAtOnceOnTwoNodesShareOneCredit(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		_, p := candidate(t, s, 1)
		other := s
		if s.Cluster != nil {
			other = sitetest.Open(t, s.Path)
		}
		var (
			nodes = []apitest.Client{from(t, s, school), from(t, other, school)}
			codes = make([]string, 60)
			all   sync.WaitGroup
		)
		for i := range codes {
			all.Go(func() { codes[i] = codeOf(nodes[i%2].Do(http.MethodPost, session, guess(p.IDNumber))) })
		}
		all.Wait()
		seen := strings.Join(codes, " ")
		assert.Equal(t, []int{5, 55}, []int{strings.Count(seen, "sign_in_failed"), strings.Count(seen, "captcha_required")})
	})
}

func TestARightGuessThatWasOvertakenGetsNoSession(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		_, p := candidate(t, s, 1)
		try := &ledger.Attempt{Lookup: s.Keys.Lookup(p.IDNumber), Now: uint32(time.Now().Unix()), Tallies: [3]ledger.Tally{{Cell: 1}, {Cell: 2}, {Cell: 3, Cost: 9}}}
		_, found, err := s.Ledger.Knock(t.Context(), try)
		require.NoError(t, err)
		require.NoError(t, s.Ledger.Strike(t.Context(), try))
		in := ledger.SignIn{Candidate: p.ID, Session: ledger.Session{1}, Profile: found[0].Entry.Digest, Credential: found[1].Entry.Digest, Attempt: try}
		assert.ErrorIs(t, s.Ledger.StartSession(t.Context(), in), ledger.ErrSuspect)
	})
}

func TestGuessesSpreadOverAddressesOrNumbersAreCounted(t *testing.T) {
	s := sitetest.Embedded(t)
	c, p := candidate(t, s, 1)
	stopClock(s)
	for i := range 20 {
		at(c, fmt.Sprint("203.0.113.", i)).Do(http.MethodPost, session, guess(p.IDNumber)).Refused(http.StatusUnauthorized, "sign_in_failed")
	}
	at(c, school).Do(http.MethodPost, session, signIn(p)).Refused(http.StatusUnauthorized, "captcha_required")

	service, answered := student.New(s.Site), 0
	for i := range 3100 {
		_, err := service.SignIn(t.Context(), fmt.Sprint(i), p.Key, ledger.Origin{})
		if api.ProblemOf(err).Code == "sign_in_failed" {
			answered++
		}
	}
	assert.Equal(t, 3000, answered)
}

func TestWrongPasswordsEndASession(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		c, p := candidate(t, s, 1)
		wrong := keys.PasswordKey{9}
		for range 5 {
			c.Do(http.MethodPost, benke+"/confirm", object{"base_revision": 0, "key": wrong}).Refused(http.StatusForbidden, "wrong_password")
			c.Do(http.MethodPost, benke+"/confirm", object{"base_revision": 0, "key": p.Key}).Refused(http.StatusForbidden, "nothing_to_confirm")
			c.Do(http.MethodPut, "/api/v1/password", object{"key": wrong, "new_key": wrong}).Refused(http.StatusForbidden, "wrong_password")
		}
		c.Do(http.MethodGet, benke, nil).Refused(http.StatusUnauthorized, "session_ended")
		enter(c, "session", signIn(p)).Do(http.MethodPut, "/api/v1/password", object{"key": p.Key, "new_key": wrong}).OK(nil)
	})
}
