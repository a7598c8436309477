package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/klauspost/compress/zip"
)

// readMerges takes a pass of its own, as merged ranges are listed after the rows.
func (x *xlsx) readMerges(part *zip.File) (merges []merge, err error) {
	err = read(part, func(r io.Reader) error {
		rest := bufio.NewReaderSize(r, 256<<10)
		if found, err := skipTo(rest, []byte("mergeCells")); !found {
			return err
		}
		t := newTags(rest)
		for t.next() {
			if string(t.name) != "mergeCell" {
				continue
			}
			_, ref := t.attr()
			first, last, _ := bytes.Cut(ref, []byte(":"))
			column, top := reference(first)
			if _, bottom := reference(last); bottom > top {
				merges = append(merges, merge{top: top, bottom: bottom, column: column})
			}
			if int64(len(merges)) > x.limits.HeldBytes/128 {
				return refuse("the sheet has too many merged cells", "工作表中合并的单元格过多")
			}
		}
		return t.err()
	})
	return merges, err
}

func skipTo(r *bufio.Reader, word []byte) (found bool, err error) {
	for {
		window, err := r.Peek(r.Size())
		if at := bytes.Index(window, word); at >= 0 {
			_, err = r.Discard(at)
			return true, err
		}
		if errors.Is(err, io.EOF) {
			return false, nil
		}
		if err != nil {
			return false, damaged(err)
		}
		_, _ = r.Discard(len(window) - len(word)) // cannot fail: the bytes are buffered
	}
}

// xlsxCell is a cell while its tags are being read.
type xlsxCell struct {
	column, style     int
	kind              string
	value             []byte
	formula, phonetic bool
}

func (x *xlsx) scan(part *zip.File, visit func(Line) error) error {
	return read(part, func(r io.Reader) error {
		t := newTags(&metered{Reader: r, book: x.Book, total: int64(part.UncompressedSize64)})
		var line Line
		var cell xlsxCell
		for t.next() {
			var err error
			switch string(t.name) {
			case "c":
				if !t.closing {
					cell.open(t)
				} else if value, bad := x.value(&cell); bad != nil {
					err = bad
				} else {
					err = x.place(&line, cell.column, value)
				}
			case "v", "t":
				if t.closing && !cell.phonetic {
					if cell.value = t.appendText(cell.value); len(cell.value) > x.limits.CellBytes {
						err = x.longCell(line.Number)
					}
				}
			case "f":
				cell.formula = true
			case "rPh":
				cell.phonetic = !t.closing && !t.empty
			case "row":
				if t.closing {
					err = visit(line)
				} else {
					openRow(t, &line)
					cell.column = -1
				}
			case "sheetData":
				if t.closing || t.empty {
					return nil
				}
			}
			if err != nil {
				return err
			}
		}
		if err := t.err(); err != nil {
			return err
		}
		return damaged("the rows have no end")
	})
}

func openRow(t *tags, line *Line) {
	*line = Line{Number: line.Number + 1, Cells: line.Cells[:0]}
	for name, value := t.attr(); name != nil; name, value = t.attr() {
		switch string(name) {
		case "r":
			line.Number = max(line.Number, number(value))
		case "hidden":
			line.Hidden = string(value) == "1" || string(value) == "true"
		}
	}
}

func (c *xlsxCell) open(t *tags) {
	*c = xlsxCell{column: c.column + 1, value: c.value[:0], kind: "n"}
	for name, value := t.attr(); name != nil; name, value = t.attr() {
		switch string(name) {
		case "r":
			if column, _ := reference(value); column >= 0 {
				c.column = column
			}
		case "s":
			c.style = number(value)
		case "t":
			c.kind = "str"
			for _, kind := range [...]string{"s", "n", "e", "d", "b"} {
				if string(value) == kind {
					c.kind = kind
				}
			}
		}
	}
}

func (x *xlsx) value(c *xlsxCell) (Cell, error) {
	switch {
	case c.column < 0:
		return Cell{}, damaged("a cell outside any row")
	case len(c.value) == 0 && c.formula && c.kind != "str":
		return Cell{Text: "=", Kind: Failed}, nil
	case len(c.value) == 0:
		return Cell{}, nil
	}
	switch c.kind {
	case "s":
		i, start := number(bytes.TrimSpace(c.value)), uint32(0)
		if i < 0 || i >= len(x.ends) {
			return Cell{}, damaged("a cell's text is missing")
		}
		if i > 0 {
			start = x.ends[i-1]
		}
		return Cell{Text: x.shared[start:x.ends[i]]}, nil
	case "n":
		value, err := strconv.ParseFloat(string(bytes.TrimSpace(c.value)), 64)
		if err != nil {
			return Cell{Text: string(c.value), Kind: Failed}, nil //nolint:nilerr // reported if the cell is used
		}
		return numberCell(value, x.formats, c.style), nil
	case "b":
		return boolCell(c.value[0] == '1'), nil
	case "e":
		return Cell{Text: string(c.value), Kind: Failed}, nil
	case "d":
		return Cell{Text: string(c.value), Kind: Date}, nil
	}
	return Cell{Text: string(c.value)}, nil
}

func boolCell(value bool) Cell {
	if value {
		return Cell{Text: "TRUE"}
	}
	return Cell{Text: "FALSE"}
}
