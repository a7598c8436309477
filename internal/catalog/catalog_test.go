package catalog_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/sitetest"
)

func TestASnapshotIsSwappedWholeAndOnlyOnAChange(t *testing.T) {
	s := sitetest.Embedded(t)
	c, err := catalog.Load(t.Context(), s.DB)
	require.NoError(t, err)
	refreshed := func() *catalog.Snapshot {
		require.NoError(t, c.Refresh(t.Context()))
		return c.Snapshot()
	}
	assert.Nil(t, c.Snapshot().Batch("benke"))

	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	first := refreshed()
	assert.Same(t, first, refreshed())

	early := sitetest.Batch()
	early.Code, early.Opens = "tiqian", early.Opens.Add(-time.Hour)
	s.PutBatch(early, nil)
	s.PutBatch(sitetest.Batch(), sitetest.Rows()[:1])
	require.NoError(t, s.Ledger.Seal(t.Context(), sitetest.Form, true))
	ended, end := context.WithCancel(t.Context())
	end()
	require.Error(t, c.Refresh(ended))
	assert.Same(t, first, c.Snapshot())

	describe := func(snapshot *catalog.Snapshot) (all [][]any) {
		for _, b := range snapshot.Batches {
			all = append(all, []any{b.Code, int(b.Plan.Version), len(b.Plan.Rows), b.Sealed})
		}
		return all
	}
	assert.Equal(t, [][]any{{"tiqian", 0, 0, false}, {"benke", 2, 1, true}}, describe(refreshed()))
	assert.Equal(t, [][]any{{"benke", 1, len(sitetest.Rows()), false}}, describe(first))
}
