package records

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"

	"zhiyuan/internal/ledger"
)

// Store adds verified entries to the history, and makes each its document's
// newest unless a later one is stored. Storing an entry again changes nothing.
// Both backings write through it.
func (tx *Tx) Store(entries []*ledger.Entry) error {
	// One order for all writers keeps them from deadlocking.
	entries = slices.SortedFunc(slices.Values(entries), func(a, b *ledger.Entry) int {
		return cmp.Or(cmp.Compare(a.Candidate, b.Candidate), cmp.Compare(a.Document, b.Document), cmp.Compare(a.Stamp, b.Stamp))
	})
	history, heads := make([]any, 0, 5*len(entries)), make([]any, 0, 5*len(entries))
	for i, e := range entries {
		var candidate, document, stamp, digest any = int64(e.Candidate), string(e.Document), e.Stamp, e.Digest[:]
		history = append(history, candidate, document, stamp, digest, e.Bytes())
		if i == len(entries)-1 || entries[i+1].Key != e.Key {
			heads = append(heads, candidate, document, stamp, digest, int64(e.Revision))
		}
	}
	if err := tx.insert("entries (candidate, document, stamp, digest, body)", 5, history, tx.db.dialect.replaceBody); err != nil {
		return err
	}
	return tx.insert("documents (candidate, document, stamp, digest, revision)", 5, heads, tx.db.dialect.keepNewest)
}

// Stored is a document's newest entry as SQL has it.
type Stored struct {
	ledger.Key
	ledger.Head
	// Entry is verified. It is nil where Damage says why.
	Entry  *ledger.Entry
	Damage error
}

const newestEntries = `documents d LEFT JOIN entries e
	ON e.candidate = d.candidate AND e.document = d.document AND e.stamp = d.stamp AND e.digest = d.digest`

// verify decodes the body that a row of documents or entries leads to.
func (db *DB) verify(key ledger.Key, digest, body []byte) (*ledger.Entry, error) {
	e, err := ledger.DecodeAt(key, body, db.keys)
	if err == nil && string(e.Digest[:]) != string(digest) {
		return nil, fmt.Errorf("%s of candidate %d: %w: another revision stands in its place", key.Document, key.Candidate, ledger.ErrDamaged)
	}
	return e, err
}

// Newest returns the newest entry of each document in a slot, by candidate and
// document. With docs named, it returns only those.
func (db *DB) Newest(ctx context.Context, slot ledger.Slot, docs ...ledger.Document) (all []Stored, err error) {
	first, last := slot.Candidates()
	query := "SELECT d.candidate, d.document, d.revision, d.stamp, d.digest, e.body FROM " + newestEntries + " WHERE d.candidate BETWEEN ? AND ?"
	args := []any{int64(first), int64(last)}
	if len(docs) > 0 {
		query += " AND d.document IN (" + placeholders(len(docs)) + ")"
		for _, d := range docs {
			args = append(args, string(d))
		}
	}
	rows, err := db.reader.sql.QueryContext(ctx, query+" ORDER BY d.candidate, d.document", args...)
	if err != nil {
		return nil, err
	}
	var (
		s      Stored
		digest sql.RawBytes
		body   []byte
	)
	err = eachRow(rows, func() error {
		copy(s.Digest[:], digest)
		if s.Entry, s.Damage = db.verify(s.Key, digest, body); s.Damage == nil && s.Entry.Head != s.Head {
			s.Entry, s.Damage = nil, fmt.Errorf("%s of candidate %d: %w: its row disagrees with it", s.Document, s.Candidate, ledger.ErrDamaged)
		}
		all = append(all, s)
		return nil
	}, (*int64)(&s.Candidate), (*string)(&s.Document), &s.Revision, &s.Stamp, &digest, &body)
	return all, err
}

// History returns a document's entries, newest first: at most limit, and only those stamped before before, unless that is 0.
func (db *DB) History(ctx context.Context, key ledger.Key, before int64, limit int) ([]*ledger.Entry, error) {
	q := db.read(ctx).Table("entries").Where("candidate = ? AND document = ?", key.Candidate, key.Document)
	if before != 0 {
		q = q.Where("stamp < ?", before)
	}
	var rows []struct{ Digest, Body []byte }
	if err := q.Select("digest", "body").Order("stamp DESC").Limit(limit).Scan(&rows).Error; err != nil {
		return nil, err
	}
	history := make([]*ledger.Entry, len(rows))
	for i, r := range rows {
		var err error
		if history[i], err = db.verify(key, r.Digest, r.Body); err != nil {
			return nil, err
		}
	}
	return history, nil
}
