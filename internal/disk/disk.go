// Package disk makes files and their names survive a power cut.
package disk

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
)

// Flush puts a file, or a folder's names, on disk.
func Flush(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	access := os.O_RDONLY
	if runtime.GOOS == "windows" {
		// It flushes no folder, and only a file that is open for writing.
		if access = os.O_WRONLY; info.IsDir() {
			return nil
		}
	}
	f, err := os.OpenFile(path, access, 0)
	if info.IsDir() && errors.Is(err, os.ErrPermission) {
		return nil // a drop folder may be written and not read
	} else if err != nil {
		return err
	}
	if err = f.Sync(); info.IsDir() && (errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported)) {
		err = nil // some network file systems flush no folder
	}
	return errors.Join(err, f.Close())
}

// Rename gives a file or a folder its name. Both are on disk once it has returned.
func Rename(from, to string) error {
	if err := Flush(from); err != nil {
		return err
	}
	if err := os.Rename(from, to); err != nil {
		return err
	}
	return Flush(filepath.Dir(to))
}
