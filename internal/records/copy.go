package records

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"
)

// A run ends at whichever limit it meets first.
const (
	runRows  = 4000
	runBytes = 4 << 20
)

// Copied is told how many rows have been copied so far.
type Copied func(rows int64)

// run is some rows of one table, their values one after another.
type run struct {
	table   string
	columns []string
	values  []any
}

func quoted(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }

func (tx *Tx) insertRun(r run) error {
	if err := tx.insert(quoted(r.table)+" ("+strings.Join(r.columns, ",")+")", len(r.columns), r.values, ""); err != nil {
		return fmt.Errorf("writing the table %s: %w", r.table, err)
	}
	return nil
}

// tables are found, not listed, so that a new migration needs no change here.
// The schema's own version is left out: each database is migrated by itself.
func (db *DB) tables(ctx context.Context) (names []string, err error) {
	query := "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
	if db.dialect == mysqlDialect {
		query = "SELECT table_name FROM information_schema.tables WHERE table_schema = DATABASE() AND table_type = 'BASE TABLE'"
	}
	err = db.read(ctx).Raw(query).Scan(&names).Error
	slices.Sort(names)
	return slices.DeleteFunc(names, func(name string) bool { return name == "schema_versions" }), err
}

// copyTables hands every row, as of one moment, to store, which so many writers call at once.
func (db *DB) copyTables(ctx context.Context, writers int, store func(context.Context, run) error, progress Copied) error {
	tables, err := db.tables(ctx)
	if err != nil {
		return err
	}
	all, ctx := errgroup.WithContext(ctx)
	runs := make(chan run, 1)
	for range writers {
		all.Go(func() error {
			for r := range runs {
				if err := store(ctx, r); err != nil {
					return err
				}
			}
			return nil
		})
	}
	all.Go(func() error {
		defer close(runs)
		// The level is named, since under a server's laxer default each table would be of another moment.
		snapshot, err := db.reader.sql.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true})
		if err != nil {
			return err
		}
		defer func() { _ = snapshot.Rollback() }()
		var copied int64
		for _, table := range tables {
			err := readTable(ctx, snapshot, table, func(r run) error {
				select {
				case runs <- r:
					copied += int64(len(r.values) / len(r.columns))
					progress(copied)
					return nil
				case <-ctx.Done():
					return ctx.Err()
				}
			})
			if err != nil {
				return fmt.Errorf("reading the table %s: %w", table, err)
			}
		}
		return nil
	})
	return all.Wait()
}

func readTable(ctx context.Context, snapshot *sql.Tx, table string, emit func(run) error) error {
	rows, err := snapshot.QueryContext(ctx, "SELECT * FROM "+quoted(table))
	if err != nil {
		return err
	}
	defer rows.Close()
	types, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	r, size := run{table: table}, 0
	row, dest, binary := make([]any, len(types)), make([]any, len(types)), make([]bool, len(types))
	for i, t := range types {
		r.columns, dest[i] = append(r.columns, quoted(t.Name())), &row[i]
		// VARBINARY holds text that must compare byte by byte.
		binary[i] = strings.Contains(t.DatabaseTypeName(), "BLOB") || strings.HasPrefix(t.DatabaseTypeName(), "BINARY")
	}
	err = eachRow(rows, func() error {
		for i, value := range row {
			if b, ok := value.([]byte); ok {
				value, size = portable(b, binary[i]), size+len(b)
			}
			r.values = append(r.values, value)
		}
		if size < runBytes && len(r.values) < runRows*len(row) {
			return nil
		}
		full := r
		r.values, size = make([]any, 0, len(full.values)), 0
		return emit(full)
	}, dest...)
	if err != nil || len(r.values) == 0 {
		return err
	}
	return emit(r)
}

// portable undoes two habits of drivers. MySQL's gives text as bytes, which in
// SQLite would never equal any text; SQLite's gives an empty blob as nil, which would become NULL.
func portable(b []byte, binary bool) any {
	switch {
	case !binary:
		return string(b)
	case b == nil:
		return []byte{}
	}
	return b
}
