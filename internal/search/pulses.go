package search

import (
	"context"
	"errors"
	"slices"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// countSaves counts the forms' entries by time. A rehearsal's would drown the real ones, and are left out.
func countSaves(ctx context.Context, s *site.Site, arrivals []records.Arrival) (map[records.PulseKey]int64, error) {
	var (
		saves []records.Arrival
		cs    []ledger.Candidate
	)
	for _, a := range arrivals {
		if _, isForm := a.Document.Batch(); isForm {
			saves, cs = append(saves, a), append(cs, a.Candidate)
		}
	}
	slices.Sort(cs)
	cs = slices.Compact(cs)
	views, errs := s.DB.Documents(ctx, cs, ledger.Profile)
	counted := make(map[ledger.Candidate]bool, len(cs))
	for i, c := range cs {
		if errs[i] != nil && !errors.Is(errs[i], ledger.ErrDamaged) {
			return nil, errs[i]
		}
		p, err := s.Codec.Profile(views[i].Versions[0].Entry)
		counted[c] = err == nil && !p.Shadow
	}
	pulses := map[records.PulseKey]int64{}
	for _, a := range saves {
		if counted[a.Candidate] {
			pulses[records.PulseKey{Document: a.Document, Beat: a.Stamp - a.Stamp%records.Beat.Microseconds()}]++
		}
	}
	return pulses, nil
}
