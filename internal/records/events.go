package records

import (
	"context"
	"math"
	"net/netip"
	"time"

	"zhiyuan/internal/ledger"
)

// EventKind says what happened.
type EventKind string

// The kinds of event.
const (
	SignedIn     EventKind = "signed_in"
	SignInFailed EventKind = "sign_in_failed"
	SaveRefused  EventKind = "save_refused"
)

// Event is something that happened to a candidate without changing a document.
// Repeats are merged: it happened so many Times, from First to Last.
type Event struct {
	Candidate   ledger.Candidate
	Kind        EventKind
	Batch       string
	Reason      string
	First, Last time.Time
	Times       int
	Origin      ledger.Origin
}

// AddEvents stores events.
func (db *DB) AddEvents(ctx context.Context, events []Event) error {
	const columns = 9
	values := make([]any, 0, columns*len(events))
	for _, e := range events {
		address, _ := e.Origin.Address.MarshalText()
		values = append(values, int64(e.Candidate), string(e.Kind), e.Batch, e.Reason,
			e.First.UnixMicro(), e.Last.UnixMicro(), e.Times, string(address), e.Origin.Agent)
	}
	return db.Write(ctx, func(tx *Tx) error {
		return tx.insert("events (candidate, kind, batch, reason, first_at, last_at, times, address, agent)", columns, values, "")
	})
}

// Events returns a candidate's latest events, newest first.
func (db *DB) Events(ctx context.Context, c ledger.Candidate, limit int) ([]Event, error) {
	return db.EventsBefore(ctx, c, math.MaxInt64, limit)
}

// EventsBefore is Events for those that last happened before a time, in microseconds.
func (db *DB) EventsBefore(ctx context.Context, c ledger.Candidate, before int64, limit int) ([]Event, error) {
	var rows []struct {
		Kind                          EventKind
		Batch, Reason, Address, Agent string
		FirstAt, LastAt               int64
		Times                         int
	}
	if err := db.read(ctx).Table("events").Where("candidate = ? AND last_at < ?", c, before).Order("last_at DESC").Limit(limit).Scan(&rows).Error; err != nil {
		return nil, err
	}
	events := make([]Event, len(rows))
	for i, r := range rows {
		address, _ := netip.ParseAddr(r.Address) // blank where there was none
		events[i] = Event{
			c, r.Kind, r.Batch, r.Reason, time.UnixMicro(r.FirstAt), time.UnixMicro(r.LastAt), r.Times,
			ledger.Origin{Address: address, Agent: r.Agent},
		}
	}
	return events, nil
}
