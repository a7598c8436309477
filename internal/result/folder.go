package result

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"zhiyuan/internal/disk"
)

// Folder is a result or an archive being written. It takes its name only once
// it is whole and on disk.
type Folder struct {
	// Files lists what has been added, for the manifest.
	Files []File

	path, draft string
}

// NewFolder starts the folder that will be at path, where nothing may be yet.
func NewFolder(path string) (*Folder, error) {
	path = filepath.Clean(path)
	if entries, err := os.ReadDir(path); len(entries) > 0 || err != nil && !errors.Is(err, os.ErrNotExist) {
		return nil, fmt.Errorf("%s already exists; name a new folder", path)
	}
	// What a killed run left goes, as it may be gigabytes.
	f := &Folder{path: path, draft: path + ".partial"}
	return f, f.Clear()
}

// Clear starts the folder afresh.
func (f *Folder) Clear() error {
	f.Files = nil
	return errors.Join(os.RemoveAll(f.draft), os.MkdirAll(f.draft, 0o700))
}

// Add writes a file, whose name may have slashes, and lists it.
func (f *Folder) Add(name string, write func(io.Writer) error) error {
	path := filepath.Join(f.draft, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	sum := sha256.New()
	if err := write(io.MultiWriter(file, sum)); err != nil {
		return errors.Join(err, file.Close())
	}
	size, err := file.Seek(0, io.SeekCurrent)
	f.Files = append(f.Files, File{name, size, hex.EncodeToString(sum.Sum(nil))})
	return errors.Join(err, file.Sync(), file.Close())
}

// AddBytes is Add for content that is in memory.
func (f *Folder) AddBytes(name string, content []byte) error {
	return f.Add(name, func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	})
}

// Commit adds the signed manifest, and gives the folder its name.
func (f *Folder) Commit(manifest, signature []byte) error {
	if err := errors.Join(f.AddBytes(ManifestFile, manifest), f.AddBytes(SignatureFile, signature)); err != nil {
		return err
	}
	_ = os.Remove(f.path) // it is empty, or not there
	return disk.Rename(f.draft, f.path)
}

// Discard removes the folder, unless it has been committed.
func (f *Folder) Discard() { _ = os.RemoveAll(f.draft) }
