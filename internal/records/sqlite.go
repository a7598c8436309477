package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"runtime"
	"strings"

	"github.com/libtnb/sqlite"

	"zhiyuan/internal/keys"
)

var sqliteDialect = &dialect{
	name: "sqlite3",
	schema: strings.NewReplacer(
		"$SERIAL", "INTEGER PRIMARY KEY",
		"$BYTES16", "BLOB",
		"$TABLE", "",
		"$KEYED_TABLE", "WITHOUT ROWID",
	),
	rowsPerInsert: 1,
	replaceBody:   "ON CONFLICT DO UPDATE SET body = excluded.body",
	keepNewest: `ON CONFLICT DO UPDATE SET revision = excluded.revision, digest = excluded.digest, stamp = excluded.stamp
		WHERE excluded.stamp > documents.stamp`,
	replaceCandidate: "ON CONFLICT DO UPDATE SET candidate = excluded.candidate",
	// Each migration is a transaction, which is lock enough.
	lock: func(context.Context, *sql.DB) (func(), error) { return func() {}, nil },
}

// CreateSQLite makes an empty database file that only its owner can read.
func CreateSQLite(path string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	return f.Close()
}

// OpenSQLite opens and migrates a database file. A missing file is an error,
// so that a mistyped path never looks like a site where nobody has filed.
func OpenSQLite(ctx context.Context, path string, ring *keys.Ring) (*DB, error) {
	db, err := ConnectSQLite(path, ring)
	if err != nil {
		return nil, err
	}
	return db.prepare(ctx)
}

// ConnectSQLite opens a database file as it is: it neither migrates it nor checks its keys.
func ConnectSQLite(path string, ring *keys.Ring) (*DB, error) {
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("opening the database: %w", err)
	}
	dsn := "file:" + url.PathEscape(path) + "?_pragma=busy_timeout(10000)"
	writer, err := openPool(sqlite.Open(dsn+"&_txlock=immediate&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)"+
		"&_pragma=fullfsync(1)&_pragma=cache_size(-65536)&_pragma=wal_autocheckpoint(8000)"), 1)
	if err != nil {
		return nil, fmt.Errorf("opening %s: %w", path, err)
	}
	// Scans hold a connection while they call back, so there are more than cores.
	reader, err := openPool(sqlite.Open(dsn+"&_pragma=query_only(1)"), 2*runtime.GOMAXPROCS(0)+4)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("opening %s: %w", path, err), writer.sql.Close())
	}
	return &DB{dialect: sqliteDialect, keys: ring, reader: reader, writer: writer, path: path, turns: newTurns(path)}, nil
}
