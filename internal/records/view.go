package records

import (
	"context"
	"database/sql"
	"slices"

	"zhiyuan/internal/ledger"
)

// View reads a candidate's session and documents in one statement, for the embedded backing.
func (db *DB) View(ctx context.Context, c ledger.Candidate, docs []ledger.Document) (ledger.View, error) {
	if err := ctx.Err(); err != nil {
		return ledger.View{}, err
	}
	// The query takes microseconds, and watching the context would take longer.
	ctx = context.WithoutCancel(ctx)
	stmt, err := db.reader.statement(ctx, //nolint:sqlclosecheck // the pool owns it
		"SELECT '', session, NULL FROM sessions WHERE candidate = ? UNION ALL SELECT d.document, d.digest, e.body FROM "+
			newestEntries+" WHERE d.candidate = ? AND d.document IN ("+placeholders(len(docs))+")")
	if err != nil {
		return ledger.View{}, err
	}
	args := append(make([]any, 0, 2+len(docs)), int64(c), int64(c))
	for _, d := range docs {
		args = append(args, string(d))
	}
	rows, err := stmt.QueryContext(ctx, args...)
	if err != nil {
		return ledger.View{}, err
	}
	var (
		view   = ledger.View{Versions: make([]ledger.Version, len(docs))}
		key    = ledger.Key{Candidate: c}
		digest sql.RawBytes
		body   []byte
	)
	err = eachRow(rows, func() (err error) {
		if key.Document == "" {
			copy(view.Session[:], digest)
			return nil
		}
		view.Versions[slices.Index(docs, key.Document)].Entry, err = db.verify(key, digest, body)
		return err
	}, (*string)(&key.Document), &digest, &body)
	return view, err
}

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
