// Package intake holds what all imports share: the file, the options, and the
// report that says how the file was read and what is wrong with it.
package intake

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"zhiyuan/admin/job"
	"zhiyuan/internal/sheet"
)

// Source is a file to import, and what the operator says about reading it.
type Source struct {
	Name string
	File io.ReaderAt
	Size int64
	sheet.Options
}

// Options are those of every import.
type Options struct {
	// DryRun checks the file and counts the changes, but makes none.
	DryRun bool
	// Replace takes the file for the whole truth, and removes what it lacks.
	Replace bool
}

// Bytes is a source held in memory.
func Bytes(name string, data []byte) Source {
	return Source{Name: name, File: bytes.NewReader(data), Size: int64(len(data))}
}

// FromFile is a source on disk. The caller keeps the file open while it is imported.
func FromFile(file *os.File) (Source, error) {
	info, err := file.Stat()
	if err != nil {
		return Source{}, err
	}
	if !info.Mode().IsRegular() {
		return Source{}, fmt.Errorf("%s is not an ordinary file", file.Name())
	}
	return Source{Name: filepath.Base(file.Name()), File: file, Size: info.Size()}, nil
}

// Digest is the file's SHA-256, by which the audit record names it.
func (s Source) Digest() (string, error) {
	sum := sha256.New()
	_, err := io.Copy(sum, io.NewSectionReader(s.File, 0, s.Size))
	return hex.EncodeToString(sum.Sum(nil)), err
}

// Table opens the source and finds the layout's header in it.
func (s Source) Table(j job.Job, layout sheet.Layout) (*sheet.Table, error) {
	book, err := sheet.Open(s.File, s.Size, sheet.Province)
	if err != nil {
		return nil, err
	}
	table, err := book.Table(layout, s.Options)
	book.Progress = func(done, total int64) { j.Advance("Reading", done, total) }
	return table, err
}
