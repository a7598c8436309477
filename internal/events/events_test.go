package events_test

import (
	"context"
	"net/netip"
	"runtime"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/events"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

var (
	home   = ledger.Origin{Address: netip.MustParseAddr("192.0.2.1"), Agent: "iPhone"}
	school = ledger.Origin{Address: netip.MustParseAddr("2001:db8::1")}
)

func refused(reason string, at int64, from ledger.Origin) records.Event {
	return records.Event{Candidate: 1, Kind: records.SaveRefused, Batch: "benke", Reason: reason, Last: time.Unix(at, 0), Origin: from}
}

func signedIn(at int64, from ledger.Origin) records.Event {
	return records.Event{Candidate: 1, Kind: records.SignedIn, Last: time.Unix(at, 0), Origin: from}
}

func repeated(e records.Event, times int, first int64) records.Event {
	e.Times, e.First = times, time.Unix(first, 0)
	return e
}

func TestRepeatsAreMergedAndOutlastAFailedFlush(t *testing.T) {
	db := sitetest.Embedded(t).DB
	r := events.NewRecorder(db)
	for _, e := range []records.Event{refused("busy", 5, home), refused("busy", 9, school), refused("window_closed", 8, home), signedIn(2, home)} {
		r.Record(e)
	}
	ended, end := context.WithCancel(t.Context())
	end()
	require.Error(t, r.Flush(ended))
	r.Record(refused("busy", 4, home))
	r.Record(signedIn(1, school))
	require.NoError(t, r.Flush(t.Context()))
	require.NoError(t, r.Flush(t.Context()))

	stored, err := db.Events(t.Context(), 1, 10)
	require.NoError(t, err)
	assert.Equal(t, []records.Event{
		repeated(refused("busy", 9, school), 3, 4), repeated(refused("window_closed", 8, home), 1, 8),
		repeated(signedIn(2, home), 1, 2), repeated(signedIn(1, school), 1, 1),
	}, stored)
}

func TestAFlushWaitsForAnotherThatIsUnderWay(t *testing.T) {
	db := sitetest.Embedded(t).DB
	r := events.NewRecorder(db)
	var others sync.WaitGroup
	defer others.Wait()
	for c := range ledger.Candidate(20) {
		r.Record(records.Event{Candidate: c, Kind: records.SignedIn, Last: time.Now()})
		others.Go(func() { assert.NoError(t, r.Flush(t.Context())) })
		runtime.Gosched()
		require.NoError(t, r.Flush(t.Context()))
		stored, err := db.Events(t.Context(), c, 10)
		require.NoError(t, err)
		require.Len(t, stored, 1)
	}
}
