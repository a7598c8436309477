package doctor

import (
	"context"
	"errors"
	"fmt"
	"time"

	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
)

const (
	reachMySQL = "Start it, and check the address, the password and the firewall. If its data is lost: zhiyuan restore BACKUP"
	readTables = "Run this again. If the tables are damaged or missing: zhiyuan restore BACKUP"
)

// connect gives up when ctx ends, since the driver would wait for a frozen server's greeting for ever.
func connect(ctx context.Context, dsn string, ring *keys.Ring) (*records.DB, error) {
	type outcome struct {
		db  *records.DB
		err error
	}
	done := make(chan outcome)
	go func() {
		db, err := records.ConnectMySQL(dsn, ring)
		select {
		case done <- outcome{db, err}:
		case <-ctx.Done():
			if err == nil {
				_ = db.Close() // nobody is left to tell
			}
		}
	}()
	select {
	case o := <-done:
		return o.db, o.err
	case <-ctx.Done():
		return nil, errors.New("it does not answer")
	}
}

// database replaces the layout with the stored one, if there is one.
func (r *Report) database(ctx context.Context, cfg config.Config, ring *keys.Ring, stored *layout) {
	db := r.reachDatabase(ctx, cfg, ring)
	if db == nil {
		return
	}
	defer db.Close()
	if !r.schema(ctx, db) {
		return
	}
	if ring != nil {
		if err := errors.Join(db.MatchesKeys(ctx), db.KnowsEveryKey(ctx)); err != nil {
			r.add(Failure, "database keys", err, "Copy the site's current key file from another node, or point this configuration at its own database.")
		} else {
			r.ok("database keys", "it was made with this key file")
		}
	}
	if err := db.NotACopyOfMySQL(ctx); err != nil {
		r.add(Failure, "database origin", err, "Make a site of the backup: zhiyuan restore BACKUP --into DIR")
	}
	r.batches(ctx, db)
	r.findings(ctx, db)
	if cfg.Sharded() {
		r.readLayout(ctx, db, stored)
	}
}

func (r *Report) reachDatabase(ctx context.Context, cfg config.Config, ring *keys.Ring) *records.DB {
	if !cfg.Sharded() {
		db, err := records.ConnectSQLite(cfg.SQLite, ring)
		if err != nil {
			r.add(Failure, "database", err, "Correct the setting sqlite or the file's owner. If it is lost or damaged: zhiyuan restore BACKUP")
			return nil
		}
		r.ok("database", "%s", cfg.SQLite)
		return db
	}
	db, err := connect(ctx, cfg.MySQL, ring)
	if err != nil {
		r.add(Failure, "database", err, reachMySQL)
		return nil
	}
	if err := db.CheckSettings(ctx); err != nil {
		r.add(Failure, "database", err, "Take the settings in deploy/servers/mysql.cnf, and restart MySQL.")
	} else {
		r.ok("database", "MySQL answers, and flushes at every commit")
	}
	return db
}

// schema reports whether this release can read the tables.
func (r *Report) schema(ctx context.Context, db *records.DB) bool {
	switch version, pending, err := db.Schema(ctx); {
	case errors.Is(err, records.ErrNewerSchema):
		r.add(Failure, "schema", err, "Install the release that the other nodes run.")
	case err != nil:
		r.add(Failure, "schema", err, readTables)
	case pending > 0:
		r.add(Warning, "schema", fmt.Sprintf("version %d, with %d migrations to come", version, pending),
			"Back it up with the release that it runs on. The next command or node of this release migrates it.")
	default:
		r.ok("schema", "version %d", version)
		return true
	}
	return false
}

func (r *Report) batches(ctx context.Context, db *records.DB) {
	batches, err := db.Batches(ctx)
	if err != nil {
		r.add(Failure, "batches", err, readTables)
	} else if len(batches) == 0 {
		r.add(Warning, "batches", "there are none", "zhiyuan import batches FILE")
	}
	for _, b := range batches {
		name, remedy := "batch "+b.Code, "zhiyuan import plan FILE --batch "+b.Code
		switch rows, err := db.PlanRows(ctx, b.Code, b.PlanVersion); {
		case err != nil:
			r.add(Failure, name, err, readTables)
		case len(rows) > 0:
			r.ok(name, "%d rows in plan version %d; %s", len(rows), b.PlanVersion, b.Schedule())
		case time.Now().Before(b.Opens) || b.Sealed:
			r.add(Warning, name, "it has no plan, and its window starts at "+filing.ChinaTime(b.Opens), remedy)
		default:
			r.add(Failure, name, "it has opened without a plan, so nobody can file", remedy)
		}
	}
}

func (r *Report) findings(ctx context.Context, db *records.DB) {
	switch open, err := db.OpenFindings(ctx, time.Now()); {
	case err != nil:
		r.add(Failure, "findings", err, readTables)
	case len(open) > 0:
		r.add(Failure, "findings", fmt.Sprintf("%d unresolved; the oldest: %s", len(open), open[0]), "zhiyuan reconcile")
	default:
		r.ok("findings", "none unresolved")
	}
}

func (r *Report) replica(ctx context.Context, cfg config.Config) {
	if cfg.MySQLReplica == "" {
		return
	}
	db, err := connect(ctx, cfg.MySQLReplica, nil)
	if err != nil {
		r.add(Warning, "replica", err, "Start it, and check the address, the password and the firewall.")
		return
	}
	defer db.Close()
	switch fetching, applying, err := db.Replication(ctx); {
	case err != nil:
		r.add(Warning, "replica", err, "Grant its account REPLICATION CLIENT.")
	case !fetching || !applying:
		r.add(Warning, "replica", "it is not following the primary", "SHOW REPLICA STATUS gives the cause; then START REPLICA.")
	default:
		r.ok("replica", "it follows the primary")
	}
}
