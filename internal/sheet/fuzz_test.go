package sheet

import (
	"errors"
	"io"
	"strings"
	"testing"
	"unicode/utf8"
)

// survives holds any input to the reader's promise: valid text, or a Problem.
func survives(t *testing.T, data []byte) {
	t.Helper()
	rows, _, err := readAll(data, Options{})
	if err != nil && !errors.As(err, new(Problem)) {
		t.Fatalf("not a Problem: %v", err)
	}
	if !utf8.ValidString(strings.Join(rows, "")) {
		t.Fatalf("invalid text: %q", rows)
	}
}

func FuzzFile(f *testing.F) {
	f.Add([]byte("标题\n院校代码,专业名称,计划数\n\"0001\",\"数\"\"\n学\",\"1,200\"\r\n注：完"))
	f.Add([]byte("\xff\xfeY\x00X\x00D\x00H\x00\n\x001\x00"))
	f.Add(written(f, "a.dbf", 9, []string{"0001", "数学", "1"})[0])
	f.Add(fixture(f, "plan.xlsx"))
	f.Add(fixture(f, "plan.xls"))
	f.Fuzz(survives)
}

// The archive's checksums would keep FuzzFile from reaching the XML.
func FuzzWorksheet(f *testing.F) {
	f.Add(oddXML+`<mergeCells><mergeCell ref="B4:B9"/></mergeCells>`, oddStrings["xl/strings.xml"])
	f.Fuzz(func(t *testing.T, worksheet, shared string) {
		survives(t, workbook(t, []string{worksheet}, map[string]string{"xl/strings.xml": shared}))
	})
}

func FuzzLegacyRecords(f *testing.F) {
	data := string(fixture(f, "plan.xls"))
	stream, err := workbookStream(io.NewSectionReader(strings.NewReader(data), 0, int64(len(data))), []byte(data))
	if err != nil {
		f.Fatal(err)
	}
	f.Add(stream)
	f.Fuzz(func(t *testing.T, stream []byte) {
		book := &Book{limits: Upload}
		err := book.openBIFF(stream)
		if err == nil {
			err = book.Lines(func(Line) error { return nil })
		}
		if err != nil && !errors.As(err, new(Problem)) {
			t.Fatalf("not a Problem: %v", err)
		}
	})
}
