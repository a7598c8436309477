package site

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/gofrs/flock"

	"zhiyuan/internal/config"
)

// useLock is not named like the database, so that it stays when an operator moves those files away.
func useLock(cfg config.Config) *flock.Flock {
	return flock.New(filepath.Join(filepath.Dir(cfg.SQLite), "."+filepath.Base(cfg.SQLite)+".lock"))
}

// share notes that this process has an embedded site open.
func share(cfg config.Config) (release func() error, err error) {
	if cfg.Sharded() {
		return func() error { return nil }, nil
	}
	lock := useLock(cfg)
	if got, err := lock.TryRLock(); !got {
		return nil, cmp.Or(err, fmt.Errorf("%s is being restored or converted", cfg.SQLite))
	}
	return lock.Unlock, nil
}

// Hold keeps every process from opening an embedded site, and fails if one has it open.
func Hold(cfg config.Config) (release func() error, err error) {
	lock := useLock(cfg)
	if got, err := lock.TryLock(); !got {
		return nil, cmp.Or(err, fmt.Errorf("%s is in use: stop zhiyuan serve, and let other commands finish", cfg.SQLite))
	}
	return lock.Unlock, nil
}
