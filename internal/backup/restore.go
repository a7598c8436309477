package backup

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"zhiyuan/internal/config"
	"zhiyuan/internal/disk"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Restore puts a backup back into the site in dir that it was taken of, whose database must be
// missing or have no tables. A sharded site then gets its later changes back from the brokers and Redis.
func (w Work) Restore(ctx context.Context, b *Backup, cfg config.Config, dir string) (*Outcome, error) {
	if b.Namespace != cfg.Cluster.Namespace {
		return nil, fmt.Errorf("%s is of %s, and this is %s, so what came after it cannot be replayed here\n"+
			"--into DIR makes a new site of it", b.dir, describe(b.Namespace), describe(cfg.Cluster.Namespace))
	}
	return w.restore(ctx, b, cfg, dir, false)
}

func describe(namespace string) string {
	if namespace == "" {
		return "an embedded site"
	}
	return "the sharded site " + namespace
}

// RestoreInto makes a new site of a backup, in dir: on the stack's servers, or embedded if
// that is nil. Its configuration appears last, so no node can run on less than the whole.
func (w Work) RestoreInto(ctx context.Context, b *Backup, dir string, stack *config.Stack) (*Outcome, error) {
	path := filepath.Join(dir, site.ConfigFile)
	if err := absent(path, "a new site needs a folder of its own"); err != nil {
		return nil, err
	}
	settings := config.Default()
	settings.Name, settings.SQLite = b.Name, site.SQLiteFile
	cfg, err := draftConfig(path, settings, stack)
	if err != nil {
		return nil, err
	}
	outcome, err := w.restore(ctx, b, cfg, dir, true)
	if err != nil {
		return nil, err
	}
	return outcome, disk.Rename(path+partial, path)
}

// restore needs room in scratch for a copy of the data, if the site is sharded.
func (w Work) restore(ctx context.Context, b *Backup, cfg config.Config, scratch string, newSite bool) (*Outcome, error) {
	adapt := func(db *records.DB) error {
		if err := errors.Join(b.placeKeys(cfg.Keys), db.EndAllSessions(ctx), w.audit(ctx, db, "restore", b.subject())); err != nil {
			return err
		}
		if newSite {
			return db.LeaveServers(ctx)
		}
		return db.SetRecovering(ctx, cfg.Sharded())
	}
	var err error
	if cfg.Sharded() {
		unpacked := filepath.Join(scratch, dataFile+partial)
		err = fillMySQL(ctx, cfg, b.ring, b.MAC, true, func(side *records.DB) (err error) {
			if newSite {
				if err := w.checkServers(ctx, cfg, side, b.ring); err != nil {
					return err
				}
			}
			defer func() { err = errors.Join(err, removeSQLite(unpacked)) }()
			from, err := w.unpack(ctx, b, unpacked)
			if err != nil {
				return err
			}
			if err := errors.Join(side.Fill(ctx, from, w.copied("Filling MySQL", sum(b.Rows))), from.Close()); err != nil {
				return err
			}
			return adapt(side)
		})
	} else {
		err = w.fillSQLite(ctx, b, cfg, adapt)
	}
	if err != nil {
		return nil, err
	}
	return w.finish(ctx, cfg, nil)
}

func (w Work) fillSQLite(ctx context.Context, b *Backup, cfg config.Config, adapt func(*records.DB) error) (err error) {
	release, err := site.Hold(cfg)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, removeSQLite(cfg.SQLite+partial), release()) }()
	// SQLite would apply a leftover log to the restored file.
	for _, path := range []string{cfg.SQLite, cfg.SQLite + "-wal"} {
		if err := absent(path, fmt.Sprintf("a database is never overwritten\nmove %s* to another folder, and run this again", cfg.SQLite)); err != nil {
			return err
		}
	}
	db, err := w.unpack(ctx, b, cfg.SQLite+partial)
	if err != nil {
		return err
	}
	if err := errors.Join(adapt(db), db.Close()); err != nil {
		return err
	}
	return renameSQLite(cfg.SQLite+partial, cfg.SQLite)
}

// Promote brings a replica that was promoted up to date from the brokers and Redis.
func (w Work) Promote(ctx context.Context, cfg config.Config) (*Outcome, error) {
	if !cfg.Sharded() {
		return nil, errors.New("this site is embedded, and has no replica")
	}
	return w.finish(ctx, cfg, func(db *records.DB) error {
		if err := db.CheckPromoted(ctx); err != nil {
			return err
		}
		return errors.Join(db.SetRecovering(ctx, true), w.audit(ctx, db, "restore", "promoted replica"))
	})
}
