package keys

import (
	"errors"
	"os"
	"path/filepath"

	"zhiyuan/internal/disk"
)

// rotating returns the lists that can be added to.
func (f *file) rotating() []*[][]byte {
	return []*[][]byte{&f.Entry, &f.Encryption, &f.Credential, &f.Activation, &f.Session, &f.Audit, &f.Signing}
}

// Rotate adds a key for each purpose to a key file, and returns the new entry key's id. They verify
// but make nothing until Promote, so that every node can have them before any node meets their work.
func Rotate(path string) (id int, err error) {
	err = rewrite(path, func(f *file) error {
		if f.Staged {
			return errors.New("the newest keys are not in use yet: promote them first")
		}
		for _, list := range f.rotating() {
			*list = append(*list, newSecret())
		}
		f.Staged, id = true, len(f.Entry)
		return nil
	})
	return id, err
}

// Promote makes the keys that Rotate added the ones for new work.
func Promote(path string) (id int, err error) {
	err = rewrite(path, func(f *file) error {
		if !f.Staged {
			return errors.New("the newest keys are in use already: rotate first")
		}
		f.Staged, id = false, len(f.Entry)
		return nil
	})
	return id, err
}

// rewrite replaces a key file in one step, as half of one would lose the site.
func rewrite(path string, change func(*file) error) error {
	ring, err := Load(path)
	if err != nil {
		return err
	}
	if err := change(&ring.file); err != nil {
		return err
	}
	if err := ring.file.validate(); err != nil {
		return err
	}
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	// Save refuses a file that exists, which also keeps two rotations apart.
	next := path + ".next"
	if err := ring.Save(next); err != nil {
		return err
	}
	if err := keepAccess(path, next); err != nil {
		return errors.Join(err, os.Remove(next))
	}
	return disk.Rename(next, path)
}
