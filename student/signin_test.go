package student_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/width"

	"zhiyuan/api"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

func TestActivation(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		c := visitor(t, s)
		p, other := s.Register(sitetest.Profile(1)), s.Register(sitetest.Profile(2))
		refused := func(body object, code string) {
			t.Helper()
			c.Do(http.MethodPost, "/api/v1/activation", body).Refused(http.StatusUnauthorized, code)
		}
		c.Do(http.MethodPost, "/api/v1/session", signIn(p)).Refused(http.StatusUnauthorized, "sign_in_failed")
		refused(object{"id_number": p.IDNumber, "code": other.Code, "key": p.Key}, "activation_failed")
		refused(object{"id_number": sitetest.Profile(3).IDNumber, "code": p.Code, "key": p.Key}, "activation_failed")

		asTyped := object{"id_number": " " + width.Widen.String(p.IDNumber), "code": strings.ToLower(strings.ReplaceAll(p.Code, "-", " ")), "key": p.Key}
		enter(c, "activation", asTyped)
		enter(c, "activation", activation(p)) // as if the first answer was lost
		refused(object{"id_number": p.IDNumber, "code": p.Code, "key": other.Key}, "code_used")

		answer := enter(c, "session", signIn(p)).Do(http.MethodGet, "/api/v1/me", nil)
		var me object
		answer.OK(&me)
		assert.Equal(t, p.ExamNumber, me["exam_number"])
		assert.Equal(t, p.IDNumber[:3]+"***********"+p.IDNumber[14:], me["id_number"])
		assert.NotContains(t, answer.Body.String(), p.Phone)

		other.CodeExpires = time.Now().Add(-time.Second)
		s.Correct(other, ledger.Correct)
		refused(activation(other), "code_expired")
	})
}

func TestWhatEndsASession(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		first, p := candidate(t, s, 1)

		second := enter(first, "session", signIn(p))
		save(first, 0, sitetest.Choices(1)).Refused(http.StatusUnauthorized, "session_ended")
		save(second, 0, sitetest.Choices(1)).OK(nil)

		require.Equal(t, http.StatusNoContent, second.Do(http.MethodDelete, "/api/v1/session", nil).Code)
		second.Do(http.MethodGet, benke, nil).Refused(http.StatusUnauthorized, "session_ended")

		third := enter(first, "session", signIn(p))
		p.CodeIssue++
		s.Correct(p, ledger.Reissue)
		third.Do(http.MethodGet, benke, nil).Refused(http.StatusUnauthorized, "session_ended")
		third.Do(http.MethodPost, "/api/v1/session", signIn(p)).Refused(http.StatusUnauthorized, "sign_in_failed")
		third.Do(http.MethodPost, "/api/v1/activation", activation(p)).Refused(http.StatusUnauthorized, "activation_failed")

		p.Code = s.Keys.ActivationCode(p.ID, p.CodeIssue)
		fourth := enter(first, "activation", activation(p))
		assert.EqualValues(t, 1, readForm(fourth).Revision, "a reset keeps the form")

		s.StopClock(time.Now().Add(s.Config.SessionLifetime + time.Second))
		fourth.Do(http.MethodGet, benke, nil).Refused(http.StatusUnauthorized, "session_ended")
	})
}

func TestOnlyTheCurrentIDNumberSignsIn(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		c, p := candidate(t, s, 1)
		before := p
		p.IDNumber = sitetest.Profile(2).IDNumber
		p.CodeIssue++
		p.Code = s.Keys.ActivationCode(p.ID, p.CodeIssue)
		pointers := []ledger.Pointer{{Lookup: s.Keys.Lookup(p.IDNumber), Candidate: p.ID}}
		require.NoError(t, s.DB.Write(t.Context(), func(tx *records.Tx) error { return tx.PutPointers(pointers) }))
		require.NoError(t, s.Ledger.Publish(t.Context(), pointers))
		s.Correct(p, ledger.Reissue)

		enter(c, "activation", activation(p))
		c.Do(http.MethodPost, "/api/v1/session", signIn(before)).Refused(http.StatusUnauthorized, "sign_in_failed")

		s.Correct(p, ledger.Remove)
		c.Do(http.MethodPost, "/api/v1/session", signIn(p)).Refused(http.StatusUnauthorized, "sign_in_failed")
	})
}

func TestAPageLeftOpenCannotUseTheNextPersonsCookie(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	earlier, next := s.Register(sitetest.Profile(1)), s.Register(sitetest.Profile(2))
	cookie, err := http.ParseSetCookie(visitor(t, s).Do(http.MethodPost, "/api/v1/activation", activation(next)).Header().Get("Set-Cookie"))
	require.NoError(t, err)
	assert.True(t, cookie.HttpOnly)
	browser := visitor(t, s).With("Cookie", cookie.Name+"="+cookie.Value)

	stale := browser.With(api.CandidateHeader, earlier.ExamNumber)
	save(stale, 0, sitetest.Choices(1)).Refused(http.StatusUnauthorized, "session_ended")
	stale.Do(http.MethodGet, benke, nil).Refused(http.StatusUnauthorized, "session_ended")
	stale.Do(http.MethodDelete, "/api/v1/session", nil).Refused(http.StatusUnauthorized, "session_ended")
	save(browser, 0, sitetest.Choices(1)).Refused(http.StatusBadRequest, "invalid_request")
	save(browser.With(api.CandidateHeader, next.ExamNumber), 0, sitetest.Choices(1)).OK(nil)
}

func TestForeignTokensAreRefused(t *testing.T) {
	c, _ := candidate(t, sitetest.Embedded(t), 1)
	elsewhere := visitor(t, sitetest.Embedded(t))
	for _, header := range []string{"", "Bearer ", "Bearer abc", c.Header.Get("Authorization")} {
		elsewhere.With("Authorization", header).Do(http.MethodGet, "/api/v1/me", nil).Refused(http.StatusUnauthorized, "no_session")
	}
}
