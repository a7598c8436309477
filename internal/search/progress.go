package search

import (
	"context"

	"zhiyuan/internal/records"
)

// Standing is how many of a place's candidates are in each state of a batch.
type Standing struct {
	Place  Place           `json:"place"`
	Counts map[State]int64 `json:"counts"`
}

// Standings returns those of the places at a depth that lie in a place.
func Standings(ctx context.Context, db *records.DB, batch string, sight Sight, in Place, depth int) ([]Standing, error) {
	tallies, err := db.Tallies(ctx, append(sight.words(batch, States), listedWord), depth, in.Key())
	all := []Standing{}
	for i, t := range tallies {
		if i == 0 || tallies[i-1].Place != t.Place {
			all = append(all, Standing{ParsePlace(t.Place), map[State]int64{}})
		}
		// Whoever is listed, and has no state in a new batch yet, is unknown.
		if counts := all[len(all)-1].Counts; t.State == listedWord {
			counts[Unknown] += t.N
		} else {
			counts[sight.of(factIn(" "+t.State, batch))] += t.N
			counts[Unknown] -= t.N
		}
	}
	return all, err
}

func count(ctx context.Context, db *records.DB, in Place, words []string) (n int64, err error) {
	tallies, err := db.Tallies(ctx, words, len(in), in.Key())
	for _, t := range tallies {
		n += t.N
	}
	return n, err
}

// Population counts a place's candidates.
func Population(ctx context.Context, db *records.DB, in Place) (int64, error) {
	return count(ctx, db, in, []string{listedWord})
}

// uncounted is how many of a place's candidates have no state in a new batch yet.
func uncounted(ctx context.Context, db *records.DB, batch string, in Place) (int64, error) {
	whole, err := Standings(ctx, db, batch, Sight{}, in, len(in))
	if len(whole) == 0 {
		return 0, err
	}
	return whole[0].Counts[Unknown], err
}
