package ledger

import (
	"context"
	"errors"
	"time"
)

// ErrSuspect means that too many attempts like this one have failed lately.
var ErrSuspect = errors.New("too many attempts have failed")

// TallyCells is the size of the table in which failures are tallied. It is fixed, so that no
// flood of made-up ID numbers can grow it. Tallies that share a cell only bring a captcha sooner.
const TallyCells = 1 << 20

// MaxDebt is the longest that a tally takes to drain, in seconds.
const MaxDebt = 2 * 60 * 60

// Tally counts failures as a debt in seconds, which time pays off. Its cell holds the time when that will be done.
type Tally struct {
	Cell uint32
	// Cost is the debt of one failure. With more than Credit, an attempt is suspect.
	Cost, Credit uint32
}

// Debts holds what each tally of an attempt owes.
type Debts [3]uint32

// Attempt is somebody's try at an ID number's password or code. Nothing in it depends on whether the number is registered.
type Attempt struct {
	Lookup Lookup
	// Now is in Unix seconds.
	Now     uint32
	Tallies [len(Debts{})]Tally
}

// Excuse keeps the attempt from being suspect, though its failure still counts.
func (a *Attempt) Excuse() {
	for i := range a.Tallies {
		a.Tallies[i].Credit = 2 * MaxDebt
	}
}

// Judge returns ErrSuspect if a tally is past its credit.
func (a *Attempt) Judge(debts Debts) error {
	for i, t := range a.Tallies {
		if debts[i] > t.Credit {
			return ErrSuspect
		}
	}
	return nil
}

// Entrance is the part of a ledger that stands between strangers and accounts. Its
// tallies and counters are shared by all nodes, and are lost with the memory that holds them.
//
// An attempt is judged as it knocks, and again as it fails or starts a session.
// So of any number of guesses under way at once, only a tally's credit get an answer.
type Entrance interface {
	// Knock follows an ID number's pointer and reads the profile and the credential, unless the attempt is suspect.
	Knock(ctx context.Context, a *Attempt) (Candidate, []Version, error)
	// Strike counts an attempt's failure, unless it has become suspect.
	Strike(ctx context.Context, a *Attempt) error
	// Debts reads an attempt's tallies.
	Debts(ctx context.Context, a *Attempt) (Debts, error)
	// Count adds to a counter and returns it. The counter goes at 0, or life after it began.
	Count(ctx context.Context, slot Slot, name string, add int, life time.Duration) (int, error)
}
