package student

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"net/netip"
	"slices"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

const historyPage = 50

// sqlPatience bounds a request's wait for SQL. Those that hung on a frozen database would take the places of saves.
const sqlPatience = 3 * time.Second

// errNoRecords is what only SQL can answer, while it is away or has not caught up with the ledger.
var errNoRecords = fmt.Errorf("%w: the history cannot be read just now", ledger.ErrUnavailable)

// happening is one line of a candidate's history: an entry, or an event.
type happening struct {
	// Kind is a ledger.Action or a records.EventKind.
	Kind    string    `json:"kind"`
	At      time.Time `json:"at"`
	Device  string    `json:"device,omitempty"`
	Address string    `json:"address,omitempty"`

	Batch    string `json:"batch,omitempty"`
	Revision uint32 `json:"revision,omitempty"`
	Count    *int   `json:"count,omitempty"`

	Reason string `json:"reason,omitempty"`
	Times  int    `json:"times,omitempty"`

	stamp int64
}

func happened(kind string, at time.Time, stamp int64, from ledger.Origin) happening {
	return happening{Kind: kind, At: at.In(filing.China), Device: from.Agent, Address: maskAddress(from.Address), stamp: stamp}
}

// maskAddress keeps enough to tell school from home, and too little to find anybody.
func maskAddress(a netip.Addr) string {
	switch b := a.AsSlice(); {
	case a.Is4():
		return fmt.Sprintf("%d.%d.*.*", b[0], b[1])
	case a.Is6():
		return fmt.Sprintf("%x:%x:*", b[0:2], b[2:4])
	}
	return ""
}

// getHistory lists all that happened to the caller or, given a batch, the revisions of that form.
func (s *Service) getHistory(c *gin.Context, caller api.Caller) error {
	before, err := queryNumber(c, "before")
	if err != nil {
		return err
	}
	code, oneForm := c.GetQuery("batch")
	docs := append(formsOf(s.site.Catalog.Snapshot().Batches), ledger.Credential)
	if oneForm {
		b, err := s.batch(code)
		if err != nil {
			return err
		}
		docs = formsOf([]*catalog.Batch{b})
	}
	ctx, cancel := context.WithTimeout(c.Request.Context(), sqlPatience)
	defer cancel()
	cursor := cmp.Or(int64(before), math.MaxInt64)
	r, err := s.readWithProfile(ctx, caller, docs...)
	if err != nil {
		return err
	}
	all := []happening{}
	if !oneForm {
		r.documents = append(r.documents, ledger.Version{Entry: r.profileEntry})
		if all, err = s.events(ctx, caller.Candidate, cursor); err != nil {
			return err
		}
	}
	for _, v := range r.documents {
		changes, err := s.changes(ctx, v.Entry, cursor)
		if err != nil {
			return err
		}
		all = append(all, changes...)
	}
	return sendPacked(c, pageOf(all))
}

type historyView struct {
	Items []happening `json:"items"`
	// Next is the cursor of the page after this one.
	Next int64 `json:"next,omitempty"`
}

// pageOf takes lists that each run one past a page, so it knows whether more follow.
func pageOf(all []happening) historyView {
	slices.SortStableFunc(all, func(a, b happening) int { return cmp.Compare(b.stamp, a.stamp) })
	if len(all) <= historyPage {
		return historyView{Items: all}
	}
	// Lines of the same microsecond go to the next page together.
	next := all[historyPage].stamp + 1
	return historyView{slices.DeleteFunc(all, func(h happening) bool { return h.stamp < next }), next}
}

func (s *Service) events(ctx context.Context, c ledger.Candidate, before int64) ([]happening, error) {
	events, err := s.site.DB.EventsBefore(ctx, c, before, historyPage+1)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoRecords, err)
	}
	lines := make([]happening, len(events))
	for i, e := range events {
		lines[i] = happened(string(e.Kind), e.Last, e.Last.UnixMicro(), e.Origin)
		lines[i].Batch, lines[i].Reason, lines[i].Times = e.Batch, e.Reason, e.Times
	}
	return lines, nil
}

// changes lists a document's entries. The newest is the ledger's own, as SQL may be a moment behind.
func (s *Service) changes(ctx context.Context, newest *ledger.Entry, before int64) ([]happening, error) {
	if newest == nil {
		return nil, nil
	}
	entries, err := s.site.DB.History(ctx, newest.Key, min(before, newest.Stamp), historyPage+1)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errNoRecords, err)
	}
	if newest.Stamp < before {
		entries = append(entries, newest)
	}
	lines := make([]happening, len(entries))
	for i, e := range entries {
		origin := e.Origin
		if e.Document == ledger.Profile {
			origin = ledger.Origin{} // a member of staff's, and theirs to keep
		}
		lines[i] = happened(string(e.Action), e.Arrival, e.Stamp, origin)
		if batch, isForm := e.Document.Batch(); isForm {
			form, err := s.site.Codec.Form(e)
			if err != nil {
				return nil, err
			}
			lines[i].Batch, lines[i].Revision, lines[i].Count = batch, e.Revision, new(len(form.Choices))
		}
	}
	return lines, nil
}
