package api

import (
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
)

// drain takes all of a key's tokens, and returns their number and the wait for the next.
func drain(bs *buckets[int], key int) (taken int, wait time.Duration) {
	for ; ; taken++ {
		if wait = bs.take(key); wait > 0 {
			return taken, wait
		}
	}
}

func TestABucketRefillsAtItsRateUpToItsDepth(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bs := perSecond[int](10)
		for _, step := range []struct {
			rest, wait time.Duration
			tokens     int
		}{
			{0, 100 * time.Millisecond, 30},
			{99 * time.Millisecond, time.Millisecond, 0},
			{time.Millisecond, 100 * time.Millisecond, 1},
			{time.Second, 100 * time.Millisecond, 10},
			{time.Hour, 100 * time.Millisecond, 30},
		} {
			time.Sleep(step.rest)
			taken, wait := drain(bs, 1)
			assert.Equal(t, step.tokens, taken, "after %s", step.rest)
			assert.Equal(t, step.wait, wait, "after %s", step.rest)
		}
	})
}

func TestAFloodOfKeysNeitherRefillsABucketNorIsRefused(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		bs := perSecond[int](10)
		drain(bs, -1)
		var waited time.Duration
		for key := range 5 * bucketSets * bucketsPerSet {
			waited += bs.take(key)
		}
		assert.Zero(t, waited)
		assert.Positive(t, bs.take(-1))
	})
}

func TestRacingCallersShareOneBucket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var (
			bs    = perSecond[int](1000)
			total atomic.Int64
			all   sync.WaitGroup
		)
		for range 8 {
			all.Go(func() {
				taken, _ := drain(bs, 1)
				total.Add(int64(taken))
			})
		}
		all.Wait()
		assert.EqualValues(t, 3000, total.Load())
	})
}

func admitter() func() {
	l := NewLimiter(config.Limits{PerAddress: 1e8, PerCandidate: 1e8, PerRoute: 1e8}, nil)
	from := netip.MustParseAddr("2001:db8::1")
	return func() { l.admit(ledger.Session{1}, from, routeKey{"PUT", "/api/v1/forms/:batch", true}) }
}

func TestAdmittingAllocatesNothing(t *testing.T) {
	assert.Zero(t, testing.AllocsPerRun(100, admitter()))
}

func BenchmarkAdmit(b *testing.B) {
	admit := admitter()
	for b.Loop() {
		admit()
	}
}
