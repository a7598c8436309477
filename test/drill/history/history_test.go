package history

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

var none, a1, b1, c2 = State{}, State{1, 'a'}, State{1, 'b'}, State{2, 'c'}

// inTurn makes each request start after the one before it was answered.
func inTurn(ops ...Op) []Op {
	for i := range ops {
		ops[i].Call, ops[i].Return = int64(10*i), int64(10*i+5)
	}
	return ops
}

func op(k Kind, s State) Op { return Op{Kind: k, State: s} }

func TestGoodHistoriesPass(t *testing.T) {
	for name, ops := range map[string][]Op{
		"saves and a repeat":               inTurn(op(Saved, a1), op(Saved, a1), op(Stale, b1), op(Saved, c2), op(Settled, c2)),
		"an unknown save that never came":  inTurn(op(Unknown, a1), op(Settled, none), op(Saved, b1), op(Settled, b1)),
		"an unknown save that came late":   inTurn(op(Unknown, a1), op(Settled, none), op(Stale, b1), op(Settled, a1)),
		"a staged save that counted":       inTurn(op(Staged, a1), op(Unsettled, a1), op(Settled, a1)),
		"a void save, and then its repeat": inTurn(op(Staged, a1), op(Settled, none), op(Unknown, a1), op(Settled, none), op(Settled, a1)),
		"a race": {
			{Kind: Stale, State: a1, Call: 0, Return: 5},
			{Kind: Saved, State: b1, Call: 1, Return: 9},
			{Kind: Settled, State: b1, Call: 10, Return: 11},
		},
	} {
		assert.NoError(t, Check(ops), name)
	}
}

func TestPlantedHistoriesFail(t *testing.T) {
	for name, ops := range map[string][]Op{
		"an acknowledged save is lost":             inTurn(op(Saved, a1), op(Settled, none)),
		"the export has an older revision":         inTurn(op(Saved, a1), op(Saved, c2), op(Settled, a1)),
		"a save is altered":                        inTurn(op(Saved, a1), op(Settled, b1)),
		"a form comes from nowhere":                inTurn(op(Settled, a1)),
		"a settled read is taken back":             inTurn(op(Unknown, a1), op(Settled, a1), op(Settled, none)),
		"a staged save surfaces":                   inTurn(op(Staged, a1), op(Settled, none), op(Settled, a1)),
		"a save shown as in doubt surfaces":        inTurn(op(Unknown, a1), op(Unsettled, a1), op(Settled, none), op(Settled, a1)),
		"a refused save counts":                    inTurn(op(Saved, a1), op(Stale, b1), op(Settled, b1)),
		"a stale save overwrites":                  inTurn(op(Saved, a1), op(Saved, b1)),
		"an unknown save overwrites":               inTurn(op(Unknown, a1), op(Saved, b1), op(Settled, a1)),
		"a repeat makes a second revision":         inTurn(op(Saved, a1), op(Saved, a1), op(Settled, State{2, 'a'})),
		"a repeat is refused":                      inTurn(op(Saved, a1), op(Stale, a1)),
		"a current save is refused":                inTurn(op(Stale, a1)),
		"a read in doubt hides an acknowledgement": inTurn(op(Saved, a1), op(Unsettled, b1)),
		"two racing saves both win": {
			{Kind: Saved, State: a1, Call: 0, Return: 5},
			{Kind: Saved, State: b1, Call: 1, Return: 6},
		},
	} {
		assert.Error(t, Check(ops), name)
	}
}
