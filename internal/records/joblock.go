package records

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/gofrs/flock"
)

// ErrJobRunning means that another import or seal holds the job lock.
var ErrJobRunning = errors.New("another job is running")

// TryJobLock takes the site's one lock for operators' jobs. It is a
// file's or a connection's, so a killed job frees it at once and can be run again.
func (db *DB) TryJobLock(ctx context.Context) (release func(), err error) {
	if db.dialect == mysqlDialect {
		return db.tryMySQLLock(ctx)
	}
	lock := flock.New(db.path + "-jobs")
	got, err := lock.TryLock()
	if !got {
		return nil, cmp.Or(err, ErrJobRunning)
	}
	return func() { _ = lock.Unlock() }, nil
}

func (db *DB) tryMySQLLock(ctx context.Context) (release func(), err error) {
	conn, err := db.writer.sql.Conn(ctx)
	if err != nil {
		return nil, err
	}
	release = func() { _ = conn.Raw(func(any) error { return driver.ErrBadConn }) }
	var got sql.NullBool
	if _, err = conn.ExecContext(ctx, "SET wait_timeout = 7200"); err == nil {
		err = conn.QueryRowContext(ctx, "SELECT GET_LOCK(CONCAT(LEFT(DATABASE(), 58), ' jobs'), 0)").Scan(&got)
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
