// Package demo makes and fills a site with an invented province, for people to try.
package demo

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"time"

	"zhiyuan/internal/config"
	"zhiyuan/internal/site"
)

// The marker is what lets the demo write to a folder that holds a site.
const (
	markerFile = "DEMO.txt"
	markerText = "This folder holds a Zhiyuan demo. Everybody in it is invented.\n"
)

// Folder returns the configuration of the demo in dir, making its site first
// if there is none: on the stack's servers, or embedded if stack is nil.
func Folder(ctx context.Context, dir string, stack *config.Stack) (config.Config, error) {
	cfg := config.Default()
	cfg.Name = "高考志愿填报（演示）"
	cfg.CodeLifetime = 10 * 365 * 24 * time.Hour
	cfg.Log.Level = slog.LevelWarn

	path, keys, db := filepath.Join(dir, site.ConfigFile), filepath.Join(dir, cfg.Keys), filepath.Join(dir, site.SQLiteFile)
	files := []string{path, keys, db, db + "-wal", db + "-shm"}
	if err := claim(dir, files); err != nil {
		return cfg, err
	}
	// The configuration is written last, so files without it are from a first start that was cut short.
	if info, err := os.Stat(path); os.IsNotExist(err) || err == nil && info.Size() == 0 {
		for _, file := range files {
			if err := os.RemoveAll(file); err != nil {
				return cfg, err
			}
		}
		if _, err := site.Create(ctx, dir, cfg, stack); err != nil {
			return cfg, err
		}
	}

	cfg, err := config.Load(path)
	if err == nil && stack != nil && !cfg.Sharded() {
		err = fmt.Errorf("%s holds an embedded demo; give the one on the stack another --data", dir)
	}
	// A database opens only with its own keys, so no ZHIYUAN_ variable can lead the demo to a real one.
	cfg.Keys = keys
	return cfg, err
}

func claim(dir string, siteFiles []string) error {
	marker := filepath.Join(dir, markerFile)
	switch {
	case exists(marker):
		return nil
	case slices.ContainsFunc(siteFiles, exists):
		return fmt.Errorf("%s holds a site that is not a demo; name another folder with --data", dir)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	return os.WriteFile(marker, []byte(markerText), 0o600)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
