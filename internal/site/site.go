// Package site opens everything that a configuration describes, for the roles
// and commands to work on.
package site

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"sync"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/config"
	"zhiyuan/internal/controls"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/embedded"
	"zhiyuan/internal/events"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
	"zhiyuan/partition"
)

// Site is an open site, on either backing.
type Site struct {
	Config   config.Config
	Log      *slog.Logger
	Keys     *keys.Ring
	Codec    dossier.Codec
	DB       *records.DB
	Catalog  *catalog.Catalog
	Controls *controls.Controls
	Events   *events.Recorder
	Ledger   ledger.Ledger
	// Cluster is the ledger of a sharded site, and nil on an embedded one.
	Cluster *partition.Cluster

	release    func() error
	stop       context.CancelFunc
	background sync.WaitGroup
}

// OpenFolder is Open for the site whose configuration is in dir.
func OpenFolder(ctx context.Context, dir string) (*Site, error) {
	cfg, err := config.Load(filepath.Join(dir, ConfigFile))
	if err != nil {
		return nil, err
	}
	return Open(ctx, cfg, cfg.Log.Logger())
}

// Open connects to a site, and keeps its catalog fresh until Close.
func Open(ctx context.Context, cfg config.Config, log *slog.Logger) (_ *Site, err error) {
	release, err := share(cfg)
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, release())
		}
	}()
	ring, err := keys.Load(cfg.Keys)
	if err != nil {
		return nil, err
	}
	db, err := openDB(ctx, cfg, ring)
	if err != nil {
		return nil, err
	}
	s := &Site{Config: cfg, Log: log, Keys: ring, Codec: dossier.Codec{Keys: ring}, DB: db, Events: events.NewRecorder(db), release: release}
	if s.Catalog, err = catalog.Load(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if s.Controls, err = controls.Load(ctx, db); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	if !cfg.Sharded() {
		s.Ledger = embedded.New(db, time.Now)
	} else if s.Cluster, err = partition.Open(ctx, cfg.Cluster, db, ring, log); err == nil {
		s.Ledger = s.Cluster
	} else {
		return nil, errors.Join(err, db.Close())
	}

	// Requests that are finishing after ctx has ended still need all this.
	ctx, s.stop = context.WithCancel(context.WithoutCancel(ctx))
	s.background.Go(func() {
		repeat.Every(ctx, log, "reading the catalog", catalog.Interval, time.Minute, s.Catalog.Refresh)
	})
	s.background.Go(func() {
		repeat.Every(ctx, log, "reading the blocks and switches", controls.Interval, time.Minute, s.Controls.Refresh)
	})
	s.background.Go(func() { repeat.Every(ctx, log, "writing events", time.Second, 30*time.Second, s.Events.Flush) })
	return s, nil
}

func openDB(ctx context.Context, cfg config.Config, ring *keys.Ring) (*records.DB, error) {
	if cfg.Sharded() {
		return records.OpenMySQL(ctx, cfg.MySQL, ring)
	}
	db, err := records.OpenSQLite(ctx, cfg.SQLite, ring)
	if err != nil {
		return nil, err
	}
	if err := db.NotACopyOfMySQL(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("%w\nmake a site of the backup with: zhiyuan restore BACKUP --into DIR", err), db.Close())
	}
	return db, nil
}

// Close finishes the writes under way, and disconnects.
func (s *Site) Close() error {
	err := s.Ledger.Close()
	s.stop()
	s.background.Wait()
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Second)
	defer cancel()
	if err := s.Events.Flush(ctx); err != nil {
		s.Log.Warn("the last events were not recorded", "error", err)
	}
	return errors.Join(err, s.DB.Close(), s.release())
}
