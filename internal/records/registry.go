package records

import (
	"bytes"
	"cmp"
	"context"
	"database/sql"
	"errors"
	"slices"

	"zhiyuan/internal/ledger"
)

// Registration ties an exam number to its candidate for good.
type Registration struct {
	ExamNumber string
	Candidate  ledger.Candidate
}

// Register reserves new exam numbers. It fails if one is taken, so that of two racing imports one stops.
func (tx *Tx) Register(rs []Registration) error {
	rs = slices.SortedFunc(slices.Values(rs), func(a, b Registration) int { return cmp.Compare(a.ExamNumber, b.ExamNumber) })
	values := make([]any, 0, 2*len(rs))
	for _, r := range rs {
		values = append(values, r.ExamNumber, int64(r.Candidate))
	}
	return tx.insert("candidates (exam_number, id)", 2, values, "")
}

// PutPointers stores pointers, replacing any with the same lookup. The caller
// has made sure that the earlier holder's profile no longer has that ID number.
func (tx *Tx) PutPointers(ps []ledger.Pointer) error {
	ps = slices.SortedFunc(slices.Values(ps), func(a, b ledger.Pointer) int { return bytes.Compare(a.Lookup[:], b.Lookup[:]) })
	values := make([]any, 0, 2*len(ps))
	for i := range ps {
		values = append(values, ps[i].Lookup[:], int64(ps[i].Candidate))
	}
	return tx.insert("lookups (lookup, candidate)", 2, values, tx.db.dialect.replaceCandidate)
}

// ByExamNumber returns the candidate registered under an exam number, or ledger.ErrNotFound.
func (db *DB) ByExamNumber(ctx context.Context, examNumber string) (ledger.Candidate, error) {
	return db.oneCandidate(ctx, "SELECT id FROM candidates WHERE exam_number = ?", examNumber)
}

// ByLookup returns the candidate that a lookup points at, or ledger.ErrNotFound.
func (db *DB) ByLookup(ctx context.Context, l ledger.Lookup) (ledger.Candidate, error) {
	return db.oneCandidate(ctx, "SELECT candidate FROM lookups WHERE lookup = ?", l[:])
}

func (db *DB) oneCandidate(ctx context.Context, query string, arg any) (c ledger.Candidate, err error) {
	stmt, err := db.reader.statement(ctx, query) //nolint:sqlclosecheck // the pool owns it
	if err != nil {
		return 0, err
	}
	if err = stmt.QueryRowContext(ctx, arg).Scan(&c); errors.Is(err, sql.ErrNoRows) {
		err = ledger.ErrNotFound
	}
	return c, err
}

// EachRegistration calls fn for every registration, by exam number.
func (db *DB) EachRegistration(ctx context.Context, fn func(Registration) error) error {
	rows, err := db.reader.sql.QueryContext(ctx, "SELECT exam_number, id FROM candidates ORDER BY exam_number")
	if err != nil {
		return err
	}
	var r Registration
	return eachRow(rows, func() error { return fn(r) }, &r.ExamNumber, &r.Candidate)
}

// Pointers returns the pointers of the ID numbers that fall in a slot.
func (db *DB) Pointers(ctx context.Context, s ledger.Slot) (ps []ledger.Pointer, err error) {
	from, to := ledger.NewLookup(s, nil), ledger.NewLookup(s+1, nil)
	rows, err := db.reader.sql.QueryContext(ctx, "SELECT lookup, candidate FROM lookups WHERE lookup >= ? AND lookup < ?", from[:], to[:])
	if err != nil {
		return nil, err
	}
	var (
		lookup sql.RawBytes
		p      ledger.Pointer
	)
	err = eachRow(rows, func() error {
		copy(p.Lookup[:], lookup)
		ps = append(ps, p)
		return nil
	}, &lookup, &p.Candidate)
	return ps, err
}

// Reregister puts back rows that are missing or wrong, from the candidates' signed profiles.
func (tx *Tx) Reregister(rs []Registration, ps []ledger.Pointer) error {
	for _, r := range rs {
		if err := tx.orm.Exec("REPLACE INTO candidates (exam_number, id) VALUES (?, ?)", r.ExamNumber, r.Candidate).Error; err != nil {
			return err
		}
	}
	return tx.PutPointers(ps)
}
