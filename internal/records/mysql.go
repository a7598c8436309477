package records

import (
	"cmp"
	"context"
	"database/sql"
	sqldriver "database/sql/driver"
	"errors"
	"fmt"
	"strings"
	"time"

	driver "github.com/go-sql-driver/mysql"
	"gorm.io/driver/mysql"

	"zhiyuan/internal/config"
	"zhiyuan/internal/keys"
)

const mysqlTable = "ENGINE=InnoDB DEFAULT CHARSET=utf8mb4 COLLATE=utf8mb4_bin"

var mysqlDialect = &dialect{
	name: "mysql",
	schema: strings.NewReplacer(
		"$SERIAL", "BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY",
		"$BYTES16", "BINARY(16)",
		"$TABLE", mysqlTable,
		"$KEYED_TABLE", mysqlTable,
	),
	rowsPerInsert: 64,
	replaceBody:   "ON DUPLICATE KEY UPDATE body = VALUES(body)",
	// Each assignment sees the earlier ones, so the stamp goes last.
	keepNewest: `ON DUPLICATE KEY UPDATE
		revision = IF(VALUES(stamp) > stamp, VALUES(revision), revision),
		digest = IF(VALUES(stamp) > stamp, VALUES(digest), digest),
		stamp = GREATEST(VALUES(stamp), stamp)`,
	replaceCandidate: "ON DUPLICATE KEY UPDATE candidate = VALUES(candidate)",
	lock:             lockMySQL,
}

// MySQL's error numbers.
const (
	errLockWait = 1205
	errDeadlock = 1213
)

func lostLock(err error) bool {
	e, ok := errors.AsType[*driver.MySQLError](err)
	return ok && (e.Number == errLockWait || e.Number == errDeadlock)
}

func parseDSN(dsn string) (*driver.Config, error) {
	cfg, err := driver.ParseDSN(dsn)
	if err != nil {
		return nil, fmt.Errorf("the MySQL address: %w", err)
	}
	if cfg.DBName == "" {
		return nil, errors.New("the MySQL address names no database")
	}
	cfg.InterpolateParams, cfg.ClientFoundRows = true, true
	cfg.Timeout = cmp.Or(cfg.Timeout, 3*time.Second)
	// Every failure also comes back as an error.
	cfg.Logger = &driver.NopLogger{}
	// The server must not keep the locks of a frozen or vanished client for the default eight hours.
	if cfg.Params == nil {
		cfg.Params = map[string]string{}
	}
	cfg.Params["wait_timeout"] = cmp.Or(cfg.Params["wait_timeout"], "20")
	// MySQL escapes each parameter for a log that it may not even keep, and in UTF-8 that takes a sixth
	// of its time. This changes only how it scans a statement: texts are still compared and stored as UTF-8.
	cfg.Params["character_set_client"] = "binary"
	return cfg, nil
}

// CreateMySQL creates the database that the address names, unless it exists.
func CreateMySQL(ctx context.Context, dsn string) error {
	cfg, err := parseDSN(dsn)
	if err != nil {
		return err
	}
	name := strings.ReplaceAll(cfg.DBName, "`", "``")
	cfg.DBName = ""
	connector, err := driver.NewConnector(cfg)
	if err != nil {
		return err
	}
	server := sql.OpenDB(connector)
	if _, err = server.ExecContext(ctx, "CREATE DATABASE IF NOT EXISTS `"+name+"`"); err != nil {
		err = fmt.Errorf("creating the database on MySQL at %s: %w", cfg.Addr, err)
	}
	return errors.Join(err, server.Close())
}

// OpenMySQL opens and migrates a database on the primary.
func OpenMySQL(ctx context.Context, dsn string, ring *keys.Ring) (*DB, error) {
	db, err := ConnectMySQL(dsn, ring)
	if err != nil {
		return nil, err
	}
	return db.prepare(ctx)
}

// ConnectMySQL opens a database as it is: it neither migrates it nor checks its keys.
func ConnectMySQL(dsn string, ring *keys.Ring) (*DB, error) {
	cfg, err := parseDSN(dsn)
	if err != nil {
		return nil, err
	}
	connector, err := driver.NewConnector(cfg)
	if err != nil {
		return nil, err
	}
	p, err := openPool(mysql.New(mysql.Config{Conn: sql.OpenDB(connector), DSNConfig: cfg}), 32)
	if err != nil {
		return nil, fmt.Errorf("connecting to MySQL at %s: %w", cfg.Addr, err)
	}
	p.sql.SetConnMaxIdleTime(10 * time.Second)
	return &DB{dialect: mysqlDialect, keys: ring, reader: p, writer: p}, nil
}

func lockMySQL(ctx context.Context, db *sql.DB) (func(), error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	var got bool
	if _, err = conn.ExecContext(ctx, "SET wait_timeout = 3600"); err == nil {
		err = conn.QueryRowContext(ctx, "SELECT GET_LOCK(DATABASE(), 600)").Scan(&got)
	}
	if !got {
		return nil, errors.Join(errors.New("could not lock the schema to migrate it"), err, conn.Close())
	}
	return func() {
		// Discarding the connection releases the lock, and its long timeout with it.
		_ = conn.Raw(func(any) error { return sqldriver.ErrBadConn })
	}, nil
}

// CheckSettings returns a config.ErrUnsafe if MySQL may forget what it has committed.
func (db *DB) CheckSettings(ctx context.Context) error {
	var flush int
	if err := db.read(ctx).Raw("SELECT @@innodb_flush_log_at_trx_commit").Scan(&flush).Error; err != nil || flush == 1 {
		return err
	}
	return fmt.Errorf("%w: MySQL has innodb_flush_log_at_trx_commit=%d, so a power cut can undo a fence; set it to 1", config.ErrUnsafe, flush)
}
