package sheet

import (
	"bufio"
	"bytes"
	"io"
	"slices"
)

const (
	dbfBlock     = 32 // the file's header, and each field's
	dbfFieldsEnd = 0x0d
)

func looksLikeDBF(head []byte) bool {
	versions := []byte{0x03, 0x04, 0x30, 0x31, 0x32, 0x83, 0x8b, 0xf5}
	return len(head) > 2*dbfBlock && slices.Contains(versions, head[0]) && head[2] <= 12 && head[3] <= 31 &&
		head[dbfBlock+10] == 0 && bytes.IndexByte([]byte("CNFDLMIBYTV"), head[dbfBlock+11]) >= 0
}

type dbfField struct {
	name         []byte
	kind         byte
	start, width int
}

// openDBF reads dBASE III and FoxPro tables. Their field names are row 1.
func (b *Book) openDBF(file *io.SectionReader, head []byte) error {
	count, start, size := int64(le.Uint32(head[4:])), int64(le.Uint16(head[8:])), int(le.Uint16(head[10:]))
	var fields []dbfField
	var sample []byte
	offset := 1 // after the mark of deletion
	for at := dbfBlock; at+dbfBlock <= len(head) && head[at] != dbfFieldsEnd; at += dbfBlock {
		name, _, _ := bytes.Cut(head[at:at+11], []byte{0})
		fields = append(fields, dbfField{name: name, kind: head[at+11], start: offset, width: int(head[at+16])})
		offset += int(head[at+16])
		sample = append(sample, name...)
	}
	if offset > size || start+count*int64(size) > file.Size() {
		return damaged("fewer records than its header counts")
	}
	// The header's code page is too often blank or wrong to be believed.
	for rest := head[min(start, int64(len(head))):]; len(rest) >= size; rest = rest[size:] {
		for _, f := range fields {
			if f.kind == 'C' {
				sample = append(sample, bytes.Trim(rest[f.start:f.start+f.width], " \x00")...)
			}
		}
	}
	name, enc := charset(sample)
	b.Format = "dbf, " + name
	b.pages = []page{{scan: func(visit func(Line) error) error {
		decoder := enc.NewDecoder()
		records := bufio.NewReaderSize(&metered{Reader: io.NewSectionReader(file, start, count*int64(size)), book: b, total: count * int64(size)}, 256<<10)
		record := make([]byte, size)
		var line Line
		for n := range count + 1 {
			if n > 0 {
				if _, err := io.ReadFull(records, record); err != nil {
					return damaged(err)
				}
			}
			line = Line{Number: int(n) + 1, Cells: line.Cells[:0]}
			for i, f := range fields {
				raw, kind := f.name, Text
				if n > 0 {
					raw, kind = f.value(record)
				}
				text, _ := decoder.Bytes(raw) // it replaces what it cannot read
				if err := b.place(&line, i, Cell{Text: string(text), Kind: kind}); err != nil {
					return err
				}
			}
			if record[0] == '*' {
				line.Cells = line.Cells[:0]
			}
			if err := visit(line); err != nil {
				return err
			}
		}
		return nil
	}}}
	return nil
}

func (f dbfField) value(record []byte) ([]byte, Kind) {
	raw := record[f.start : f.start+f.width]
	switch {
	case f.kind == 'C', f.kind == 'L':
		return bytes.Trim(raw, " \x00"), Text
	case f.kind == 'N', f.kind == 'F':
		return bytes.Trim(raw, " \x00"), Number
	case f.kind == 'D':
		return raw, Date
	case f.kind == 'I' && f.width == 4:
		return []byte(numberCell(float64(int32(le.Uint32(raw))), nil, 0).Text), Number
	case len(bytes.Trim(raw, " \x00")) == 0:
		return nil, Text
	}
	return []byte("dBASE type " + string(rune(f.kind))), Failed // such as a memo, which is in another file
}
