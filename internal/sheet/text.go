package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const sampleBytes = 32 << 10

// charset names the encoding of a sample: Excel marks UTF-16, and what is not
// UTF-8 is GBK. Bytes that do not fit decode as U+FFFD, which Row.Text refuses.
func charset(sample []byte) (string, encoding.Encoding) {
	if len(sample) >= sampleBytes { // it may end in mid-character
		sample = bytes.TrimRightFunc(sample, func(r rune) bool { return r >= utf8.RuneSelf })
	}
	switch {
	case bytes.HasPrefix(sample, []byte("\xff\xfe")), bytes.HasPrefix(sample, []byte("\xfe\xff")):
		return "UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
	case bytes.HasPrefix(sample, []byte("\ufeff")), utf8.Valid(sample):
		return "UTF-8", unicode.UTF8BOM
	}
	return "GBK", simplifiedchinese.GB18030
}

// Decode turns a small text file in UTF-8, UTF-16 or GBK into UTF-8.
func Decode(data []byte) ([]byte, error) {
	_, enc := charset(data[:min(len(data), sampleBytes)])
	return enc.NewDecoder().Bytes(data)
}

func (b *Book) openText(file *io.SectionReader, head []byte) error {
	name, enc := charset(head)
	sample, _ := enc.NewDecoder().Bytes(head) // these decoders replace what they cannot read
	if err := notATable(sample); err != nil {
		return err
	}
	separator := b.separator(sample)
	b.Format, b.delimited = fmt.Sprintf("%s text, separated by %q", name, separator), true
	b.pages = []page{{scan: func(visit func(Line) error) error {
		raw := &metered{Reader: io.NewSectionReader(file, 0, file.Size()), book: b, total: file.Size()}
		return b.scanDelimited(transform.NewReader(bufio.NewReaderSize(raw, 256<<10), enc.NewDecoder()), separator, visit)
	}}}
	return nil
}

func notATable(sample []byte) error {
	start := strings.ToLower(tidy(string(sample[:min(len(sample), 1024)])))
	switch {
	case strings.HasPrefix(start, "<?xml") && !strings.Contains(start, "<html"):
		return refuse("this is an XML document, not a workbook; open it in a spreadsheet and save it as .xlsx",
			"这是 XML 文档而不是工作簿，请用表格软件打开后另存为 .xlsx")
	case strings.HasPrefix(start, "<"), strings.HasPrefix(start, "mime-version:"):
		return refuse("this is a web page (HTML), even if it has an .xls name; open it in a spreadsheet and save it as .xlsx",
			"这是网页（HTML），即使文件名是 .xls 也不是工作簿，请用表格软件打开后另存为 .xlsx")
	case strings.HasPrefix(start, "%pdf"), bytes.ContainsAny(sample[:min(len(sample), 256)], "\x01\x02\x03\x04\x05\x06\x07\x08"):
		return refuse("this is not a table: give an xlsx, xlsm, xls, dbf, CSV or TSV file",
			"这不是表格文件，请提供 xlsx、xlsm、xls、dbf、CSV 或 TSV 文件")
	}
	return nil
}

// separator picks the one that splits the most rows, and then into the most cells.
func (b *Book) separator(sample []byte) string {
	best, bestScore := ",", 0
	for _, separator := range []string{",", "\t", ";", "|", "，"} {
		score := 0
		// An error is expected: the sample may end in mid-cell, or the separator be wrong.
		_ = b.scanDelimited(bytes.NewReader(sample), separator, func(line Line) error {
			if n := filled(line.Cells); n > 1 {
				score += b.limits.Columns + n
			}
			return nil
		})
		if score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

func filled(cells []Cell) (n int) {
	for _, cell := range cells {
		if strings.TrimSpace(cell.Text) != "" {
			n++
		}
	}
	return n
}

// scanDelimited is not encoding/csv, which either refuses the stray quotation
// marks that people type or lets one of them swallow the following rows, and
// which neither bounds a row nor counts the empty ones.
func (b *Book) scanDelimited(text io.Reader, separator string, visit func(Line) error) error {
	lines := bufio.NewScanner(text)
	lines.Buffer(make([]byte, 64<<10), 1<<20)
	lines.Split(splitAnyLineEnd)
	var line Line
	for lines.Scan() {
		line = Line{Number: line.Number + 1, Cells: line.Cells[:0]}
		rest := lines.Text()
		if strings.HasPrefix(rest, "```") || rest == "\x1a" { // a chat's code fence; DOS's end of file
			continue
		}
		for column, more := 0, true; more; column++ {
			var value string
			if opened, quoted := strings.CutPrefix(strings.TrimLeft(rest, " "), `"`); quoted {
				var err error
				if value, rest, more, err = b.quoted(opened, separator, lines, line.Number); err != nil {
					return err
				}
			} else {
				value, rest, more = strings.Cut(rest, separator)
			}
			if err := b.place(&line, column, Cell{Text: value}); err != nil {
				return err
			}
		}
		if err := visit(line); err != nil {
			return err
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return refuseRow(line.Number+1, "the row is longer than 1 MiB", "该行超过 1 MiB")
	}
	return lines.Err()
}

// quoted reads a cell from just after its opening quotation mark.
func (b *Book) quoted(text, separator string, lines *bufio.Scanner, row int) (value, rest string, more bool, err error) {
	unclosed := func() error {
		return refuseRow(row, "a quotation mark opens a cell and is never closed", "单元格以引号开头，但没有配对的引号")
	}
	for wrapped := false; len(value) <= b.limits.CellBytes; {
		part, after, closed := strings.Cut(text, `"`)
		value += part
		switch {
		case !closed:
			if !lines.Scan() {
				return "", "", false, unclosed()
			}
			value, text, wrapped = value+"\n", lines.Text(), true
		case strings.HasPrefix(after, `"`):
			value, text = value+`"`, after[1:]
		default:
			tail, rest, more := strings.Cut(after, separator)
			if strings.TrimSpace(tail) == "" {
				return value, rest, more, nil
			}
			if wrapped {
				return "", "", false, unclosed()
			}
			return `"` + value + `"` + tail, rest, more, nil // the marks were part of the text
		}
	}
	return "", "", false, b.longCell(row)
}

func splitAnyLineEnd(data []byte, atEOF bool) (advance int, token []byte, err error) {
	for i, c := range data {
		switch {
		case c > '\r':
		case c == '\n':
			return i + 1, data[:i], nil
		case c == '\r' && i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		case c == '\r' && (i+1 < len(data) || atEOF):
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}
