package records

import (
	"context"
	"database/sql"
	"errors"
	"slices"
	"strings"
	"sync"
)

// statements caches a pool's prepared statements by their text.
type statements struct{ prepared sync.Map }

// statement prepares a query once. The text must come from a small, fixed set.
func (p *pool) statement(ctx context.Context, query string) (*sql.Stmt, error) {
	cached, ok := p.prepared.Load(query)
	if !ok {
		stmt, err := p.sql.PrepareContext(ctx, query) // it lives as long as the pool
		if err != nil {
			return nil, err
		}
		if cached, ok = p.prepared.LoadOrStore(query, stmt); ok {
			_ = stmt.Close()
		}
	}
	stmt, _ := cached.(*sql.Stmt)
	return stmt, nil
}

// insert adds rows of so many columns, whose values lie one after another in values.
func (tx *Tx) insert(into string, columns int, values []any, onConflict string) error {
	row := "(" + placeholders(columns) + ")"
	query := func(rows int) string {
		return "INSERT INTO " + into + " VALUES " + row + strings.Repeat(","+row, rows-1) + " " + onConflict
	}
	if tx.db.dialect.rowsPerInsert == 1 {
		return tx.execEach(query(1), columns, values)
	}
	ctx, size := tx.orm.Statement.Context, columns*tx.db.dialect.rowsPerInsert
	if len(values) >= size {
		// Parsing takes a fifth of MySQL's time, and a prepared statement needs none.
		stmt, err := tx.db.writer.statement(ctx, query(size/columns)) // the pool owns it
		if err != nil {
			return err
		}
		for stmt = tx.sql.StmtContext(ctx, stmt); len(values) >= size; values = values[size:] { // the transaction closes it
			if _, err := stmt.ExecContext(ctx, values[:size]...); err != nil {
				return err
			}
		}
	}
	if len(values) == 0 {
		return nil
	}
	_, err := tx.sql.ExecContext(ctx, query(len(values)/columns), values...)
	return err
}

// execEach runs one statement for each group of so many values.
func (tx *Tx) execEach(query string, columns int, values []any) (err error) {
	if len(values) == 0 {
		return nil
	}
	// The transaction's context ends it; one for each call would cost SQLite a goroutine each.
	ctx := context.Background()
	stmt, err := tx.sql.PrepareContext(ctx, query)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, stmt.Close()) }()
	for row := range slices.Chunk(values, columns) {
		if _, err := stmt.ExecContext(ctx, row...); err != nil {
			return err
		}
	}
	return nil
}

func placeholders(n int) string { return strings.TrimSuffix(strings.Repeat("?,", n), ",") }

// eachRow scans every row into dest, calling fn after each, and closes rows.
func eachRow(rows *sql.Rows, fn func() error, dest ...any) (err error) {
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		if err := rows.Scan(dest...); err != nil {
			return err
		}
		if err := fn(); err != nil {
			return err
		}
	}
	return rows.Err()
}
