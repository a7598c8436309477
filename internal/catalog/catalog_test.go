package catalog_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/records"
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

func TestOnlyAChangedPlanIsReadAgain(t *testing.T) {
	s, b, other := sitetest.Embedded(t), sitetest.Batch(), sitetest.Batch()
	other.Code = "other"
	s.PutBatch(b, sitetest.Rows())
	now := func() *catalog.Batch { return s.Catalog.Snapshot().Batch("benke") }
	first := now()
	s.PutBatch(other, sitetest.Rows())
	assert.Same(t, first.Plan, now().Plan)

	b.Choices--
	s.PutBatch(b, nil)
	assert.Same(t, &first.Plan.Rows[0], &now().Plan.Rows[0])
	assert.Equal(t, [2]int{b.Choices + 1, b.Choices}, [2]int{first.Plan.Batch.Choices, now().Plan.Batch.Choices})

	// A database from before the import gives the same version to another plan.
	admintest.Tamper(t, s, "DELETE FROM plans WHERE batch = 'benke'")
	admintest.Tamper(t, s, "UPDATE batches SET plan_version = 0 WHERE code = 'benke'")
	require.NoError(t, s.DB.Write(t.Context(), func(tx *records.Tx) error { return tx.PutPlan("benke", 0, sitetest.Rows()[:1]) }))
	require.NoError(t, s.Catalog.Refresh(t.Context()))
	assert.Len(t, now().Plan.Rows, 1)

	s.PutBatch(b, sitetest.Rows())
	earlier, err := s.Catalog.Plan(now(), 1)
	require.NoError(t, err)
	assert.Len(t, earlier.Rows, 1)
}
