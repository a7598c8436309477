package web

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// WriteStatic writes the candidates' pages into a folder that may be in use, each with a .gz beside it.
// An earlier release's assets stay, as pages that are open still ask for them.
func WriteStatic(dir string) error {
	files := load(dist, "dist")
	// In this order the assets come before the page that names them.
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := cmp.Or(replace(path, files[name].plain), replace(path+".gz", files[name].packed)); err != nil {
			return err
		}
	}
	return nil
}

func replace(path string, content []byte) error {
	draft := path + ".new"
	if err := os.WriteFile(draft, content, 0o644); err != nil {
		return errors.Join(err, os.RemoveAll(draft))
	}
	return os.Rename(draft, path)
}
