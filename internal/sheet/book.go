// Package sheet reads tables as people really save them, and writes tables
// that spreadsheets and admission systems open without harm.
//
// Open recognises a file by its content. Book.Table then finds the header of
// a Layout in it, and yields rows whose accessors collect every Problem
// instead of stopping at the first.
package sheet

import (
	"bytes"
	"errors"
	"io"
)

// Limits bound the work that one file can cause.
type Limits struct {
	FileBytes     int64 // the file as given
	UnpackedBytes int64 // all parts of a workbook, once unpacked
	HeldBytes     int64 // what has to stay in memory: shared strings, or a legacy workbook
	Rows          int
	Columns       int
	CellBytes     int
}

var (
	// Province admits the roster of the largest province several times over.
	Province = Limits{FileBytes: 2 << 30, UnpackedBytes: 2 << 30, HeldBytes: 256 << 20, Rows: 5_000_000, Columns: 1024, CellBytes: 32 << 10}
	// Upload admits a candidate's sheet, which may be a whole plan with a few rows marked.
	Upload = Limits{FileBytes: 4 << 20, UnpackedBytes: 40 << 20, HeldBytes: 8 << 20, Rows: 60_000, Columns: 256, CellBytes: 8 << 10}
)

// Kind is how a cell was stored, which tells what a spreadsheet may have done to it.
type Kind uint8

// The kinds of cell. Delimited text has only Text.
const (
	Text       Kind = iota
	Number          // leading zeros, and digits after the fifteenth, are gone
	Scientific      // a number shown with an exponent: what typing 5E1 leaves
	Date            // what typing 3-1 leaves
	Failed          // an error value, or a formula that was never calculated
)

// Cell is one value as it was stored.
type Cell struct {
	Text   string
	Kind   Kind
	Merged bool // copied from the top of a cell that is merged over several rows
}

// Line is one row of a sheet, before any header is known.
type Line struct {
	Number int // as a spreadsheet shows it, from 1
	Cells  []Cell
	Hidden bool
}

// A page is one sheet of a book. Its scan may be run again, and reuses
// Line.Cells between calls of visit.
type page struct {
	name   string
	hidden bool
	scan   func(visit func(Line) error) error
}

// Book is an opened file of any supported format.
type Book struct {
	// Format describes the file, such as "xlsx" or "text, GB18030, tab-separated".
	Format string
	// Progress, if set, is told what share of a sheet has been read.
	Progress func(done, total int64)

	pages     []page
	limits    Limits
	delimited bool
}

var errEnough = errors.New("sheet: enough rows")

// OpenBytes opens a file, or pasted text, held in memory.
func OpenBytes(data []byte, limits Limits) (*Book, error) {
	return Open(bytes.NewReader(data), int64(len(data)), limits)
}

// Open recognises the format from the content, as file names often lie. What
// is wrong with a file, here and later, is reported as a Problem.
func Open(file io.ReaderAt, size int64, limits Limits) (*Book, error) {
	if size == 0 {
		return nil, refuse("the file is empty", "文件是空的")
	}
	if size > limits.FileBytes {
		return nil, tooLarge("the file", "文件", limits.FileBytes)
	}
	head := make([]byte, min(size, sampleBytes))
	if _, err := io.ReadFull(io.NewSectionReader(file, 0, size), head); err != nil {
		return nil, err
	}
	b := &Book{limits: limits}
	open := b.openText
	switch {
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		open = b.openXLSX
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		open = b.openXLS
	case looksLikeDBF(head):
		open = b.openDBF
	}
	if err := open(io.NewSectionReader(file, 0, size), head); err != nil {
		return nil, err
	}
	return b, nil
}

// Lines visits the non-empty rows of the first visible sheet, for input that
// has no header. Line.Cells is valid only during the call.
func (b *Book) Lines(visit func(Line) error) error {
	for _, p := range b.pages {
		if !p.hidden {
			return b.lines(p, visit)
		}
	}
	return refuse("the workbook has no visible sheet", "工作簿中没有可见的工作表")
}

// lines applies to every format the limits and the tidying of cells.
func (b *Book) lines(p page, visit func(Line) error) error {
	count := 0
	err := p.scan(func(line Line) error {
		if count++; count > b.limits.Rows {
			return refuse("the sheet has more than %d rows; split it", "工作表超过 %d 行，请拆分", b.limits.Rows)
		}
		width := 0
		for i := range line.Cells {
			cell := &line.Cells[i]
			if len(cell.Text) > b.limits.CellBytes {
				return b.longCell(line.Number)
			}
			if cell.Text = tidy(cell.Text); cell.Text != "" {
				width = i + 1
			}
		}
		if width == 0 {
			return nil
		}
		line.Cells = line.Cells[:width]
		return visit(line)
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// place stores a cell at its column, leaving empty cells before it.
func (b *Book) place(line *Line, column int, cell Cell) error {
	if cell.Text == "" {
		return nil
	}
	if column >= b.limits.Columns {
		return refuseRow(line.Number, "the row has more than %d columns", "该行超过 %d 列", b.limits.Columns)
	}
	for len(line.Cells) <= column {
		line.Cells = append(line.Cells, Cell{})
	}
	line.Cells[column] = cell
	return nil
}

func (b *Book) longCell(row int) error {
	return refuseRow(row, "a cell is longer than %d bytes; look for a quotation mark that is never closed",
		"单元格超过 %d 字节，请检查是否有未配对的引号", b.limits.CellBytes)
}

// metered reports to Book.Progress how much of a stream has been read.
type metered struct {
	io.Reader
	book        *Book
	done, total int64
}

func (m *metered) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p)
	if m.done += int64(n); m.book.Progress != nil {
		m.book.Progress(m.done, m.total)
	}
	return n, err
}
