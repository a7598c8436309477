package backup

import (
	"context"
	"crypto/hmac"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"zhiyuan/internal/disk"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
)

// Backup is a backup whose manifest its keys have vouched for.
type Backup struct {
	*Manifest
	dir  string
	ring *keys.Ring
}

// Open reads a backup's manifest, and checks it with the keys in keyPath or, if that is "", with the backup's own.
func Open(ctx context.Context, dir, keyPath string) (*Backup, error) {
	m, err := readManifest(dir)
	if err != nil {
		return nil, err
	}
	b := &Backup{Manifest: m, dir: dir}
	if keyPath == "" {
		if !m.HasKeys() {
			return nil, fmt.Errorf("%s was taken without the keys: name the key file with fingerprint %s with --keys", dir, m.Keys)
		}
		if err := b.read(ctx, keyFile, io.Discard); err != nil {
			return nil, err
		}
		keyPath = filepath.Join(dir, keyFile)
	}
	if b.ring, err = keys.Load(keyPath); err != nil {
		return nil, err
	}
	if err := b.accepts(b.ring, keyPath); err != nil {
		return nil, err
	}
	return b, nil
}

// accepts returns nil if these are the keys that the backup was taken with, or their successors.
func (b *Backup) accepts(ring *keys.Ring, path string) error {
	switch mac, known := b.mac(ring); {
	case ring.Fingerprint() != b.Keys:
		return fmt.Errorf("%s is of another site: it needs the keys with fingerprint %s, and %s has %s\n"+
			"with its own keys, --into DIR makes a new site of it", b.dir, b.Keys, path, ring.Fingerprint())
	case !known:
		return fmt.Errorf("%s is older than the backup, and lacks keys that were added since", path)
	case !hmac.Equal([]byte(mac), []byte(b.MAC)):
		return fmt.Errorf("%s is damaged: it was changed after it was written", filepath.Join(b.dir, manifestFile))
	}
	return nil
}

// Verify reads the data through, and changes nothing.
func (b *Backup) Verify(ctx context.Context) error { return b.read(ctx, dataFile, io.Discard) }

// read copies one of the backup's files to out, and fails unless it is as the manifest says.
func (b *Backup) read(ctx context.Context, name string, out io.Writer) error {
	path, want := filepath.Join(b.dir, name), b.Files[name]
	switch have, err := digest(ctx, path, out); {
	case err != nil:
		return err
	case have.Size != want.Size:
		return fmt.Errorf("%s is damaged: it has %d bytes, and was written with %d", path, have.Size, want.Size)
	case have != want:
		return fmt.Errorf("%s is damaged: its SHA-256 is not the one in the manifest", path)
	}
	return nil
}

// unpack opens a verified copy of the data at path. Opening migrates it, which the backup itself is spared.
func (w Work) unpack(ctx context.Context, b *Backup, path string) (*records.DB, error) {
	w.Progress("Verifying the backup", 0, 0)
	if err := removeSQLite(path); err != nil {
		return nil, err
	}
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(b.read(ctx, dataFile, f), f.Close()); err != nil {
		return nil, err
	}
	return records.OpenSQLite(ctx, path, b.ring)
}

// placeKeys gives a site that has no key file the backup's, and checks one that it has.
func (b *Backup) placeKeys(path string) error {
	ring, err := keys.Load(path)
	if err == nil {
		return b.accepts(ring, path)
	}
	if !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if err := errors.Join(os.RemoveAll(path+partial), b.ring.Save(path+partial)); err != nil {
		return err
	}
	return disk.Rename(path+partial, path)
}
