package search

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// followSaves deals cheaply with those who only saved or confirmed, who are nearly all of the traffic. A save
// that changes no row costs a glimpse, and one that does a read of its entry. Everybody else is left in doubt.
func (p *position) followSaves(ctx context.Context, s *site.Site, batches []*catalog.Batch, arrivals []records.Arrival, before listings) (rows []records.Listing, doubt []ledger.Candidate, err error) {
	forms := map[ledger.Document]*catalog.Batch{}
	for _, b := range batches {
		forms[b.Form] = b
	}
	// touched has a batch for a candidate of whom only that form matters, and nil for any other.
	touched := map[ledger.Candidate]*catalog.Batch{}
	for _, a := range arrivals {
		b, old := forms[a.Document], before[a.Candidate]
		row, plain := p.afterSave(old, b, ledger.Glimpse(a.Start))
		other, seen := touched[a.Candidate]
		if !plain || seen && other != b {
			touched[a.Candidate] = nil
		} else if row != old {
			touched[a.Candidate] = b
		}
	}
	for _, b := range batches {
		var cs []ledger.Candidate
		for c, only := range touched {
			if only == b {
				cs = append(cs, c)
			}
		}
		views, errs := s.DB.Documents(ctx, distinct(cs), b.Form)
		for i, c := range cs {
			if errs[i] != nil && !errors.Is(errs[i], ledger.ErrDamaged) {
				return nil, nil, errs[i]
			}
			if row, plain := p.afterSave(before[c], b, views[i].Versions[0].Entry); plain {
				rows = append(rows, row)
				delete(touched, c)
			}
		}
	}
	return rows, slices.Collect(maps.Keys(touched)), nil
}

// afterSave returns a row as a form's entry leaves it, unless that depends on the candidate's other documents.
func (p *position) afterSave(row records.Listing, b *catalog.Batch, form *ledger.Entry) (_ records.Listing, plain bool) {
	if b == nil || !p.underTheseRules(b, form) || strings.Contains(row.States, " "+watchedWord+" ") {
		return row, false
	}
	was, is := factIn(row.States, b.Code), fact{did: deed(form)}
	if was.did == Unknown || was.obstacle != "" {
		return row, false
	}
	if is != was {
		row.States = strings.Replace(row.States, " "+was.word(b.Code)+" ", " "+is.word(b.Code)+" ", 1)
	}
	if !b.Practice {
		row.Device = deviceOf(form)
	}
	return row, true
}

// underTheseRules reports whether a form was checked, as it was saved, against the batch and the plan as they now are.
func (p *position) underTheseRules(b *catalog.Batch, form *ledger.Entry) bool {
	return form != nil && form.Action != ledger.Unconfirm && form.PlanVersion == b.Plan.Version && form.Stamp > p.RulesSince+rulesSlack.Microseconds()
}

func deviceOf(form *ledger.Entry) string {
	if form == nil || !form.Origin.Address.IsValid() {
		return ""
	}
	return strings.TrimSpace(form.Origin.Address.WithZone("").String() + " " + form.Origin.Agent)
}
