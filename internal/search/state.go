package search

import (
	"maps"
	"slices"
	"strings"

	"zhiyuan/internal/filing"
)

// State is where a candidate stands in a batch, as staff are told it.
type State string

// The states.
const (
	NotActivated State = "not_activated"
	// NothingToFile does not say why: suspended, not listed for the round, or short of its line.
	NothingToFile State = "nothing_to_file"
	NotSaved      State = "not_saved"
	Saved         State = "saved"
	Confirmed     State = "confirmed"
	Abandoned     State = "abandoned"
	// Attention is a saved form that a later correction has put against the rules.
	Attention State = "attention"
	// Finished and Unfinished are all that a school is told of a form in a batch that is not open to everybody.
	Finished   State = "finished"
	Unfinished State = "unfinished"
	// Unknown is never stored. It is shown while a candidate's documents cannot be read.
	Unknown State = "unknown"
)

// States lists those that can be searched for.
var States = []State{NotActivated, NothingToFile, NotSaved, Saved, Confirmed, Abandoned, Attention, Finished, Unfinished}

// Outstanding lists the states of those who still have something to do in a batch.
func Outstanding(b *filing.Batch) []State {
	if b.Counts == filing.ConfirmedCounts {
		return []State{NotActivated, NotSaved, Unfinished, Attention, Saved}
	}
	return []State{NotActivated, NotSaved, Unfinished, Attention}
}

// fact is what a listing stores for a batch: what the candidate has done, and what stands in their way.
type fact struct {
	did      State
	obstacle obstacle
}

type obstacle string

const (
	suspended obstacle = "suspended"
	// barred and faulty follow from a score or from choices.
	barred obstacle = "barred"
	faulty obstacle = "faulty"
)

var facts = []fact{
	{NotActivated, ""}, {NotSaved, ""}, {Saved, ""}, {Confirmed, ""}, {Abandoned, ""},
	{NotActivated, barred}, {NotSaved, barred}, {Saved, faulty}, {Confirmed, faulty}, {Abandoned, faulty}, {"", suspended},
}

// Sight turns facts into the states that someone may know. Every row, filter and count
// passes through it. The zero Sight is an officer's, which hides nothing.
type Sight struct {
	school bool
	// selective is a batch with a line or a list, in which even having choices says something of a score.
	selective, confirming bool
}

// SchoolSight tells only what a candidate has done, never what a score or a choice has caused.
func SchoolSight(b *filing.Batch) Sight {
	return Sight{school: true, selective: b.LaterRound || len(b.Lines) > 0, confirming: b.Counts == filing.ConfirmedCounts}
}

// Selective reports whether the sight hides who has saved choices.
func (s Sight) Selective() bool { return s.selective }

func (s Sight) of(f fact) State {
	switch {
	case f.obstacle == suspended, f.obstacle == barred && !s.school:
		return NothingToFile
	case f.obstacle == faulty && !s.school:
		return Attention
	case !s.selective || f.did == NotActivated || f.did == Unknown:
		return f.did
	case f.did == NotSaved || f.did == Saved && s.confirming:
		return Unfinished
	}
	return Finished
}

// States lists those that the sight can show.
func (s Sight) States() []State {
	shown := map[State]bool{}
	for _, f := range facts {
		shown[s.of(f)] = true
	}
	return slices.Sorted(maps.Keys(shown))
}

// words lists the stored words that the sight shows as one of the states.
func (s Sight) words(batch string, states []State) (words []string) {
	for _, f := range facts {
		if slices.Contains(states, s.of(f)) {
			words = append(words, f.word(batch))
		}
	}
	return words
}

// A listing's states are words: a fact for each batch, and these.
const (
	listedWord = "listed"
	// watchedWord marks someone whose password was reset, and resetWord one whose form then changed.
	watchedWord = "watched"
	resetWord   = "reset"
)

func (f fact) word(batch string) string {
	if f.obstacle == "" {
		return batch + ":" + string(f.did)
	}
	return batch + ":" + string(f.did) + "/" + string(f.obstacle)
}

func factIn(words, batch string) fact {
	_, rest, found := strings.Cut(words, " "+batch+":")
	if !found {
		return fact{did: Unknown}
	}
	word, _, _ := strings.Cut(rest, " ")
	did, inTheWay, _ := strings.Cut(word, "/")
	return fact{State(did), obstacle(inTheWay)}
}
