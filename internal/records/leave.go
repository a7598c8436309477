package records

import (
	"context"
	"slices"
	"strings"
)

// serverTables describe one namespace's Redis servers, logs and indexes, and are wrong for any other.
var serverTables = []string{"shards", "slots", "cursors", "fences", "markers"}

// IndexSettings starts the names of the settings that say how far the search index has been fed.
const IndexSettings = "index."

// LeaveServers readies a copy for other servers, whose first start then loads everything from it.
func (db *DB) LeaveServers(ctx context.Context) error {
	if err := db.emptyTables(ctx, func(table string) bool { return slices.Contains(serverTables, table) }); err != nil {
		return err
	}
	err := db.Write(ctx, func(tx *Tx) error { return tx.orm.Where("name LIKE ?", IndexSettings+"%").Delete(&setting{}).Error })
	if err != nil {
		return err
	}
	return db.SetRecovering(ctx, false)
}

// EndAllSessions signs everybody out of a copy, where sessions that have since ended would hold again.
func (db *DB) EndAllSessions(ctx context.Context) error {
	if err := db.Write(ctx, func(tx *Tx) error { return tx.orm.Exec("UPDATE staff SET session = NULL").Error }); err != nil {
		return err
	}
	return db.emptyTables(ctx, func(table string) bool { return strings.HasSuffix(table, "sessions") })
}

func (db *DB) emptyTables(ctx context.Context, chosen func(table string) bool) error {
	tables, err := db.tables(ctx)
	if err != nil {
		return err
	}
	return db.Write(ctx, func(tx *Tx) error {
		for _, table := range tables {
			if !chosen(table) {
				continue
			}
			if err := tx.orm.Exec("DELETE FROM " + quoted(table)).Error; err != nil {
				return err
			}
		}
		return nil
	})
}
