// Package history judges what clients saw of one form against the first three
// promises. It knows nothing of how the server works.
package history

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/anishathalye/porcupine"
)

// State is a revision of the form. Content is a hash that no other save of that form shares.
type State struct {
	Revision uint32
	Content  uint64
}

// Kind is a request together with its answer.
type Kind uint8

// The kinds. Refusals other than Stale, and failed reads, say nothing and are not recorded.
const (
	// Saved is a save answered 200.
	Saved Kind = iota
	// Stale is a save answered 409.
	Stale
	// Unknown is a save with a 5xx or no answer. It may take effect at any later time.
	Unknown
	// Staged is an Unknown that is known to have been staged: it is there at the next settled read, or never counts.
	Staged
	// Settled is a read, or the export, that showed one state.
	Settled
	// Unsettled is a read that showed Before, and State as in doubt.
	Unsettled
)

// Op is one request. For a save, State is what it would make.
type Op struct {
	Kind          Kind
	State, Before State
	// Call and Return are on one monotonic clock.
	Call, Return int64
}

func (o Op) String() string {
	return fmt.Sprintf("%d..%d %s %v", o.Call, o.Return, [...]string{"saved", "stale", "unknown", "staged", "settled", "unsettled"}[o.Kind], o.State)
}

// step returns the states that can follow s, and none if o cannot happen in it.
func step(s State, o Op) []any {
	fits := s.Revision+1 == o.State.Revision
	switch {
	case o.Kind == Saved && (fits || s == o.State):
		return []any{o.State}
	case (o.Kind == Unknown || o.Kind == Staged) && fits:
		return []any{s, o.State}
	case o.Kind == Unknown, o.Kind == Staged,
		o.Kind == Stale && !fits && s != o.State,
		o.Kind == Settled && s == o.State,
		o.Kind == Unsettled && (s == o.Before || s == o.State):
		return []any{s}
	}
	return nil
}

var model = (&porcupine.NondeterministicModel{
	Init: func() []any { return []any{State{}} },
	Step: func(state, input, _ any) []any {
		s, _ := state.(State)
		o, _ := input.(Op)
		return step(s, o)
	},
}).ToModel()

// Check returns an error unless one order of the requests explains every answer.
// The history must end with a settled read, and every save must start from a revision that was seen.
func Check(ops []Op) error {
	ops = slices.SortedFunc(slices.Values(ops), func(a, b Op) int { return cmp.Compare(a.Call, b.Call) })
	var operations []porcupine.Operation
	open, seen := map[State]bool{}, map[State]bool{}
	for _, o := range ops {
		if o.Kind == Saved || o.Kind == Settled || o.Kind == Unsettled {
			seen[o.State], seen[o.Before] = true, true
		}
	}
	for _, o := range ops {
		if o.Kind == Unknown || o.Kind == Staged {
			// A void one is left out, so that nothing explains its surfacing.
			// So is one that nobody saw, and the repeat of one that may still take effect.
			if !seen[o.State] || open[o.State] || void(o, ops) {
				continue
			}
			o.Return, open[o.State] = lastChance(o, ops), true
		}
		operations = append(operations, porcupine.Operation{Input: o, Call: o.Call, Return: o.Return})
	}
	if result := porcupine.CheckOperationsTimeout(model, operations, time.Minute); result != porcupine.Ok {
		return fmt.Errorf("the history is not linearizable (%s)", result)
	}
	return nil
}

// void reports whether a save was known to be staged, and a later settled read showed an older state.
func void(save Op, ops []Op) bool {
	stagedBy := int64(math.MaxInt64)
	if save.Kind == Staged {
		stagedBy = save.Return
	}
	for _, o := range ops {
		if o.Kind == Unsettled && o.State == save.State && o.Return >= save.Call && attempts(save.State, o.Return, ops) == 1 {
			stagedBy = min(stagedBy, o.Return)
		}
	}
	return slices.ContainsFunc(ops, func(o Op) bool {
		return o.Kind == Settled && o.Call > stagedBy && o.State.Revision < save.State.Revision
	})
}

// lastChance returns a time by which the save's base was gone, after which it could only be refused. It keeps the search short.
func lastChance(save Op, ops []Op) int64 {
	last := int64(math.MaxInt64)
	for _, o := range ops {
		if (o.Kind == Settled || o.Kind == Saved) && o.State.Revision >= save.State.Revision && o.Return >= save.Call {
			last = min(last, o.Return)
		}
	}
	return last
}

// attempts counts the saves of a state that were sent by a time. Of several, nobody knows which one a read saw.
func attempts(s State, by int64, ops []Op) (n int) {
	for _, o := range ops {
		if o.State == s && o.Call <= by && o.Kind != Settled && o.Kind != Unsettled {
			n++
		}
	}
	return n
}
