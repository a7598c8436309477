package records

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/url"
	"strings"

	"github.com/libtnb/sqlite"
)

// ErrJobRunning means that another import or seal holds the job lock.
var ErrJobRunning = errors.New("another job is running")

// TryJobLock takes the site's one lock for operators' jobs. It is a
// connection's, so a killed job frees it at once and can be run again.
func (db *DB) TryJobLock(ctx context.Context) (release func(), err error) {
	if db.dialect == mysqlDialect {
		return db.tryMySQLLock(ctx)
	}
	// A lock on the site's own file would stop the saves, so it is on an empty one beside it.
	var path string
	if err := db.reader.sql.QueryRowContext(ctx, "SELECT file FROM pragma_database_list WHERE name = 'main'").Scan(&path); err != nil {
		return nil, err
	}
	side, err := openPool(sqlite.Open("file:"+url.PathEscape(path+"-jobs")+"?_pragma=busy_timeout(0)&_pragma=journal_mode(OFF)"), 1)
	if err == nil {
		if _, err = side.sql.ExecContext(ctx, "BEGIN IMMEDIATE"); err == nil {
			return func() { _ = side.sql.Close() }, nil
		}
		_ = side.sql.Close()
	}
	if strings.Contains(err.Error(), "SQLITE_BUSY") {
		err = ErrJobRunning
	}
	return nil, err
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
