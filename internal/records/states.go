package records

import (
	"context"
	"database/sql"

	"zhiyuan/internal/ledger"
)

// State is what the embedded backing checks a change against.
type State struct {
	Session ledger.Session
	Digests map[ledger.Document]ledger.Digest
}

// States reads candidates' sessions and heads inside a transaction.
func (tx *Tx) States(cs []ledger.Candidate) (map[ledger.Candidate]*State, error) {
	states := make(map[ledger.Candidate]*State, len(cs))
	for _, c := range cs {
		states[c] = &State{Digests: map[ledger.Document]ledger.Digest{}}
	}
	in := candidateList(cs)
	rows, err := tx.sql.QueryContext(context.Background(), "SELECT candidate, '', session FROM sessions WHERE candidate IN "+in+
		" UNION ALL SELECT candidate, document, digest FROM documents WHERE candidate IN "+in)
	if err != nil {
		return nil, err
	}
	var (
		c        ledger.Candidate
		document string
		value    sql.RawBytes
	)
	return states, eachRow(rows, func() error {
		var fixed [16]byte
		if copy(fixed[:], value); document == "" {
			states[c].Session = fixed
		} else {
			states[c].Digests[ledger.Document(document)] = fixed
		}
		return nil
	}, (*int64)(&c), &document, &value)
}

// SealedForms returns the forms of the batches that take no changes.
func (tx *Tx) SealedForms() (sealed []ledger.Document, err error) {
	rows, err := tx.sql.QueryContext(context.Background(), "SELECT code FROM batches WHERE sealed")
	if err != nil {
		return nil, err
	}
	var code string
	err = eachRow(rows, func() error {
		sealed = append(sealed, ledger.Form(code))
		return nil
	}, &code)
	return sealed, err
}

// PutSessions stores sessions; the zero Session signs a candidate out.
func (tx *Tx) PutSessions(sessions map[ledger.Candidate]ledger.Session) error {
	values := make([]any, 0, 2*len(sessions))
	for c, s := range sessions {
		values = append(values, int64(c), s[:])
	}
	return tx.execEach("REPLACE INTO sessions (candidate, session) VALUES (?, ?)", 2, values)
}
