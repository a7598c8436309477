package student_test

import (
	"net/http"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

func TestGuessingIsSlowedOnEveryRouteThatTakesASecret(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, p := candidate(t, s, 1)
	wrong, stranger := keys.PasswordKey{9}, sitetest.Profile(2).IDNumber
	for _, guess := range []struct {
		method, path string
		body         object
	}{
		{http.MethodPost, "/api/v1/session", object{"id_number": p.IDNumber, "key": wrong}},
		{http.MethodPost, "/api/v1/session", object{"id_number": stranger, "key": wrong}},
		{http.MethodPost, "/api/v1/activation", object{"id_number": p.IDNumber, "code": "0000-0000-0000", "key": wrong}},
		{http.MethodPost, benke + "/confirm", object{"base_revision": 0, "key": wrong}},
		{http.MethodPut, "/api/v1/password", object{"key": wrong, "new_key": wrong}},
	} {
		c.Handler = newRouter(t, s)
		for range 10 {
			require.Contains(t, []int{http.StatusUnauthorized, http.StatusForbidden}, c.Do(guess.method, guess.path, guess.body).Code, guess.path)
		}
		answer := c.Do(guess.method, guess.path, guess.body)
		answer.Refused(http.StatusTooManyRequests, "too_many_attempts")
		wait, err := strconv.Atoi(answer.Header().Get("Retry-After"))
		require.NoError(t, err)
		assert.True(t, wait >= 1 && wait <= 60, wait)
	}
}

func TestALimitedSaveIsRecordedAndSavesNothing(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	unlimited, p := candidate(t, s, 1)
	s.Config.Limits.PerCandidate = 1
	c := unlimited
	c.Handler = newRouter(t, s)

	saved := 0
	answer := save(c, saved, sitetest.Choices(1))
	for ; answer.Code == http.StatusOK && saved < 100; answer = save(c, saved, sitetest.Choices(1)) {
		saved++
	}
	answer.Refused(http.StatusTooManyRequests, "busy")
	assert.Equal(t, "1", answer.Header().Get("Retry-After"))
	assert.EqualValues(t, saved, readForm(unlimited).Revision)
	c.Do(http.MethodGet, benke, nil) // a refused read is no refused save

	require.NoError(t, s.Events.Flush(t.Context()))
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		events, err := s.DB.Events(t.Context(), p.ID, 1)
		require.NoError(collect, err)
		require.Len(collect, events, 1)
		e := events[0]
		assert.Equal(collect, []any{records.SaveRefused, "benke", "busy", 1}, []any{e.Kind, e.Batch, e.Reason, e.Times})
	}, 10*time.Second, 10*time.Millisecond)
}
