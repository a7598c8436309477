package sheet

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
)

// Column describes one column of a table to be written.
type Column struct {
	Name   string
	Short  string // its name in dBASE: ASCII, ten characters at most
	Width  int    // the most bytes that a value takes in dBASE
	Number bool   // otherwise it is text, and a spreadsheet is told so
}

// An encoder writes one file of one format.
type encoder interface {
	row(cells []string) error
	close() error
}

type format struct {
	open func(file io.WriteSeeker, columns []Column) (encoder, error)
	rows func(columns []Column) int // the most in one file, below the header
}

// spreadsheetRows is as many as Excel and LibreOffice open, less the header.
const spreadsheetRows = 1<<20 - 1

var formats = map[string]format{
	".csv":  {newCSV, func([]Column) int { return 1 << 62 }},
	".xlsx": {newXLSX, func([]Column) int { return spreadsheetRows }},
	".dbf":  {newDBF, dbfRows},
}

// Writer streams a table to a CSV, xlsx or dbf file, and on to NAME-2, NAME-3
// and so forth where the format holds no more rows. Nothing appears under
// those names until Commit.
type Writer struct {
	path     string
	columns  []Column
	format   format
	perFile  int
	room     int
	current  encoder
	finished []*Draft
}

// Create starts a table in the format that the path's extension names.
func Create(path string, columns []Column) (*Writer, error) {
	f, ok := formats[strings.ToLower(filepath.Ext(path))]
	if !ok {
		return nil, fmt.Errorf("%s: the name must end in .csv, .xlsx or .dbf", path)
	}
	w := &Writer{path: path, columns: columns, format: f, perFile: f.rows(columns)}
	if err := w.nextFile(); err != nil {
		w.Discard()
		return nil, err
	}
	return w, nil
}

// WriteAll writes a small table in one call.
func WriteAll(path string, columns []Column, rows [][]string) error {
	w, err := Create(path, columns)
	if err != nil {
		return err
	}
	defer w.Discard()
	for _, row := range rows {
		if err := w.Write(row...); err != nil {
			return err
		}
	}
	_, err = w.Commit()
	return err
}

func (w *Writer) partName(n int) string {
	if n == 1 {
		return w.path
	}
	ext := filepath.Ext(w.path)
	return fmt.Sprintf("%s-%d%s", strings.TrimSuffix(w.path, ext), n, ext)
}

func (w *Writer) nextFile() error {
	if w.current != nil {
		if err := w.current.close(); err != nil {
			return err
		}
	}
	draft, err := NewDraft(w.partName(len(w.finished) + 1))
	if err != nil {
		return err
	}
	w.finished, w.room = append(w.finished, draft), w.perFile
	w.current, err = w.format.open(draft, w.columns)
	return err
}

// Keep makes the next n rows go into the same file.
func (w *Writer) Keep(n int) error {
	if w.room < n && w.room < w.perFile {
		return w.nextFile()
	}
	return nil
}

// Write adds a row, with a cell for each column.
func (w *Writer) Write(cells ...string) error {
	if len(cells) != len(w.columns) {
		return fmt.Errorf("sheet: %d cells for %d columns", len(cells), len(w.columns))
	}
	if err := w.Keep(1); err != nil {
		return err
	}
	w.room--
	return w.current.row(cells)
}

// Commit puts the files in place, durably, and returns their names.
func (w *Writer) Commit() ([]string, error) {
	if err := w.current.close(); err != nil {
		return nil, err
	}
	// A part left by an earlier, longer table would pass for one of this.
	if next := w.partName(len(w.finished) + 1); len(w.finished) > 1 {
		if _, err := os.Stat(next); !errors.Is(err, os.ErrNotExist) {
			return nil, fmt.Errorf("%s is in the way: it would look like a part of this table", next)
		}
	}
	var names []string
	for _, draft := range w.finished {
		if err := draft.Commit(); err != nil {
			return nil, err
		}
		names = append(names, draft.path)
	}
	return names, nil
}

// Discard removes whatever has not been committed.
func (w *Writer) Discard() {
	for _, draft := range w.finished {
		draft.Discard()
	}
}

// csvEncoder writes UTF-8 with the mark that Chinese Excel needs to open it.
type csvEncoder struct {
	out     *bufio.Writer
	columns []Column
}

func newCSV(file io.WriteSeeker, columns []Column) (encoder, error) {
	e := &csvEncoder{out: bufio.NewWriterSize(file, 1<<20), columns: columns}
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	_, err := e.out.WriteString("\ufeff" + strings.Join(names, ",") + "\r\n")
	return e, err
}

func (e *csvEncoder) row(cells []string) error {
	line := e.out.AvailableBuffer()
	for i, cell := range cells {
		if i > 0 {
			line = append(line, ',')
		}
		if cell == "" || e.columns[i].Number && IsDigits(cell) {
			line = append(line, cell...)
			continue
		}
		line = append(line, '"')
		switch cell[0] {
		case '=', '+', '-', '@', '\t', '\r', '\n': // a spreadsheet would run it
			line = append(line, '\'')
		}
		for j := range len(cell) {
			if line = append(line, cell[j]); cell[j] == '"' {
				line = append(line, '"')
			}
		}
		line = append(line, '"')
	}
	_, err := e.out.Write(append(line, '\r', '\n'))
	return err
}

func (e *csvEncoder) close() error { return e.out.Flush() }
