package student

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNobodyWaitsBehindAFullLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		line, begun, taken := newTurns(1), time.Now(), make(chan bool)
		require.True(t, line.take(t.Context()))
		for range longestLine {
			go func() { taken <- line.take(t.Context()) }()
		}
		synctest.Wait()
		assert.False(t, line.take(t.Context()))
		line.end()
		assert.True(t, <-taken)
		assert.Zero(t, time.Since(begun))

		for range longestLine - 1 {
			assert.False(t, <-taken)
		}
		assert.Equal(t, turnPatience, time.Since(begun))
		line.end()
		assert.True(t, line.take(t.Context()))
	})
}
