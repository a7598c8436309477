package student_test

import (
	"context"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/internal/ledger"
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
	requireRefusal(t, s, p, "busy")
}

type unreadable struct{ ledger.Ledger }

func (unreadable) Read(context.Context, ledger.Candidate, ...ledger.Document) (ledger.View, error) {
	return ledger.View{}, ledger.ErrUnavailable
}

func TestAConfirmationThatMeetsAnOutageIsRecorded(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, p := candidate(t, s, 1)
	s.Ledger = unreadable{s.Ledger}
	act(c, "confirm", 0, p.Key).Refused(http.StatusServiceUnavailable, "unavailable")
	requireRefusal(t, s, p, "unavailable")
}

func requireRefusal(t *testing.T, s *sitetest.Site, p sitetest.Person, reason string) {
	t.Helper()
	require.NoError(t, s.Events.Flush(t.Context()))
	require.EventuallyWithT(t, func(collect *assert.CollectT) {
		events, err := s.DB.Events(t.Context(), p.ID, 1)
		require.NoError(collect, err)
		require.Len(collect, events, 1)
		assert.Equal(collect, []any{records.SaveRefused, "benke", reason}, []any{events[0].Kind, events[0].Batch, events[0].Reason})
	}, 10*time.Second, 10*time.Millisecond)
}
