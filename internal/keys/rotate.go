package keys

import (
	"errors"
	"fmt"
	"io/fs"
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
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return fmt.Errorf("reading the keys: %w", err)
	}
	// The draft is claimed before the keys are read, so that no change starts from keys that another is replacing.
	next := path + ".next"
	draft, err := createPrivate(next)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("another command is changing the keys; if none is running, delete %s, which a killed one left", next)
	} else if err != nil {
		return err
	}
	if err := errors.Join(writeChanged(draft, path, change), draft.Close()); err != nil {
		return errors.Join(err, os.Remove(next))
	}
	return disk.Rename(next, path)
}

func writeChanged(draft *os.File, path string, change func(*file) error) error {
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
	return errors.Join(keepAccess(path, draft.Name()), ring.file.writeTo(draft))
}
