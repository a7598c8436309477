package restore_test

import (
	"bytes"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

func TestEmbeddedGoesBackToItsBackup(t *testing.T) {
	s := newSeason(t)
	before := slices.Clone(s.saved)
	require.Contains(t, s.underTraffic("backup", "b"), "It includes the keys")
	s.saveAll()
	refused(t, s.Site, "needs a new folder", "backup", "b")
	require.NoError(t, filepath.Walk(filepath.Join(s.Dir, "b"), func(path string, info fs.FileInfo, err error) error {
		require.Zero(t, info.Mode().Perm()&0o077, "%s is not private", path)
		return err
	}))

	refused(t, s.Site, "is in use", "restore", "b")
	s.node.Kill()
	refused(t, s.Site, "never overwritten", "restore", "b")
	require.NoError(t, os.Remove(filepath.Join(s.Dir, "zhiyuan.db")))
	refused(t, s.Site, "zhiyuan.db-wal is in the way", "restore", "b")
	require.NoError(t, os.Remove(filepath.Join(s.Dir, "zhiyuan.db-wal")))
	require.NoError(t, os.Remove(filepath.Join(s.Dir, "keys.json")))
	require.NoError(t, os.WriteFile(filepath.Join(s.Dir, "zhiyuan.db.partial"), []byte("left by a killed restore"), 0o600))
	require.Contains(t, string(s.Run("restore", "b")), "those saves are lost")

	s.node.Start()
	last := len(s.clients) - 1
	_, err := s.clients[last].Form(t.Context(), batch)
	require.Equal(t, http.StatusUnauthorized, rig.Status(err), "a session came back")
	s.holds(before)
	require.Equal(t, before[last], s.saved[last])
	s.saveAll()
	s.whole()
}

func TestKeysLeftOutAreAskedFor(t *testing.T) {
	site, other := rig.NewSite(t), rig.NewSite(t)
	require.Contains(t, string(site.Run("backup", "b", "--without-keys")), "does NOT include the keys")
	files, err := filepath.Glob(filepath.Join(site.Dir, "b", "*"))
	require.NoError(t, err)
	require.Len(t, files, 2)

	refused(t, site, "name the key file with fingerprint", "restore", "b", "--into", "new")
	refused(t, site, "is of another site", "restore", "b", "--into", "new", "--keys", filepath.Join(other.Dir, "keys.json"))
	require.NoDirExists(t, filepath.Join(site.Dir, "new"))
	site.Run("restore", "b", "--into", "new", "--keys", "keys.json")
	require.Equal(t, site.Run("public-key"), site.Run("public-key", "--config", "new/zhiyuan.yaml"))
	refused(t, site, "a folder of its own", "restore", "b", "--into", "new", "--keys", "keys.json")
}

func TestBadBackupsAreRefused(t *testing.T) {
	site, other := rig.NewSite(t), rig.NewSite(t)
	site.Run("backup", "good")
	other.Run("backup", filepath.Join(site.Dir, "foreign"))
	require.Contains(t, string(site.Run("restore", "good", "--dry-run")), "good is whole")
	database := filepath.Join(site.Dir, "zhiyuan.db")
	require.NoError(t, os.Remove(database))

	replace := func(old, with string) func([]byte) []byte {
		return func(b []byte) []byte { return bytes.Replace(b, []byte(old), []byte(with), 1) }
	}
	for name, c := range map[string]struct {
		file, cause string
		damage      func([]byte) []byte
	}{
		"flipped":  {"data.sqlite", "its SHA-256 is not", func(b []byte) []byte { b[len(b)/2] ^= 1; return b }},
		"cut":      {"data.sqlite", "it has 100 bytes", func(b []byte) []byte { return b[:100] }},
		"edited":   {"manifest.json", "changed after it was written", replace(`"entries": 0`, `"entries": 1`)},
		"later":    {"manifest.json", "is in format 2", replace(`"format": 1`, `"format": 2`)},
		"unparsed": {"manifest.json", "manifest.json is damaged", func(b []byte) []byte { return b[:50] }},
	} {
		require.NoError(t, os.CopyFS(filepath.Join(site.Dir, name), os.DirFS(filepath.Join(site.Dir, "good"))))
		path := filepath.Join(site.Dir, name, c.file)
		content, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, c.damage(content), 0o600))
		refused(t, site, c.cause, "restore", name)
		refused(t, site, c.cause, "restore", name, "--dry-run")
	}
	refused(t, site, "is of another site", "restore", "foreign")
	refused(t, site, "is of another site", "restore", "foreign", "--keys", "foreign/keys.json")
	refused(t, site, "not the folder of a backup", "restore", ".")
	refused(t, site, "has no replica", "restore", "--promoted")
	require.NoFileExists(t, database)
	require.NoFileExists(t, database+".partial")
}

func TestOnlyTheSitesOldestBackupsArePruned(t *testing.T) {
	site, other := rig.NewSite(t), rig.NewSite(t)
	folder := filepath.Join(site.Dir, "backups")
	other.Run("backup", filepath.Join(folder, "0-foreign"))
	require.NoError(t, os.Mkdir(filepath.Join(folder, "0-notes"), 0o700))
	site.Run("backup", "whole")
	site.Run("restore", "whole", "--into", "twin")
	site.Run("backup", "backups/0-twin", "--config", "twin/zhiyuan.yaml")
	site.Run("backup", "backups/1")
	require.NotContains(t, string(site.Run("backup", "backups/2", "--keep", "2")), "Deleted")
	refused(t, site, "needs a new folder", "backup", "backups/2", "--keep", "1")
	require.Contains(t, string(site.Run("backup", "backups/3/", "--keep", "2")), "Deleted backups/1.")

	left, err := fs.Glob(os.DirFS(folder), "*")
	require.NoError(t, err)
	require.Equal(t, []string{"0-foreign", "0-notes", "0-twin", "2", "3"}, left)
}
