//go:build stack

package consumer_test

import (
	"context"
	"database/sql"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/consumer"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/site"
	"zhiyuan/internal/sitetest"
	"zhiyuan/reconciler"
)

func TestABacklogDrainsThroughAMySQLTooSlowToTakeItAtOnce(t *testing.T) {
	const (
		saves     = 60
		eachEntry = 50 * time.Millisecond
		stepLimit = saves * eachEntry * 2 / 3
	)
	stack := sitetest.Stack(t)
	stack.Shards = stack.Shards[:1]
	s := sitetest.Create(t, stack)
	stopConsumer := s.Play(consumer.Run)
	s.Play(reconciler.Upkeep)
	s.AwaitReady()
	s.PutBatch(sitetest.Batch(), nil)
	w := s.SignIn(s.Register(sitetest.Profile(1)))
	stopConsumer()
	var last *ledger.Entry
	for i := range saves {
		last = w.Save(fmt.Sprint("draft ", i))
	}

	db, err := sql.Open("mysql", s.Config.MySQL)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), fmt.Sprintf("CREATE TRIGGER slow BEFORE INSERT ON entries FOR EACH ROW DO SLEEP(%f)", eachEntry.Seconds()))
	require.NoError(t, err)

	s.Play(func(ctx context.Context, s *site.Site) { consumer.RunWithin(ctx, s, stepLimit) })
	require.NoError(t, s.Ledger.Sync(t.Context()))
	history, err := s.DB.History(t.Context(), last.Key, 0, 2*saves)
	require.NoError(t, err)
	require.Len(t, history, saves)
	require.Equal(t, last, history[0])
}
