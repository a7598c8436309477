package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"html"
	"io"
	"regexp"
	"strconv"
	"unicode/utf16"
)

// tags walks the machine-written XML of a worksheet without allocating.
// encoding/xml would take most of a minute over a province's roster.
type tags struct {
	scanner *bufio.Scanner

	text    []byte // the raw text before the tag
	name    []byte // without its namespace prefix
	attrs   []byte
	closing bool // </name>
	empty   bool // <name/>
}

func newTags(r io.Reader) *tags {
	scanner := bufio.NewScanner(r)
	scanner.Buffer(make([]byte, 128<<10), 1<<20)
	scanner.Split(splitTag)
	return &tags{scanner: scanner}
}

var cdataOpen, cdataClose = []byte("<![CDATA["), []byte("]]>")

// splitTag yields some text and the tag that ends it.
func splitTag(data []byte, _ bool) (advance int, token []byte, err error) {
	for from := 0; ; {
		open := bytes.IndexByte(data[from:], '<')
		if open < 0 {
			return 0, nil, nil
		}
		from += open
		if !bytes.HasPrefix(data[from:], cdataOpen) {
			if end := bytes.IndexByte(data[from:], '>'); end >= 0 {
				return from + end + 1, data[:from+end], nil
			}
			return 0, nil, nil
		}
		end := bytes.Index(data[from:], cdataClose)
		if end < 0 {
			return 0, nil, nil
		}
		from += end
	}
}

func (t *tags) next() bool {
	if !t.scanner.Scan() {
		return false
	}
	token := t.scanner.Bytes()
	open := bytes.LastIndexByte(token, '<')
	tag := token[open+1:]
	t.text = token[:open]
	if t.closing = len(tag) > 0 && tag[0] == '/'; t.closing {
		tag = tag[1:]
	}
	if t.empty = len(tag) > 0 && tag[len(tag)-1] == '/'; t.empty {
		tag = tag[:len(tag)-1]
	}
	start, end := 0, 0
	for ; end < len(tag) && tag[end] > ' '; end++ {
		if tag[end] == ':' {
			start = end + 1
		}
	}
	t.name, t.attrs = tag[start:end], tag[end:]
	return true
}

func (t *tags) err() error {
	err := t.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return tooLarge("a cell", "单元格", 1<<20)
	}
	if err != nil {
		return damaged(err)
	}
	return nil
}

// attr takes the tag's next attribute; its name is nil after the last.
func (t *tags) attr() (name, value []byte) {
	for i, c := range t.attrs {
		if c != '"' && c != '\'' {
			continue
		}
		name = bytes.Trim(t.attrs[:i], " =\t\r\n")
		value, t.attrs, _ = bytes.Cut(t.attrs[i+1:], t.attrs[i:i+1])
		return name, value
	}
	return nil, nil
}

var (
	escapedUnits = regexp.MustCompile(`(_x[0-9A-Fa-f]{4}_)+`)
	textParts    = regexp.MustCompile(`(?s)<!\[CDATA\[.*?\]\]>|&#?\w+;`)
)

// appendText appends the text before the tag, undoing XML's escapes and Excel's _x000D_.
func (t *tags) appendText(to []byte) []byte {
	text := t.text
	if bytes.IndexByte(text, '&') >= 0 || bytes.IndexByte(text, '<') >= 0 {
		text = textParts.ReplaceAllFunc(text, func(part []byte) []byte {
			if part[0] == '<' {
				return part[len(cdataOpen) : len(part)-len(cdataClose)]
			}
			return []byte(html.UnescapeString(string(part)))
		})
	}
	if bytes.IndexByte(text, '_') >= 0 {
		text = escapedUnits.ReplaceAllFunc(text, func(run []byte) []byte {
			var units []uint16
			for ; len(run) > 0; run = run[7:] {
				unit, _ := strconv.ParseUint(string(run[2:6]), 16, 16)
				units = append(units, uint16(unit))
			}
			return []byte(string(utf16.Decode(units)))
		})
	}
	return append(to, text...)
}

// number reads a small whole number, or returns -1.
func number(digits []byte) int {
	if len(digits) == 0 || len(digits) > 9 {
		return -1
	}
	n := 0
	for _, c := range digits {
		if c < '0' || c > '9' {
			return -1
		}
		n = n*10 + int(c-'0')
	}
	return n
}
