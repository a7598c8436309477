package backup

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"os"

	"zhiyuan/internal/disk"
)

// partial ends the name of whatever is not yet whole.
const partial = ".partial"

// File is what a manifest knows of one of its files.
type File struct {
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"`
}

// digest reads a file, and writes it to out as well.
func digest(ctx context.Context, path string, out io.Writer) (File, error) {
	f, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer f.Close()
	defer context.AfterFunc(ctx, func() { _ = f.Close() })()
	sum := sha256.New()
	size, err := io.Copy(io.MultiWriter(sum, out), f)
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	return File{size, hex.EncodeToString(sum.Sum(nil))}, err
}

// removeSQLite removes a database file, and all that SQLite and its writers keep beside it.
func removeSQLite(path string) error {
	return errors.Join(os.RemoveAll(path), removeCompanions(path))
}

func removeCompanions(path string) (err error) {
	for _, suffix := range []string{"-wal", "-shm", "-journal", "-gate", "-turn", "-locks"} {
		err = errors.Join(err, os.RemoveAll(path+suffix))
	}
	return err
}

// renameSQLite renames a closed database. Its log must be gone, as it would stay behind.
func renameSQLite(from, to string) error {
	if err := absent(from+"-wal", "another program has the database open"); err != nil {
		return err
	}
	if err := disk.Rename(from, to); err != nil {
		return err
	}
	return removeCompanions(from)
}
