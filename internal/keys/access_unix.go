//go:build unix

package keys

import (
	"errors"
	"os"
	"syscall"
)

// keepAccess gives next the owner and mode of the file that it replaces, or the
// service could not read a file that root has rotated.
func keepAccess(path, next string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	owner, _ := info.Sys().(*syscall.Stat_t)
	return errors.Join(os.Chown(next, int(owner.Uid), int(owner.Gid)), os.Chmod(next, info.Mode().Perm()))
}
