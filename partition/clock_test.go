package partition

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestTheClockFollowsTheShard(t *testing.T) {
	var c clock
	shardTime := time.Date(2001, 6, 28, 9, 0, 0, 0, time.UTC)
	c.set(shardTime, time.Now())
	assert.WithinRange(t, c.now(), shardTime, shardTime.Add(time.Minute))

	c.set(shardTime.Add(-time.Hour), time.Now().Add(-time.Second))
	assert.False(t, c.now().Before(shardTime), "a reading that came late is not believed")
}

func TestJitterDoesNotTurnTheClockBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var c clock
		c.set(time.Now(), time.Now())
		behind := time.Now().Add(-20 * time.Millisecond)
		c.set(behind, time.Now())
		assert.Equal(t, slew, time.Since(c.now()))

		for range jitter / slew {
			c.set(behind, time.Now())
		}
		assert.WithinDuration(t, behind, c.now(), 0, "it gives way to a shard that stays behind")
		c.set(behind.Add(-time.Second), time.Now())
		assert.WithinDuration(t, behind.Add(-time.Second), c.now(), 0, "and at once to one that was set back")
	})
}
