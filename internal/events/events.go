// Package events records sign-ins and refused saves off the request's path.
// It is best effort: a killed node loses the last second's.
package events

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"sync"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// MaxWaiting bounds each kind of event while SQL is away. Kinds are bounded
// apart, so that a rush of sign-ins cannot crowd out a refused save.
const MaxWaiting = 200_000

// Recorder buffers events, merging repeats.
type Recorder struct {
	db *records.DB
	// flushing makes a Flush wait for the events that another has taken.
	flushing sync.Mutex

	mu      sync.Mutex
	waiting map[records.EventKind]map[key]records.Event
}

type key struct {
	candidate     ledger.Candidate
	batch, reason string
	// origin is kept apart only for sign-ins, where a stranger's must not hide behind the candidate's.
	origin ledger.Origin
}

// NewRecorder makes a recorder. Somebody must call Flush now and then.
func NewRecorder(db *records.DB) *Recorder {
	return &Recorder{db: db, waiting: map[records.EventKind]map[key]records.Event{}}
}

// Record notes that e happened once, at e.Last. It never blocks on SQL.
func (r *Recorder) Record(e records.Event) {
	e.First, e.Times = e.Last, 1
	r.mu.Lock()
	defer r.mu.Unlock()
	r.merge(e)
}

func (r *Recorder) merge(e records.Event) {
	k := key{candidate: e.Candidate, batch: e.Batch, reason: e.Reason}
	if e.Kind == records.SignedIn {
		k.origin = e.Origin
	}
	ofKind := r.waiting[e.Kind]
	if ofKind == nil {
		ofKind = map[key]records.Event{}
		r.waiting[e.Kind] = ofKind
	}
	other, repeated := ofKind[k]
	switch {
	case repeated:
		if other.Last.After(e.Last) {
			e, other = other, e
		}
		if other.First.Before(e.First) {
			e.First = other.First
		}
		e.Times += other.Times
	case len(ofKind) >= MaxWaiting:
		return
	}
	ofKind[k] = e
}

// Flush returns nil once all that was recorded before it is in SQL. It keeps what it could not write.
func (r *Recorder) Flush(ctx context.Context) error {
	r.flushing.Lock()
	defer r.flushing.Unlock()
	r.mu.Lock()
	taken := r.waiting
	r.waiting = map[records.EventKind]map[key]records.Event{}
	r.mu.Unlock()

	var events []records.Event
	for _, ofKind := range taken {
		events = slices.AppendSeq(events, maps.Values(ofKind))
	}
	// In the order of the table's index, neighbours share its pages.
	slices.SortFunc(events, func(a, b records.Event) int { return cmp.Compare(a.Candidate, b.Candidate) })
	for len(events) > 0 {
		n := min(len(events), 5000)
		if err := r.db.AddEvents(ctx, events[:n]); err != nil {
			r.mu.Lock()
			defer r.mu.Unlock()
			for _, e := range events {
				r.merge(e)
			}
			return err
		}
		events = events[n:]
	}
	return nil
}
