package site

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"zhiyuan/internal/config"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
)

// The files of a site's folder.
const (
	ConfigFile = "zhiyuan.yaml"
	SQLiteFile = "zhiyuan.db"
)

// Create makes a site in dir, with new keys and an empty database: on the
// stack's servers, or embedded if stack is nil. It returns the configuration's path.
func Create(ctx context.Context, dir string, cfg config.Config, stack *config.Stack) (string, error) {
	cfg.SQLite = SQLiteFile
	if stack != nil {
		if err := cfg.UseStack(stack); err != nil {
			return "", err
		}
	}
	if err := cfg.Validate(); err != nil {
		return "", err
	}
	path, keyFile, dbFile := filepath.Join(dir, ConfigFile), filepath.Join(dir, cfg.Keys), filepath.Join(dir, SQLiteFile)
	for _, file := range []string{path, keyFile, dbFile} {
		if _, err := os.Lstat(file); !errors.Is(err, fs.ErrNotExist) {
			return "", errors.Join(fmt.Errorf("%s is in the way: a new site needs a folder of its own", file), err)
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}

	// The database is the step that may fail, so it goes first and leaves no files behind.
	ring, resolved := keys.Generate(), cfg
	resolved.SQLite = dbFile
	if err := createDB(ctx, resolved, ring); err != nil {
		return "", err
	}
	if err := ring.Save(keyFile); err != nil {
		return "", err
	}
	return path, cfg.Save(path)
}

func createDB(ctx context.Context, cfg config.Config, ring *keys.Ring) (err error) {
	if cfg.Sharded() {
		err = records.CreateMySQL(ctx, cfg.MySQL)
	} else {
		err = records.CreateSQLite(cfg.SQLite)
	}
	if err != nil {
		return err
	}
	db, err := openDB(ctx, cfg, ring)
	if err != nil {
		return err
	}
	return db.Close()
}
