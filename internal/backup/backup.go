// Package backup copies a site while it is served, and puts a copy back: into the
// same site, into a new one, or from an embedded site onto servers. docs/backup.md is the manual.
package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"zhiyuan/internal/disk"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Work is what every operation here needs of the command that runs it.
type Work struct {
	// Operator goes on the audit record.
	Operator string
	// Progress is never called twice at once. A total of 0 is unknown.
	Progress func(step string, done, total int64)
	// Assist consumes a site's logs and opens its slots until its result is called, in case no node does.
	Assist func(context.Context, *site.Site) (stop func())
}

func (w Work) copied(step string, total int64) records.Copied {
	w.Progress(step, 0, total)
	return func(rows int64) { w.Progress(step, rows, total) }
}

func (w Work) audit(ctx context.Context, db *records.DB, action, subject string) error {
	return db.Audit(ctx, records.AuditRecord{Operator: w.Operator, Action: action, Subject: subject, Result: "done", Detail: "{}"})
}

// Take writes a backup to a new, private folder, which appears whole or not at all.
// Secrets names the configuration file to put in it with the keys; "" leaves both out.
func (w Work) Take(ctx context.Context, s *site.Site, dir, secrets string) (m *Manifest, err error) {
	if err := absent(dir, "a backup needs a new folder"); err != nil {
		return nil, err
	}
	if recovering, err := s.DB.Recovering(ctx); err != nil {
		return nil, err
	} else if recovering {
		return nil, errors.New("MySQL went back in time and has yet to catch up; zhiyuan restore --promoted waits for that")
	}
	dir = filepath.Clean(dir)
	if err := os.MkdirAll(filepath.Dir(dir), 0o700); err != nil {
		return nil, err
	}
	draft, err := os.MkdirTemp(filepath.Dir(dir), filepath.Base(dir)+".*"+partial)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(draft)) }()

	m = &Manifest{Format: format, Name: s.Config.Name, Namespace: s.Config.Cluster.Namespace, SQLite: sqlitePath(s), Keys: s.Keys.Fingerprint()}
	m.Taken = time.Now().Truncate(time.Second)
	// A sick shard is the worst reason to go without a backup.
	w.Progress("Waiting for MySQL to catch up", 0, 0)
	if err := s.Ledger.Sync(ctx); err != nil {
		m.Behind = err.Error()
	}
	if m.Rows, err = s.DB.Dump(ctx, filepath.Join(draft, dataFile), w.copied("Copying the database", 0)); err != nil {
		return nil, err
	}
	if secrets != "" {
		if err := copySecrets(s, secrets, draft); err != nil {
			return nil, err
		}
	}
	w.Progress("Writing the manifest", 0, 0)
	if err := m.write(ctx, draft, s.Keys); err != nil {
		return nil, err
	}
	if err := disk.Rename(draft, dir); err != nil {
		return nil, err
	}
	if err := w.audit(ctx, s.DB, "backup", m.subject()); err != nil {
		return nil, fmt.Errorf("%s is whole, but is not on the audit record: %w", dir, err)
	}
	return m, nil
}

func copySecrets(s *site.Site, configFile, dir string) error {
	settings, err := os.ReadFile(configFile)
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(dir, site.ConfigFile), settings, 0o600), s.Keys.Save(filepath.Join(dir, keyFile)))
}

// absent returns nil if nothing is at path.
func absent(path, advice string) error {
	_, err := os.Lstat(path)
	if err == nil {
		return fmt.Errorf("%s is in the way: %s", path, advice)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}
