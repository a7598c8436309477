package job_test

import (
	"context"
	"errors"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/job"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

func TestConcurrentRecordsMakeOneChain(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		var running sync.WaitGroup
		for _, node := range []*sitetest.Site{s, sitetest.Open(t, s.Path)} {
			for range 5 {
				running.Go(func() {
					assert.EqualError(t, admintest.Job(node).Audited(t.Context(), "try", "", 1, func() error { return errors.New("no") }), "no")
				})
			}
		}
		running.Wait()
		results := map[string]int{}
		require.NoError(t, s.DB.EachAuditRecord(t.Context(), func(r records.AuditRecord) error {
			results[r.Operator+" "+r.Result]++
			return nil
		}))
		require.Equal(t, map[string]int{"王工 started": 10, "王工 failed": 10}, results)
	})
}

func TestTamperingBreaksTheChain(t *testing.T) {
	for _, tampering := range []string{"UPDATE audit SET operator = 'x' WHERE number = 2", "DELETE FROM audit WHERE number = 1"} {
		s := sitetest.Embedded(t)
		require.NoError(t, admintest.Job(s).Audited(t.Context(), "try", "", 1, func() error { return nil }))
		admintest.Tamper(t, s, tampering)
		require.ErrorIs(t, s.DB.EachAuditRecord(t.Context(), func(records.AuditRecord) error { return nil }), ledger.ErrDamaged)
	}
}

func TestOneJobAtATime(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		release, err := admintest.Job(s).Alone(t.Context())
		require.NoError(t, err)
		second, waited := admintest.Job(sitetest.Open(t, s.Path)), false
		second.Progress = func(string, int64, int64) {
			if !waited {
				waited = true
				release()
			}
		}
		releaseSecond, err := second.Alone(t.Context())
		require.NoError(t, err)
		releaseSecond()
		require.True(t, waited)
	})
}

func TestADeadlineIsHeldForOneBatchAlone(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		other := sitetest.Batch()
		other.Code = "other"
		s.PutBatch(other, nil)
		s.PutBatch(sitetest.Batch(), nil)
		j := admintest.Job(s)
		_, release, err := j.HoldDeadline(t.Context(), "benke")
		require.NoError(t, err)
		waits := 0
		j.Progress = func(string, int64, int64) {
			if waits++; waits == 1 {
				release()
			}
		}
		for _, code := range []string{"other", "benke"} {
			_, release, err := j.HoldDeadline(t.Context(), code)
			require.NoError(t, err)
			release()
			require.Equal(t, code == "benke", waits > 0)
		}
	})
}

func TestChunksKeepOrderAndStopAtAnError(t *testing.T) {
	var seen []ledger.Slot
	err := job.Chunks(t.Context(), job.Job{}, "", ledger.AllSlots(), 3, func(_ context.Context, slots []ledger.Slot) ([]ledger.Slot, error) {
		if slots[0] == 900 {
			return nil, ledger.ErrDamaged
		}
		return slots, nil
	}, func(slots []ledger.Slot) error {
		seen = append(seen, slots...)
		return nil
	})
	require.ErrorIs(t, err, ledger.ErrDamaged)
	require.Equal(t, ledger.AllSlots()[:900], seen)
}
