//go:build stack

package student_test

import (
	"database/sql"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/sitetest"
)

func TestFilingGoesOnWithoutSQL(t *testing.T) {
	s := sitetest.Sharded(t)
	rows := sitetest.Rows()
	s.PutBatch(sitetest.Batch(), rows)
	c, p := candidate(t, s, 1)
	save(c, 0, sitetest.Choices(1, 2)).OK(nil)
	s.PutBatch(sitetest.Batch(), rows[1:])
	require.NoError(t, s.DB.Close())

	assert.Equal(t, []int{1}, listBatches(c)[0].Affected)
	c.Do(http.MethodGet, "/api/v1/plans/benke?q=xg", nil).OK(nil)
	c.Do(http.MethodPost, benke+"/check", object{"choices": sitetest.Choices(2), "since": 1, "describe": true}).OK(nil)
	save(c, 1, sitetest.Choices(2)).OK(nil)
	act(c, "confirm", 2, p.Key).OK(nil)
	c.Do(http.MethodGet, benke+"/revisions/3", nil).OK(nil)
	c.Do(http.MethodGet, benke+"/revisions/3/receipt", nil).OK(nil)
	for _, path := range []string{"/api/v1/history", benke + "/revisions/1"} {
		c.Do(http.MethodGet, path, nil).Refused(http.StatusServiceUnavailable, "unavailable")
	}
}

func TestTheHistoryGivesUpOnAFrozenDatabase(t *testing.T) {
	s := sitetest.Sharded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, _ := candidate(t, s, 1)
	save(c, 0, sitetest.Choices(1)).OK(nil)
	save(c, 1, sitetest.Choices(2)).OK(nil)
	require.NoError(t, s.Ledger.Sync(t.Context()))
	c.Do(http.MethodGet, benke+"/revisions/1", nil).OK(nil)

	db, err := sql.Open("mysql", s.Config.MySQL)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), "LOCK TABLES entries WRITE")
	require.NoError(t, err)
	for _, path := range []string{"/api/v1/history", benke + "/revisions/1"} {
		c.Do(http.MethodGet, path, nil).Refused(http.StatusServiceUnavailable, "unavailable")
	}
}
