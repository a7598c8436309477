package student_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/controls"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

func TestABlockReachesANodeAndEndsByItself(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		c, p := candidate(t, s, 1)
		answers := func(status int) {
			t.Helper()
			require.Eventually(t, func() bool { return at(c, school).Do(http.MethodGet, benke, nil).Code == status }, 10*time.Second, 50*time.Millisecond)
		}
		block := records.Block{Network: "198.51.100.0/24", Since: time.Now().Unix()}
		require.NoError(t, s.DB.PutBlock(t.Context(), block))
		answers(http.StatusForbidden)
		save(at(c, school), 0, sitetest.Choices(1)).Refused(http.StatusForbidden, "address_blocked")
		save(at(c, home), 0, sitetest.Choices(2)).OK(nil)

		block.Ends = time.Now().Unix() + 2
		require.NoError(t, s.DB.PutBlock(t.Context(), block))
		answers(http.StatusOK)
		require.NoError(t, s.Events.Flush(t.Context()))
		events, err := s.DB.Events(t.Context(), p.ID, 1)
		require.NoError(t, err)
		assert.Equal(t, "address_blocked", events[0].Reason, "the save that was turned away is on record")
	})
}

func TestFilingGoesOnWithEverySwitchOff(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, p := candidate(t, s, 1)
	switchAll := func(on bool) {
		for _, f := range controls.Features {
			require.NoError(t, s.DB.SwitchFeature(t.Context(), string(f), on))
		}
		require.NoError(t, s.Controls.Refresh(t.Context()))
	}
	switchAll(false)
	c = enter(c, "session", signIn(p))
	c.Do(http.MethodGet, "/api/v1/plans/benke/colleges/0001", nil).OK(nil)
	c.Do(http.MethodPost, benke+"/check", object{"choices": sitetest.Choices(1)}).OK(nil)
	save(c, 0, sitetest.Choices(1)).OK(nil)
	c.Do(http.MethodPost, benke+"/confirm", object{"base_revision": 1, "key": p.Key}).OK(nil)

	for _, path := range []string{benke + "/sheet", benke + "/list", "/api/v1/receipts/check"} {
		c.Do(http.MethodPost, path, nil).Refused(http.StatusServiceUnavailable, "switched_off")
	}
	reads := []string{"/api/v1/plans/benke", "/api/v1/history", benke + "/revisions/1", benke + "/revisions/1/receipt"}
	for _, path := range reads {
		c.Do(http.MethodGet, path, nil).Refused(http.StatusServiceUnavailable, "switched_off")
	}
	switchAll(true)
	for _, path := range reads {
		c.Do(http.MethodGet, path, nil).OK(nil)
	}
}
