package backup

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"zhiyuan/internal/disk"
	"zhiyuan/internal/site"
)

// Prune deletes the site's oldest backups beside the one in dir, until keep are left with that one.
// It touches only folders whose manifest the site's keys vouch for, and returns those that it deleted.
func (w Work) Prune(ctx context.Context, s *site.Site, dir string, keep int) (deleted []string, err error) {
	older, err := backupsBeside(s, filepath.Clean(dir))
	if err != nil {
		return nil, err
	}
	slices.SortFunc(older, func(a, b Backup) int { return cmp.Or(b.Taken.Compare(a.Taken), cmp.Compare(b.dir, a.dir)) })
	for _, b := range older[min(keep-1, len(older)):] {
		// Renamed first, so that half of a backup never looks like a whole one.
		if err := disk.Rename(b.dir, b.dir+partial); err != nil {
			return deleted, err
		}
		if err := errors.Join(os.RemoveAll(b.dir+partial), w.audit(ctx, s.DB, "delete backup", b.subject())); err != nil {
			return deleted, err
		}
		deleted = append(deleted, b.dir)
	}
	return deleted, nil
}

func backupsBeside(s *site.Site, dir string) (found []Backup, err error) {
	beside, err := os.ReadDir(filepath.Dir(dir))
	for _, entry := range beside {
		b := Backup{dir: filepath.Join(filepath.Dir(dir), entry.Name())}
		if !entry.IsDir() || b.dir == dir || filepath.Ext(b.dir) == partial {
			continue
		}
		b.Manifest, _ = readManifest(b.dir) // what cannot be read is not known to be a backup
		if b.Manifest != nil && b.Namespace == s.Config.Cluster.Namespace && b.SQLite == sqlitePath(s) && b.accepts(s.Keys, s.Config.Keys) == nil {
			found = append(found, b)
		}
	}
	return found, err
}

// sqlitePath is empty for a sharded site.
func sqlitePath(s *site.Site) string {
	path, err := filepath.Abs(s.Config.SQLite)
	if err != nil || s.Config.SQLite == "" {
		return s.Config.SQLite
	}
	return path
}
