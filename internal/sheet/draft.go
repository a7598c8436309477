package sheet

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"zhiyuan/internal/disk"
)

// Draft is a file that only its owner can read, and that takes its name only
// once it is whole and on disk.
type Draft struct {
	*os.File
	path string
}

// NewDraft starts the file that will be at path.
func NewDraft(path string) (*Draft, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("cannot write %s: it is not an ordinary file", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*.partial")
	if err != nil {
		return nil, fmt.Errorf("cannot write %s: %w", path, errors.Unwrap(err))
	}
	return &Draft{File: file, path: path}, nil
}

// Commit gives the file its name.
func (d *Draft) Commit() error {
	if err := errors.Join(d.Sync(), d.Close()); err != nil {
		return err
	}
	return disk.Rename(d.Name(), d.path)
}

// Discard removes the file, unless it has been committed.
func (d *Draft) Discard() {
	_ = d.Close()
	_ = os.Remove(d.Name())
}
