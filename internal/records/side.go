package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"

	driver "github.com/go-sql-driver/mysql"

	"zhiyuan/internal/keys"
)

// RestoringSetting names what was restored into a database, until that restore has finished.
const RestoringSetting = "restoring"

// OccupiedError means that a MySQL database has tables, so nothing may be restored into it.
type OccupiedError struct {
	Database string
	// Restoring is its RestoringSetting, if it has one.
	Restoring string
}

func (e *OccupiedError) Error() string {
	return fmt.Sprintf("the MySQL database %s is not empty, and is never overwritten\n"+
		"dump it if you may need it, then DROP DATABASE %[1]s and run this again", e.Database)
}

// Side is a MySQL database that is filled beside a site's own, where no node sees it.
type Side struct {
	*DB
	server     *sql.DB
	name, live string
}

// OpenSide makes a migrated side database for the one that the address names, which must be missing
// or have no tables. Until Close, other restores are refused, and a node that starts waits.
func OpenSide(ctx context.Context, dsn string, ring *keys.Ring) (*Side, error) {
	cfg, err := parseDSN(dsn)
	if err != nil {
		return nil, err
	}
	s := &Side{live: cfg.DBName, name: fmt.Sprintf("%.54s_restoring", cfg.DBName)}
	server := cfg.Clone()
	server.DBName, server.Params["wait_timeout"] = "", "86400"
	connector, err := driver.NewConnector(server)
	if err != nil {
		return nil, err
	}
	s.server = sql.OpenDB(connector)
	s.server.SetMaxOpenConns(1) // the one that holds the lock
	if err := s.reserve(ctx); err != nil {
		return nil, errors.Join(err, s.server.Close())
	}
	cfg.DBName = s.name
	if s.DB, err = OpenMySQL(ctx, cfg.FormatDSN(), ring); err != nil {
		return nil, errors.Join(err, s.server.Close())
	}
	return s, nil
}

// reserve takes the live database's migration lock, and replaces what a killed restore left.
func (s *Side) reserve(ctx context.Context) error {
	var (
		locked bool
		tables int
	)
	if err := s.server.QueryRowContext(ctx, "SELECT GET_LOCK(?, 5)", s.live).Scan(&locked); err != nil {
		return fmt.Errorf("connecting to MySQL: %w", err)
	}
	if !locked {
		return fmt.Errorf("another restore, or a migration, is at work on the MySQL database %s", s.live)
	}
	if err := s.server.QueryRowContext(ctx, "SELECT COUNT(*) FROM information_schema.tables WHERE table_schema = ?", s.live).Scan(&tables); err != nil {
		return err
	}
	if tables > 0 {
		occupied := &OccupiedError{Database: s.live}
		// It is occupied whether or not it has this row, or even the table.
		_ = s.server.QueryRowContext(ctx, "SELECT value FROM "+quoted(s.live)+".settings WHERE name = ?", RestoringSetting).Scan(&occupied.Restoring)
		return occupied
	}
	return s.exec(ctx, "DROP DATABASE IF EXISTS "+quoted(s.name), "CREATE DATABASE "+quoted(s.name))
}

func (s *Side) exec(ctx context.Context, statements ...string) error {
	for _, statement := range statements {
		if _, err := s.server.ExecContext(ctx, statement); err != nil {
			return fmt.Errorf("MySQL: %.100s: %w", statement, err)
		}
	}
	return nil
}

// Publish moves every table into the live database in one statement, so that a node sees all of them or none.
func (s *Side) Publish(ctx context.Context) error {
	tables, err := s.tables(ctx)
	if err != nil {
		return err
	}
	var moves []string
	for _, table := range append(tables, "schema_versions") {
		moves = append(moves, fmt.Sprintf("%s.%s TO %s.%[2]s", quoted(s.name), quoted(table), quoted(s.live)))
	}
	// An interrupt between the two would leave an empty database, which a node would take for a new site.
	return s.exec(context.WithoutCancel(ctx), "CREATE DATABASE IF NOT EXISTS "+quoted(s.live), "RENAME TABLE "+strings.Join(moves, ", "))
}

// Close drops the side database, with whatever was not published.
func (s *Side) Close() error {
	return errors.Join(s.DB.Close(), s.exec(context.Background(), "DROP DATABASE IF EXISTS "+quoted(s.name)), s.server.Close())
}
