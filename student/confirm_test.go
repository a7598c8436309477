package student_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"zhiyuan/api/apitest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/sitetest"
)

func act(c apitest.Client, name string, base int, key keys.PasswordKey) apitest.Answer {
	c.T.Helper()
	return c.Do(http.MethodPost, benke+"/"+name, object{"base_revision": base, "key": key})
}

func TestConfirmAndUnconfirm(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		b := sitetest.Batch()
		b.Counts, b.Unconfirms, b.ConfirmExtra = filing.ConfirmedCounts, new(1), 2*time.Hour
		s.PutBatch(b, sitetest.Rows())
		c, p := candidate(t, s, 1)
		act(c, "confirm", 0, p.Key).Refused(http.StatusForbidden, "nothing_to_confirm")
		save(c, 0, sitetest.Choices(1)).OK(nil)
		save(c, 1, sitetest.Choices(2)).OK(nil)

		act(c, "confirm", 2, keys.PasswordKey{1}).Refused(http.StatusForbidden, "wrong_password")
		act(c, "confirm", 1, p.Key).Refused(http.StatusConflict, "stale_revision")
		c.Do(http.MethodPost, benke+"/confirm", object{"base_revision": 2}).Refused(http.StatusBadRequest, "invalid_request")
		act(c, "confirm", 2, p.Key).OK(nil)
		act(c, "confirm", 2, p.Key).OK(nil) // a repeat
		save(c, 3, sitetest.Choices(3)).Refused(http.StatusForbidden, "form_locked")
		act(c, "unconfirm", 3, keys.PasswordKey{1}).Refused(http.StatusForbidden, "wrong_password")
		act(c, "unconfirm", 3, p.Key).OK(nil)

		b.Closes = time.Now().Add(-time.Minute)
		s.PutBatch(b, nil)
		save(c, 4, sitetest.Choices(3)).Refused(http.StatusForbidden, "window_closed")
		act(c, "confirm", 4, p.Key).OK(nil)
		b.Closes = time.Now().Add(time.Hour)
		s.PutBatch(b, nil)
		act(c, "unconfirm", 5, p.Key).Refused(http.StatusForbidden, "no_unconfirms_left")

		form := readForm(c)
		assert.Equal(t, []any{uint32(5), filing.Confirmed, sitetest.Choices(2)}, []any{form.Revision, form.State, form.Choices})
	})
}

func TestChangePassword(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		c, p := candidate(t, s, 1)
		var before, after struct {
			LockerKey string `json:"locker_key"`
		}
		c.Do(http.MethodGet, "/api/v1/me", nil).OK(&before)
		next := keys.PasswordKey{2}
		c.Do(http.MethodPut, "/api/v1/password", object{"key": next, "new_key": next}).Refused(http.StatusForbidden, "wrong_password")
		var session struct{ Token string }
		c.Do(http.MethodPut, "/api/v1/password", object{"key": p.Key, "new_key": next}).OK(&session)

		c.Do(http.MethodGet, "/api/v1/me", nil).Refused(http.StatusUnauthorized, "session_ended")
		c.With("Authorization", "Bearer "+session.Token).Do(http.MethodGet, "/api/v1/me", nil).OK(&after)
		assert.Equal(t, before, after, "edits kept in the browser must stay readable")
		c.Do(http.MethodPost, "/api/v1/session", signIn(p)).Refused(http.StatusUnauthorized, "sign_in_failed")
		p.Key = next
		c.Do(http.MethodPost, "/api/v1/session", signIn(p)).OK(nil)

		other, _ := candidate(t, s, 2)
		other.Do(http.MethodGet, "/api/v1/me", nil).OK(&after)
		assert.NotEqual(t, before.LockerKey[:64], after.LockerKey[:64])
	})
}
