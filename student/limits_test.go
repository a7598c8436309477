package student_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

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
	answer.Refused(http.StatusTooManyRequests, "too_fast")
	assert.Equal(t, "1", answer.Header().Get("Retry-After"))
	assert.EqualValues(t, saved, readForm(unlimited).Revision)
	c.Do(http.MethodGet, benke, nil) // a refused read is no refused save

	require.NoError(t, s.Events.Flush(t.Context()))
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		events, err := s.DB.Events(t.Context(), p.ID, 1)
		require.NoError(collect, err)
		require.Len(collect, events, 1)
		e := events[0]
		assert.Equal(collect, []any{records.SaveRefused, "benke", "too_fast", 1}, []any{e.Kind, e.Batch, e.Reason, e.Times})
	}, 10*time.Second, 10*time.Millisecond)
}
