package job

import (
	"path/filepath"

	"zhiyuan/internal/site"
)

// Folder is where this node keeps the files that the console's jobs make.
func Folder(s *site.Site) string { return filepath.Join(filepath.Dir(s.Config.Keys), "jobs") }
