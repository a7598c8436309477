package notify_test

import (
	"database/sql"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

func TestAnEntryThatCommitsLateIsNotPassedOver(t *testing.T) {
	s := sitetest.Embedded(t)
	w := newTown(t, s, longBatch())
	s.Config.Gateway.Gather = 0
	db, err := sql.Open("sqlite", "file:"+s.Config.SQLite+"?_pragma=busy_timeout(10000)")
	require.NoError(t, err)
	defer db.Close()
	flip := func(rows string) {
		_, err := db.ExecContext(t.Context(), "UPDATE entries SET id = -id WHERE "+rows)
		require.NoError(t, err)
	}
	first, second := w.person(1, nil), w.person(2, nil)
	leaveAGap := func() {
		w.save(first, 1)
		w.save(second, 1)
		flip("id = (SELECT MAX(id) - 1 FROM entries)")
	}

	leaveAGap()
	assert.Empty(t, w.after(0))
	flip("id < 0")
	assert.Equal(t, []string{"form_saved 1", "form_saved 2"}, w.after(0))

	leaveAGap() // for good, as after a rollback
	assert.Empty(t, w.after(61*time.Second))
	assert.Equal(t, []string{"form_saved 2"}, w.after(61*time.Second))
}

func TestANoticeRenewedWhileItIsSentComesAgain(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		ctx, now := t.Context(), time.Now()
		queue := func(notices ...records.Notice) {
			require.NoError(t, s.DB.Write(ctx, func(tx *records.Tx) error { return tx.QueueNotices(notices) }))
		}
		queue(records.Notice{Candidate: 1}, records.Notice{Candidate: 2})
		sending, err := s.DB.ClaimNotices(ctx, now, time.Hour, 10)
		require.NoError(t, err)
		queue(records.Notice{Candidate: 2})
		require.NoError(t, s.DB.SettleNotices(ctx, sending, now))
		again, err := s.DB.ClaimNotices(ctx, now.Add(2*time.Hour), time.Hour, 10)
		require.NoError(t, err)
		require.Len(t, again, 1)
		assert.EqualValues(t, 2, again[0].Candidate)
	})
}
