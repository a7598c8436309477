package records

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// ErrJobRunning means that another job holds the lock.
var ErrJobRunning = errors.New("another job is running")

// TryJobLock takes the site's lock for operators' jobs. It is a
// file's or a connection's, so a killed job frees it at once and can be run again.
func (db *DB) TryJobLock(ctx context.Context) (release func(), err error) {
	return db.tryLock(ctx, "jobs")
}

// TryDeadlineLock takes a lock of the same kind that keeps one batch's extensions and its seal apart.
func (db *DB) TryDeadlineLock(ctx context.Context, batch string) (release func(), err error) {
	return db.tryLock(ctx, "deadline-"+batch)
}

func (db *DB) tryLock(ctx context.Context, name string) (release func(), err error) {
	if db.dialect == mysqlDialect {
		return db.tryMySQLLock(ctx, name)
	}
	folder := db.path + "-locks"
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, name))
	got, err := lock.TryLock()
	if !got {
		return nil, cmp.Or(err, ErrJobRunning)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (db *DB) tryMySQLLock(ctx context.Context, name string) (release func(), err error) {
	conn, err := db.writer.sql.Conn(ctx)
	if err != nil {
		return nil, err
	}
	release = func() { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }
	var got sql.NullBool
	if _, err = conn.ExecContext(ctx, "SET wait_timeout = 7200"); err == nil {
		// A lock's name holds for the whole server, and has 64 characters at most.
		err = conn.QueryRowContext(ctx, "SELECT GET_LOCK(SHA2(CONCAT(HEX(DATABASE()), ' ', ?), 224), 0)", name).Scan(&got)
	}
	if err == nil && !got.Bool {
		err = ErrJobRunning
	}
	if err != nil {
		release()
		return nil, err
	}
	return release, nil
}
