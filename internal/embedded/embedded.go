// Package embedded is the ledger of a site without servers: entries go straight
// to SQLite, in group commits. Several processes may share the file.
package embedded

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"zhiyuan/internal/coalesce"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// Ledger implements ledger.Ledger.
type Ledger struct {
	db     *records.DB
	now    func() time.Time
	reads  *coalesce.Queue[*read]
	writes *coalesce.Queue[*write]

	entrance entrance
}

var _ ledger.Ledger = (*Ledger)(nil)

// New starts a ledger that judges deadlines by now.
func New(db *records.DB, now func() time.Time) *Ledger {
	l := &Ledger{db: db, now: now}
	l.reads = coalesce.New(coalesce.Limits{Batch: 128, Waiting: 16384, Workers: runtime.GOMAXPROCS(0)}, l.readAll)
	l.writes = coalesce.New(coalesce.Limits{Batch: 1024, Waiting: 16384, Workers: 1}, l.commit)
	return l
}

// Now implements ledger.Ledger.
func (l *Ledger) Now(ledger.Candidate) time.Time { return l.now() }

// Publish implements ledger.Ledger. Knock reads the registry itself, so there is nothing to copy.
func (l *Ledger) Publish(context.Context, []ledger.Pointer) error { return nil }

// Append implements ledger.Ledger.
func (l *Ledger) Append(ctx context.Context, c ledger.Change) error {
	return l.write(ctx, &write{c.Entry.Candidate, func(g *group, s *records.State) error { return g.append(s, c) }, nil})
}

// AppendMany implements ledger.Ledger, in one transaction.
func (l *Ledger) AppendMany(_ context.Context, cs []ledger.Change) []error {
	writes, errs := make([]*write, len(cs)), make([]error, len(cs))
	for i, c := range cs {
		writes[i] = &write{c.Entry.Candidate, func(g *group, s *records.State) error { return g.append(s, c) }, nil}
	}
	l.commit(writes)
	for i, w := range writes {
		errs[i] = w.err
	}
	return errs
}

// StartSession implements ledger.Ledger.
func (l *Ledger) StartSession(ctx context.Context, in ledger.SignIn) error {
	if err := l.entrance.judge(in.Attempt); err != nil {
		return err
	}
	return l.write(ctx, &write{in.Candidate, func(g *group, s *records.State) error {
		if s.Digests[ledger.Profile] != in.Profile || s.Digests[ledger.Credential] != in.Credential {
			return ledger.ErrStale
		}
		g.setSession(in.Candidate, s, in.Session)
		return nil
	}, nil})
}

// EndSession implements ledger.Ledger.
func (l *Ledger) EndSession(ctx context.Context, c ledger.Candidate, session ledger.Session) error {
	return l.write(ctx, &write{c, func(g *group, s *records.State) error {
		if s.Session == session {
			g.setSession(c, s, ledger.Session{})
		}
		return nil
	}, nil})
}

// Seal implements ledger.Ledger.
func (l *Ledger) Seal(ctx context.Context, form ledger.Document, sealed bool) error {
	batch, _ := form.Batch()
	return l.db.SetSealed(ctx, batch, sealed)
}

// Sync implements ledger.Ledger. A change is in SQL from the moment that it is accepted.
func (l *Ledger) Sync(context.Context) error { return nil }

// Ready implements ledger.Ledger.
func (l *Ledger) Ready(ctx context.Context) error { return unavailable(l.db.Ping(ctx)) }

// Close implements ledger.Ledger.
func (l *Ledger) Close() error {
	l.writes.Close()
	l.reads.Close()
	return nil
}

// unavailable marks a failure of the database, as against an answer from it.
func unavailable(err error) error {
	if err == nil || errors.Is(err, ledger.ErrNotFound) || errors.Is(err, ledger.ErrDamaged) {
		return err
	}
	return fmt.Errorf("%w: %w", ledger.ErrUnavailable, err)
}
