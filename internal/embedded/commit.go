package embedded

import (
	"context"
	"errors"
	"slices"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// write is one caller's part in a group commit.
type write struct {
	candidate ledger.Candidate
	// apply checks the candidate's state and, unless it refuses, adds to the group.
	apply func(*group, *records.State) error
	err   error
}

// group is what one transaction will write. Each write sees the state that the earlier ones left.
type group struct {
	sealed   []ledger.Document
	entries  []*ledger.Entry
	sessions map[ledger.Candidate]ledger.Session
}

func (l *Ledger) write(ctx context.Context, w *write) error {
	if err := l.writes.Do(ctx, w); err != nil {
		return unavailable(err)
	}
	return w.err
}

// commit runs on no caller's context, so that one who leaves cannot fail the others.
func (l *Ledger) commit(writes []*write) {
	candidates := make([]ledger.Candidate, len(writes))
	for i, w := range writes {
		candidates[i] = w.candidate
	}
	err := l.db.Write(context.Background(), func(tx *records.Tx) error {
		states, err := tx.States(candidates)
		if err != nil {
			return err
		}
		g := group{sessions: map[ledger.Candidate]ledger.Session{}}
		if g.sealed, err = tx.SealedForms(); err != nil {
			return err
		}
		for _, w := range writes {
			w.err = w.apply(&g, states[w.candidate])
		}
		return errors.Join(tx.Store(g.entries), tx.PutSessions(g.sessions))
	})
	if err != nil {
		for _, w := range writes {
			w.err = unavailable(err)
		}
	}
}

func (g *group) append(s *records.State, c ledger.Change) error {
	e := c.Entry
	switch err := c.Check(); {
	case err != nil:
		return err
	case c.Session != ledger.Session{} && c.Session != s.Session:
		return ledger.ErrSessionEnded
	case slices.Contains(g.sealed, e.Document):
		return ledger.ErrSealed
	case e.Previous != s.Digests[e.Document], c.Profile != ledger.Digest{} && c.Profile != s.Digests[ledger.Profile]:
		return ledger.ErrStale
	}
	s.Digests[e.Document] = e.Digest
	g.entries = append(g.entries, e)
	if e.Action.EndsSession() {
		g.setSession(e.Candidate, s, ledger.Session{})
	}
	return nil
}

func (g *group) setSession(c ledger.Candidate, s *records.State, session ledger.Session) {
	if s.Session != session {
		s.Session, g.sessions[c] = session, session
	}
}
