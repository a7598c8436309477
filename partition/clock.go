package partition

import (
	"sync/atomic"
	"time"
)

const (
	// A reading that took longer may be stale by that much, and would let late saves in.
	maxReadingDelay = 250 * time.Millisecond
	// Past this age even a slow reading is better than the old one.
	maxReadingAge = time.Minute
)

// clock tells a shard's time from its Redis's last reading and this machine's
// monotonic clock. This machine's time of day plays no part.
type clock struct{ last atomic.Pointer[reading] }

type reading struct{ shardTime, received time.Time }

func (c *clock) now() time.Time {
	r := c.last.Load()
	if r == nil {
		return time.Now().Round(0) // the shard has never answered, so it takes no saves
	}
	return r.shardTime.Add(time.Since(r.received))
}

// set takes a reading as of when it was received, so the clock is never ahead of the shard's.
func (c *clock) set(shardTime, asked time.Time) {
	received, last := time.Now(), c.last.Load()
	if last == nil || received.Sub(asked) <= maxReadingDelay || received.Sub(last.received) > maxReadingAge {
		c.last.Store(&reading{shardTime, received})
	}
}
