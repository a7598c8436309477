package partition

import (
	"context"
	"fmt"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// slotState is how a slot stands in one Redis.
type slotState struct {
	slot        ledger.Slot
	epoch       int64
	open, whole bool
}

func (s *shard) states(slots []ledger.Slot) ([]slotState, error) {
	reads := make([]*redis.SliceCmd, len(slots))
	for i, slot := range slots {
		reads[i] = redis.NewSliceCmd(context.Background(), "hmget", s.keys.slots[slot], epochField, openField, wholeField)
	}
	_ = s.pipeline(commands(reads)...)
	states := make([]slotState, len(slots))
	for i, read := range reads {
		// A slot that was mangled by hand counts as closed, and so gets rebuilt.
		switch v, err := read.Result(); {
		case err == nil:
			states[i] = slotState{slots[i], parseEpoch(text(v[0])), v[1] != nil && v[2] != nil, v[2] != nil}
		case wrongType(err):
			states[i] = slotState{slot: slots[i]}
		default:
			return nil, unavailable(err)
		}
	}
	return states, nil
}

// slotsWhere returns those of the slots whose state here passes the test.
func (s *shard) slotsWhere(slots []ledger.Slot, test func(slotState) bool) (passed []ledger.Slot, err error) {
	states, err := s.states(slots)
	for _, state := range states {
		if test(state) {
			passed = append(passed, state.slot)
		}
	}
	return passed, err
}

func notOpen(s slotState) bool { return !s.open }
func isWhole(s slotState) bool { return s.whole }

func (s *shard) allOpen(slots []ledger.Slot) error {
	closed, err := s.slotsWhere(slots, notOpen)
	if len(closed) > 0 {
		return fmt.Errorf("%w: %d of its slots are not open", ledger.ErrUnavailable, len(closed))
	}
	return err
}

// mark runs a script that changes the state of slots under an epoch.
func (s *shard) mark(script script, slots []ledger.Slot, epoch int64) error {
	// Redis may have been emptied under this connection, and then the next one would empty it again.
	calls := []*redis.IntCmd{s.adoptCall()}
	for _, slot := range slots {
		calls = append(calls, script.call(1, s.keys.slots[slot], epoch))
	}
	return runAll(s.multi, calls)
}
