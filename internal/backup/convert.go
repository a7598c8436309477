package backup

import (
	"context"
	"errors"
	"os"

	"zhiyuan/internal/config"
	"zhiyuan/internal/disk"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Retired ends the name of an embedded site's database, and of its configuration, once it has been converted.
const Retired = ".retired"

// Convert moves the embedded site that path configures onto the stack's servers. The SQLite file is
// retired before its copy appears, so at no moment could both be served, wherever this is killed.
func (w Work) Convert(ctx context.Context, path string, stack *config.Stack) (_ *Outcome, err error) {
	old, err := config.Load(path)
	if err != nil {
		return nil, err
	}
	if old.Sharded() {
		return nil, errors.New("this site is sharded already")
	}
	release, err := site.Hold(old)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, release()) }()
	ring, err := keys.Load(old.Keys)
	if err != nil {
		return nil, err
	}
	settings, err := config.AsWritten(path)
	if err != nil {
		return nil, err
	}
	cfg, err := draftConfig(path, settings, stack)
	if err != nil {
		return nil, err
	}

	// A file that is not retired may have been served since an earlier attempt copied it, so that copy is not taken up.
	file, resume := old.SQLite, false
	if _, err := os.Lstat(file); errors.Is(err, os.ErrNotExist) {
		file, resume = file+Retired, true
	} else if err := absent(file+Retired, "the database is about to take that name"); err != nil {
		return nil, err
	}
	err = fillMySQL(ctx, cfg, ring, "conversion", resume, func(side *records.DB) error {
		if err := w.checkServers(ctx, cfg, side, ring); err != nil {
			return err
		}
		if err := w.copyEmbedded(ctx, file, side, ring); err != nil || resume {
			return err
		}
		return renameSQLite(file, file+Retired)
	})
	if err != nil {
		return nil, err
	}
	outcome, err := w.finish(ctx, cfg, nil)
	if err != nil {
		return nil, err
	}
	// The new file has no comments, so the old one is kept.
	text, err := os.ReadFile(path)
	if err := errors.Join(err, os.WriteFile(path+Retired, text, 0o600)); err != nil {
		return nil, err
	}
	return outcome, disk.Rename(path+partial, path)
}

func (w Work) copyEmbedded(ctx context.Context, file string, side *records.DB, ring *keys.Ring) (err error) {
	from, err := records.OpenSQLite(ctx, file, ring)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, from.Close()) }()
	rows, err := from.CountRows(ctx)
	if err != nil {
		return err
	}
	if err := side.Fill(ctx, from, w.copied("Filling MySQL", sum(rows))); err != nil {
		return err
	}
	return errors.Join(side.LeaveServers(ctx), side.EndAllSessions(ctx), w.audit(ctx, side, "convert", "embedded to sharded"))
}
