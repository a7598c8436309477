package records

import (
	"context"
	"database/sql"
	"slices"

	"zhiyuan/internal/ledger"
)

// viewsPerQuery keeps a statement's text, and the time that it holds a connection, small.
const viewsPerQuery = 250

// Views reads candidates' sessions and documents, a few hundred to a statement. Damage fails
// its own candidate, and a failure of the database all who are left.
func (db *DB) Views(ctx context.Context, cs []ledger.Candidate, docs ...ledger.Document) ([]ledger.View, []error) {
	return db.views(ctx, cs, docs, true)
}

// Documents is Views without the sessions.
func (db *DB) Documents(ctx context.Context, cs []ledger.Candidate, docs ...ledger.Document) ([]ledger.View, []error) {
	return db.views(ctx, cs, docs, false)
}

func (db *DB) views(ctx context.Context, cs []ledger.Candidate, docs []ledger.Document, sessions bool) ([]ledger.View, []error) {
	views, errs := make([]ledger.View, len(cs)), make([]error, len(cs))
	versions := make([]ledger.Version, len(cs)*len(docs))
	for i := range views {
		views[i].Versions = versions[i*len(docs) : (i+1)*len(docs) : (i+1)*len(docs)]
	}
	for from := 0; from < len(cs); from += viewsPerQuery {
		to := min(from+viewsPerQuery, len(cs))
		if err := db.fillViews(ctx, cs[from:to], docs, sessions, views[from:to], errs[from:to]); err != nil {
			for i := from; i < len(cs); i++ {
				errs[i] = err
			}
			break
		}
	}
	return views, errs
}

func (db *DB) fillViews(ctx context.Context, cs []ledger.Candidate, docs []ledger.Document, sessions bool, views []ledger.View, errs []error) error {
	in, args := candidateList(cs), make([]any, len(docs))
	for i, d := range docs {
		args[i] = string(d)
	}
	query := "SELECT d.candidate, d.document, d.digest, e.body FROM " + newestEntries +
		" WHERE d.candidate IN " + in + " AND d.document IN (" + placeholders(len(docs)) + ")"
	if sessions {
		query += " UNION ALL SELECT candidate, '', session, NULL FROM sessions WHERE candidate IN " + in
	}
	rows, err := db.reader.sql.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	var (
		key    ledger.Key
		digest sql.RawBytes
		body   []byte
	)
	return eachRow(rows, func() error {
		for i, c := range cs {
			switch {
			case c != key.Candidate || errs[i] != nil:
			case key.Document == "":
				copy(views[i].Session[:], digest)
			default:
				views[i].Versions[slices.Index(docs, key.Document)].Entry, errs[i] = db.verify(key, digest, body)
			}
		}
		return nil
	}, (*int64)(&key.Candidate), (*string)(&key.Document), &digest, &body)
}

// candidateList writes ids into the statement, since SQLite's driver binds
// placeholders in a time that grows with the square of their number.
func candidateList(cs []ledger.Candidate) string {
	list := []byte{'('}
	for i, c := range cs {
		if i > 0 {
			list = append(list, ',')
		}
		list = append(list, c.String()...)
	}
	return string(append(list, ')'))
}
