package sheet

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/simplifiedchinese"
)

const (
	dbfMaxFields = 255
	dbfMaxWidth  = 254
	dbfCodePage  = 0x7a // 936, as FoxPro marks it
)

var dbfPadding = strings.Repeat(" ", dbfMaxWidth)

func dbfRecordSize(columns []Column) int {
	size := 1
	for _, column := range columns {
		size += column.Width
	}
	return size
}

// dbfRows keeps a file under the 2 GiB that FoxPro opens.
func dbfRows(columns []Column) int { return (math.MaxInt32 - 1<<16) / dbfRecordSize(columns) }

// InGBK reports whether a system that knows only GBK will show the text. dbf
// files are written in GB18030, which is GBK for such text and loses no other.
func InGBK(text string) bool {
	_, err := simplifiedchinese.GBK.NewEncoder().String(text)
	return err == nil
}

type dbfEncoder struct {
	file    io.WriteSeeker
	out     *bufio.Writer
	columns []Column
	count   uint32
	last    [][2]string // each column's last text and its bytes, as rows repeat them
}

func newDBF(file io.WriteSeeker, columns []Column) (encoder, error) {
	if len(columns) > dbfMaxFields {
		return nil, fmt.Errorf("dBASE holds %d columns, not %d", dbfMaxFields, len(columns))
	}
	header := make([]byte, dbfBlock*(1+len(columns))+1)
	header[len(header)-1] = dbfFieldsEnd
	year, month, day := time.Now().Date()
	copy(header, []byte{0x03, byte(year - 1900), byte(month), byte(day)})
	le.PutUint16(header[8:], uint16(len(header)))
	le.PutUint16(header[10:], uint16(dbfRecordSize(columns)))
	header[29] = dbfCodePage
	for i, column := range columns {
		if column.Short == "" || len(column.Short) > 10 || column.Width < 1 || column.Width > dbfMaxWidth {
			return nil, fmt.Errorf("the column %s cannot be written as dBASE", column.Name)
		}
		field := header[dbfBlock*(i+1):]
		copy(field, column.Short)
		field[11], field[16] = 'C', byte(column.Width)
		if column.Number {
			field[11] = 'N'
		}
	}
	e := &dbfEncoder{file: file, out: bufio.NewWriterSize(file, 1<<20), columns: columns, last: make([][2]string, len(columns))}
	_, err := e.out.Write(header)
	return e, err
}

func (e *dbfEncoder) row(cells []string) error {
	record := append(e.out.AvailableBuffer(), ' ')
	for i, cell := range cells {
		column := &e.columns[i]
		if cell != e.last[i][0] {
			e.last[i] = [2]string{cell, toGB18030(cell)}
		}
		text := e.last[i][1]
		if len(text) > column.Width {
			return fmt.Errorf("%q does not fit the %d bytes of the dBASE column %s", cell, column.Width, column.Short)
		}
		if padding := dbfPadding[:column.Width-len(text)]; column.Number {
			record = append(append(record, padding...), text...)
		} else {
			record = append(append(record, text...), padding...)
		}
	}
	e.count++
	_, err := e.out.Write(record)
	return err
}

// DBFWidth is the number of bytes that text takes in a dbf file.
func DBFWidth(text string) int { return len(toGB18030(text)) }

func toGB18030(text string) string {
	switch {
	case utf8.RuneCountInString(text) == len(text):
		return text
	case text == "是": // these two alternate all the way down an export
		return "\xca\xc7"
	case text == "否":
		return "\xb7\xf1"
	}
	encoded, err := simplifiedchinese.GB18030.NewEncoder().String(text)
	if back, _ := simplifiedchinese.GB18030.NewDecoder().String(encoded); err != nil || back != text {
		// No standard code: spell the characters out, for a person to see.
		encoded, _ = simplifiedchinese.GBK.NewEncoder().String(spellOut(text))
	}
	return encoded
}

func spellOut(text string) string {
	var out strings.Builder
	for _, r := range text {
		if InGBK(string(r)) {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "[%U]", r)
		}
	}
	return out.String()
}

func (e *dbfEncoder) close() error {
	_ = e.out.WriteByte(0x1a) // Flush reports a failure
	if err := e.out.Flush(); err != nil {
		return err
	}
	if _, err := e.file.Seek(4, io.SeekStart); err != nil {
		return err
	}
	_, err := e.file.Write(le.AppendUint32(nil, e.count))
	return err
}
