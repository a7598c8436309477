package records

import (
	"context"
	"errors"
	"net/url"

	"github.com/libtnb/sqlite"
)

// Dump writes the whole database, as of one moment, to a new SQLite file in the same
// schema, and counts its tables' rows. It holds up no writer. The caller syncs the file.
func (db *DB) Dump(ctx context.Context, path string, progress Copied) (rows map[string]int64, err error) {
	if err := CreateSQLite(path); err != nil {
		return nil, err
	}
	if db.dialect == sqliteDialect {
		if err := db.vacuumInto(ctx, path); err != nil {
			return nil, err
		}
	}
	// A file that is thrown away unless it is finished needs no journal. The cache holds the indexes, which fill in no order.
	p, err := openPool(sqlite.Open("file:"+url.PathEscape(path)+"?_pragma=journal_mode(OFF)&_pragma=synchronous(OFF)&_pragma=cache_size(-400000)"), 1)
	if err != nil {
		return nil, err
	}
	file := &DB{dialect: sqliteDialect, keys: db.keys, reader: p, writer: p}
	defer func() { err = errors.Join(err, file.Close()) }()
	if db.dialect != sqliteDialect {
		if err := file.migrate(ctx); err != nil {
			return nil, err
		}
		if err := file.Fill(ctx, db, progress); err != nil {
			return nil, err
		}
	}
	return file.CountRows(ctx)
}

// vacuumInto has a connection of its own: the readers may write nothing, and the writer is needed for saves.
func (db *DB) vacuumInto(ctx context.Context, path string) error {
	p, err := openPool(sqlite.Open("file:"+url.PathEscape(db.path)+"?_pragma=busy_timeout(10000)"), 1)
	if err != nil {
		return err
	}
	_, err = p.sql.ExecContext(ctx, "VACUUM INTO ?", path)
	return errors.Join(err, p.sql.Close())
}

// Fill replaces every row with those of another database. It is for one that nobody uses yet.
func (db *DB) Fill(ctx context.Context, from *DB, progress Copied) error {
	if err := db.emptyTables(ctx, func(string) bool { return true }); err != nil {
		return err
	}
	if db.dialect == sqliteDialect {
		return db.Write(ctx, func(tx *Tx) error {
			return from.copyTables(ctx, 1, func(_ context.Context, r run) error { return tx.insertRun(r) }, progress)
		})
	}
	const writers = 4
	return from.copyTables(ctx, writers, func(ctx context.Context, r run) error {
		return db.Write(ctx, func(tx *Tx) error { return tx.insertRun(r) })
	}, progress)
}

// CountRows counts the rows of every table.
func (db *DB) CountRows(ctx context.Context) (map[string]int64, error) {
	tables, err := db.tables(ctx)
	if err != nil {
		return nil, err
	}
	rows := map[string]int64{}
	for _, table := range tables {
		var n int64
		if err := db.read(ctx).Table(table).Count(&n).Error; err != nil {
			return nil, err
		}
		rows[table] = n
	}
	return rows, nil
}
