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
	// A reading that is behind by less than jitter was most likely held up on its way. The clock gives
	// way to it by slew at most, which outruns any drift and keeps a candidate's requests in their order.
	jitter = 50 * time.Millisecond
	slew   = 100 * time.Microsecond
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

// set takes a reading as of when it was received, so its delay never puts the clock ahead of the shard's.
func (c *clock) set(shardTime, asked time.Time) {
	received := time.Now()
	if last := c.last.Load(); last != nil {
		age := received.Sub(last.received)
		if received.Sub(asked) > maxReadingDelay && age <= maxReadingAge {
			return
		}
		if behind := last.shardTime.Add(age).Sub(shardTime); behind > slew && behind < jitter {
			shardTime = shardTime.Add(behind - slew)
		}
	}
	c.last.Store(&reading{shardTime, received})
}
