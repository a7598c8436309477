//go:build stack

package drill

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
	"zhiyuan/test/rig"
)

// nextMove returns the command that adds the fifth shard or, if it is there, removes it.
func (p *province) nextMove() []string {
	if p.fifth = !p.fifth; !p.fifth {
		return []string{"shard", "remove", "shard-4"}
	}
	p.stack.Start("redis-4", "broker-4")
	stack, err := config.LoadStack(p.stack.Addresses())
	require.NoError(p.t, err)
	return []string{"shard", "add", "shard-4", "--redis", stack.Shards[shards].Redis, "--broker", stack.Shards[shards].Broker}
}

// awaitMoved waits until the reconcilers have finished a move by themselves.
func (p *province) awaitMoved() {
	want := int64(0)
	if p.fifth {
		want = ledger.Slots / 5
	}
	rig.Eventually(p.t, "the move to be finished", func() error {
		there, underWay := p.number("SELECT COUNT(*) FROM slots WHERE home = 'shard-4'"), p.number("SELECT COUNT(*) FROM slots WHERE home <> target")
		if leaving := p.number("SELECT COUNT(*) FROM shards WHERE state = 'leaving'"); there != want || underWay+leaving > 0 {
			return fmt.Errorf("the fifth shard has %d slots, and %d are under way", there, underWay)
		}
		return nil
	})
}

// grow adds the fifth shard under traffic. Only the slots that it takes may be disturbed.
func (p *province) grow(t *testing.T) {
	t.Helper()
	p.traffic.takeFailures()
	const lastEpoch = "SELECT COALESCE(SUM(epoch), 0) FROM slots WHERE target <> 'shard-4'"
	epochs := map[ledger.Slot]int64{}
	for slot := range p.slotsOn(0, 1, 2, 3) {
		epochs[slot] = p.number("SELECT epoch FROM slots WHERE slot = ?", slot)
	}
	p.site.Run(p.nextMove()...)

	moved, stayed := p.slotsOn(shards), int64(0)
	assert.Len(t, moved, ledger.Slots/5)
	for slot, epoch := range epochs {
		if !moved[slot] {
			stayed += epoch
		}
	}
	assert.Equal(t, stayed, p.number(lastEpoch), "no other slot gets a new epoch")
	p.awaitWhole()
	for slot, err := range p.traffic.takeFailures() {
		assert.True(t, moved[slot], "slot %d stayed, and failed: %v", slot, err)
	}
	t.Logf("from 4 to 5 shards: %d of %d slots moved", len(moved), ledger.Slots)
}
