package search

import (
	"context"
	"errors"
	"strings"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// countSaves counts the forms' entries by time and district. A rehearsal's would drown the real ones, and are left out.
func countSaves(ctx context.Context, s *site.Site, arrivals []records.Arrival, listed listings) (map[records.PulseKey]int64, error) {
	var (
		saves    []records.Arrival
		unlisted []ledger.Candidate
		places   = map[ledger.Candidate]string{}
	)
	for _, a := range arrivals {
		if _, isForm := a.Document.Batch(); !isForm {
			continue
		}
		saves = append(saves, a)
		if _, seen := places[a.Candidate]; !seen {
			if places[a.Candidate] = listed[a.Candidate].Place; places[a.Candidate] == "" {
				unlisted = append(unlisted, a.Candidate)
			}
		}
	}
	views, errs := s.DB.Documents(ctx, unlisted, ledger.Profile)
	for i, c := range unlisted {
		if errs[i] != nil && !errors.Is(errs[i], ledger.ErrDamaged) {
			return nil, errs[i]
		}
		if p, err := s.Codec.Profile(views[i].Versions[0].Entry); err == nil && !p.Shadow {
			places[c] = PlaceOf(p).Key()
		}
	}
	pulses := map[records.PulseKey]int64{}
	for _, a := range saves {
		if place := places[a.Candidate]; place != "" {
			key := records.PulseKey{Document: a.Document, Beat: a.Stamp - a.Stamp%records.Beat.Microseconds()}
			pulses[key]++
			key.Place = place[:strings.Index(place, separator)+1]
			pulses[key]++
		}
	}
	return pulses, nil
}
