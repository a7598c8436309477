package backup

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"zhiyuan/internal/disk"
	"zhiyuan/internal/keys"
)

const (
	format = 1

	manifestFile = "manifest.json"
	dataFile     = "data.sqlite"
	keyFile      = "keys.json"
)

// Manifest describes a backup.
type Manifest struct {
	Format int `json:"format"`
	// Taken is a time before which every acknowledged change is in the backup, unless Behind says why some may not be.
	Taken  time.Time `json:"taken"`
	Behind string    `json:"behind,omitempty"`
	Name   string    `json:"name"`
	// Namespace tells a sharded site from a copy that has its keys, and the path of SQLite an embedded one.
	Namespace string `json:"namespace,omitempty"`
	SQLite    string `json:"sqlite,omitempty"`
	// Keys is the fingerprint of the keys that the data needs.
	Keys  string           `json:"keys"`
	Rows  map[string]int64 `json:"rows"`
	Files map[string]File  `json:"files"`
	// MAC covers all the rest, under the site's audit key.
	KeyID uint8  `json:"key_id"`
	MAC   string `json:"mac"`
}

// HasKeys reports whether the keys are in the backup.
func (m *Manifest) HasKeys() bool { return m.Files[keyFile] != File{} }

func (m *Manifest) subject() string { return "backup of " + m.Taken.UTC().Format(time.RFC3339) }

func (m *Manifest) mac(ring *keys.Ring) (mac string, known bool) {
	unsigned := *m
	unsigned.MAC = ""
	text, _ := json.Marshal(unsigned) // nothing in it can fail
	sum, known := ring.AuditMAC(m.KeyID, append([]byte("backup 1\n"), text...))
	return sum.String(), known
}

// write puts the files in dir on disk, and describes them beside them.
func (m *Manifest) write(ctx context.Context, dir string, ring *keys.Ring) error {
	files, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	m.Files = map[string]File{}
	for _, f := range files {
		path := filepath.Join(dir, f.Name())
		if err := disk.Flush(path); err != nil {
			return err
		}
		if m.Files[f.Name()], err = digest(ctx, path, io.Discard); err != nil {
			return err
		}
	}
	m.KeyID = ring.AuditKey()
	m.MAC, _ = m.mac(ring)
	text, err := json.MarshalIndent(m, "", "  ")
	if err != nil {
		return err
	}
	path := filepath.Join(dir, manifestFile)
	if err := os.WriteFile(path, append(text, '\n'), 0o600); err != nil {
		return err
	}
	return disk.Flush(path)
}

func readManifest(dir string) (*Manifest, error) {
	path := filepath.Join(dir, manifestFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s is not the folder of a backup: %w", dir, err)
	}
	var m Manifest
	if err := json.Unmarshal(text, &m); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", path, err)
	}
	if m.Format != format {
		return nil, fmt.Errorf("%s is in format %d, and this release reads format %d", path, m.Format, format)
	}
	return &m, nil
}
