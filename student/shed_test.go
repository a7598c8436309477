package student_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

func TestAShedSaveIsRecorded(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, p := candidate(t, s, 1)
	router := newRouter(t, s)
	router.Traffic = api.NewTraffic(time.Second)
	router.Traffic.TurnedAway = student.New(s.Site).TurnedAway
	c.Handler = router
	c.With("X-Turned-Away", "1").Do(http.MethodPut, benke, nil).Refused(http.StatusServiceUnavailable, "busy")

	require.NoError(t, s.Events.Flush(t.Context()))
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		events, err := s.DB.Events(t.Context(), p.ID, 1)
		require.NoError(collect, err)
		require.Len(collect, events, 1)
		assert.Equal(collect, []any{records.SaveRefused, "benke", "busy"}, []any{events[0].Kind, events[0].Batch, events[0].Reason})
	}, 10*time.Second, 10*time.Millisecond)
}
