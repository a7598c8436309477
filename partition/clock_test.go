package partition

import (
	"testing"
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
