package records

import (
	"context"
	"errors"
	"slices"
)

// Purge empties the registry and every table with a column "candidate", so
// that a table added later is not forgotten, and frees the pages that held them.
func (db *DB) Purge(ctx context.Context) error {
	schema := db.read(ctx).Migrator()
	tables, err := schema.GetTables()
	if err != nil {
		return err
	}
	empty := "DELETE FROM "
	if db.dialect == mysqlDialect {
		empty = "TRUNCATE TABLE "
	}
	for _, table := range tables {
		rows, err := db.reader.sql.QueryContext(ctx, "SELECT * FROM `"+table+"` LIMIT 0")
		if err != nil {
			return err
		}
		columns, err := rows.Columns()
		if err := errors.Join(err, rows.Err(), rows.Close()); err != nil {
			return err
		}
		if table == "candidates" || slices.Contains(columns, "candidate") {
			if _, err := db.writer.sql.ExecContext(ctx, empty+"`"+table+"`"); err != nil {
				return err
			}
		}
	}
	if db.dialect == mysqlDialect {
		return nil
	}
	if _, err := db.writer.sql.ExecContext(ctx, "VACUUM"); err != nil {
		return err
	}
	var busy, frames, copied int
	err = db.writer.sql.QueryRowContext(ctx, "PRAGMA wal_checkpoint(TRUNCATE)").Scan(&busy, &frames, &copied)
	if err == nil && busy != 0 {
		err = errors.New("another process is reading the database, so its old pages are still on disk; purge again")
	}
	return err
}

// EachRowOf calls fn with each row of a table, as a map by column, for an archive.
func (db *DB) EachRowOf(ctx context.Context, table string, fn func(row any) error) error {
	rows, err := db.read(ctx).Table(table).Rows()
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		row := map[string]any{}
		if err := db.reader.orm.ScanRows(rows, &row); err != nil {
			return err
		}
		// GORM gives binary columns as text, which JSON would mangle.
		for _, column := range []string{"mac", "manifest", "signature"} {
			if text, ok := row[column].(string); ok {
				row[column] = []byte(text)
			}
		}
		if err := fn(row); err != nil {
			return err
		}
	}
	return rows.Err()
}
