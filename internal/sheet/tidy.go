package sheet

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

func invisible(r rune) bool {
	return unicode.IsSpace(r) || r == 0 || r == '\ufeff' || (r >= '\u200b' && r <= '\u200f') || (r >= '\u202a' && r <= '\u202e')
}

// tidy removes the differences that nobody can see in a cell.
func tidy(s string) string {
	s = strings.TrimFunc(s, invisible)
	var breaks, accents bool
	for i := range len(s) {
		switch s[i] {
		case '\n', '\r', '\t':
			breaks = true
		case 0xcc, 0xcd: // first bytes of the combining accents
			accents = true
		}
	}
	if breaks {
		s = strings.Join(strings.Fields(s), " ")
	}
	// Not on all text: composing also replaces the compatibility ideographs of some rare names.
	if accents {
		s = norm.NFC.String(s)
	}
	return s
}

// Narrow turns full-width digits, letters and punctuation into ASCII.
func Narrow(s string) string {
	if !strings.ContainsAny(s, "\u3000") && strings.IndexByte(s, 0xef) < 0 {
		return s
	}
	return width.Fold.String(s)
}

// fold is the form in which headers and filters are compared.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if invisible(r) || strings.ContainsRune("*_-:", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, Narrow(s))
}

// IsCode reports whether s is made of ASCII digits and letters alone.
func IsCode(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool {
		return (r < '0' || r > '9') && (r|0x20 < 'a' || r|0x20 > 'z')
	})
}

// IsDigits reports whether s is made of ASCII digits alone.
func IsDigits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}

// Letters names a column, counted from 0, as a spreadsheet does.
func Letters(column int) string {
	name := ""
	for column++; column > 0; column = (column - 1) / 26 {
		name = string(rune('A'+(column-1)%26)) + name
	}
	return name
}

// reference reads a cell's address such as "AB12": its column from 0, or -1, and its row.
func reference[T string | []byte](ref T) (column, row int) {
	for i := range min(len(ref), 12) {
		switch c := ref[i]; {
		case c >= 'A' && c <= 'Z':
			column = column*26 + int(c-'A') + 1
		case c >= '0' && c <= '9':
			row = row*10 + int(c-'0')
		}
	}
	return column - 1, row
}
