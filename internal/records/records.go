// Package records keeps everything that lives in SQL, on MySQL, MariaDB or SQLite.
//
// GORM serves the ordinary queries. The paths that carry every save use
// database/sql on the same connections, since they cannot afford reflection.
package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"zhiyuan/internal/keys"
)

// DB is a site's database. It is safe for concurrent use.
type DB struct {
	dialect *dialect
	keys    *keys.Ring
	// On MySQL these are one pool. SQLite has one writer, which readers never wait for.
	reader, writer *pool
	// path and turns are SQLite's alone.
	path  string
	turns *turns
}

// Tx is a transaction on the writer.
type Tx struct {
	db  *DB
	orm *gorm.DB
	sql *sql.Tx
}

type pool struct {
	orm *gorm.DB
	sql *sql.DB
	statements
}

func openPool(d gorm.Dialector, connections int) (*pool, error) {
	// GORM's own log would print statements with their values.
	orm, err := gorm.Open(d, &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true})
	if err != nil {
		return nil, err
	}
	conns, err := orm.DB()
	if err != nil {
		return nil, err
	}
	conns.SetMaxOpenConns(connections)
	conns.SetMaxIdleConns(connections)
	return &pool{orm: orm, sql: conns}, nil
}

// prepare migrates the schema, and makes sure that the database belongs to these keys.
func (db *DB) prepare(ctx context.Context) (*DB, error) {
	err := db.migrate(ctx)
	if err == nil {
		err = db.checkKeys(ctx)
	}
	if err == nil {
		err = db.announceEntryKey(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func (db *DB) checkKeys(ctx context.Context) error {
	if _, err := db.SettingOr(ctx, keysSetting, db.keys.Fingerprint()); err != nil {
		return err
	}
	return db.MatchesKeys(ctx)
}

const keysSetting = "keys"

// MatchesKeys fails if the database was made with another key file.
func (db *DB) MatchesKeys(ctx context.Context) error {
	stored, err := db.Setting(ctx, keysSetting)
	if err == nil && stored != db.keys.Fingerprint() {
		err = fmt.Errorf("this database was made with another key file (fingerprint %s, not %s)", stored, db.keys.Fingerprint())
	}
	return err
}

// Write runs fn in a transaction. It runs fn again after a deadlock, so fn must be repeatable.
func (db *DB) Write(ctx context.Context, fn func(*Tx) error) error {
	done, err := db.turns.take(ctx)
	if err != nil {
		return err
	}
	defer done()
	const attempts = 8
	for attempt := 1; ; attempt++ {
		err := db.writer.orm.WithContext(ctx).Transaction(func(orm *gorm.DB) error {
			raw, _ := orm.Statement.ConnPool.(*sql.Tx)
			return fn(&Tx{db: db, orm: orm, sql: raw})
		})
		if attempt == attempts || !lostLock(err) {
			return err
		}
		time.Sleep(time.Duration(attempt) * 5 * time.Millisecond)
	}
}

// read starts a query. It always goes to the primary.
func (db *DB) read(ctx context.Context) *gorm.DB { return db.reader.orm.WithContext(ctx) }

// Ping returns nil if the database answers.
func (db *DB) Ping(ctx context.Context) error { return db.reader.sql.PingContext(ctx) }

// Close closes all connections.
func (db *DB) Close() error { return errors.Join(db.reader.sql.Close(), db.writer.sql.Close()) }
