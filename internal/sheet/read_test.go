package sheet

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
)

var testLayout = Layout{
	{Name: "院校代码", Aliases: []string{"院校代号", "YXDH"}, Required: true},
	{Name: "专业名称", Aliases: []string{"ZYMC"}, Fallbacks: []string{"专业"}},
	{Name: "计划数", Aliases: []string{"JHS"}},
	{Name: "备注", Aliases: []string{"说明"}, Joined: true},
}

// readAll renders a table as "code|name|seats" lines, followed by its problems.
func readAll(data []byte, options Options) (rows []string, table *Table, err error) {
	book, err := OpenBytes(data, Upload)
	if err != nil {
		return nil, nil, err
	}
	if table, err = book.Table(testLayout, options); err != nil {
		return nil, nil, err
	}
	err = table.Rows(func(r *Row) error {
		code, name := r.Need("院校代码", r.Code("院校代码")), r.Text("专业名称")
		if seats, _ := r.Whole("计划数", 100_000); !r.Faulty() {
			rows = append(rows, fmt.Sprintf("%s|%s|%d", code, name, seats))
		}
		return nil
	})
	for _, p := range table.Problems.List() {
		rows = append(rows, p.Error())
	}
	return rows, table, err
}

func encoded(t *testing.T, enc encoding.Encoding, text string) string {
	t.Helper()
	out, err := enc.NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func TestEverySpellingReadsAlike(t *testing.T) {
	const head, one, two = "院校代码,专业名称,计划数\n", "0001,数学,1200\n", "5E1,𠮷学,3\n"
	const clean = head + one + two
	tabs := strings.ReplaceAll(clean, ",", "\t")
	for name, text := range map[string]string{
		"clean":             clean,
		"BOM":               "\ufeff" + clean,
		"GB18030":           encoded(t, simplifiedchinese.GB18030, clean),
		"UTF-16LE":          encoded(t, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), tabs),
		"UTF-16BE":          encoded(t, unicode.UTF16(unicode.BigEndian, unicode.UseBOM), tabs),
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"semicolons":        "sep=;\n" + strings.ReplaceAll(clean, ",", ";"),
		"Chinese commas":    strings.ReplaceAll(clean, ",", "，"),
		"title":             "2027年招生计划,,\n制表：招办,日期：6月\n\n" + clean,
		"header again":      "计划,,\n" + head + one + "计划,,\n" + head + two,
		"two header rows":   "院校,专业,计划数,2026,\n代码,名称,,最低分,位次\n" + one + two,
		"ignored subheader": "院校代码,专业名称,计划数,2026,\n,,,最低分,位次\n" + one + two,
		"broken header":     "\"院校\n代号\",*专业名称 ,计划数（人）\n" + one + two,
		"footnotes":         clean + ",,\n合计,,1203\n注：以下为说明\n1.第一条\n",
		"starred footnote":  clean + "Total,,1203\n*待定\n",
		"units and commas":  head + "0001,数学,\"1,200\"\n5E1,𠮷学,３人\n",
		"protected codes":   head + "=\"0001\",数学,1200.0\n\t'5e1 , \"𠮷学\" ,3,,\n",
	} {
		rows, _, err := readAll([]byte(text), Options{})
		if want := []string{"0001|数学|1200", "5E1|𠮷学|3"}; err != nil || !slices.Equal(rows, want) {
			t.Errorf("%s: got %q, %v", name, rows, err)
		}
	}
}

func TestDamageIsNamed(t *testing.T) {
	const head = "院校代码,专业名称,计划数\n"
	for text, want := range map[string]string{
		"":              "empty",
		"<html><table>": "web page",
		"%PDF-1.7":      "not a table",
		"甲,乙\n1,2\n":    "no header",
		"专业名称,计划数\n":    "row 1, 院校代码: the header has no column",
		"院校代码,计划数(2026),计划数(2027)\n":                                      `B "计划数(2026)", C "计划数(2027)"`,
		head + "\n\n2.6E+13,数学,1\n":                                       `row 4, 院校代码 "2.6E+13": the spreadsheet turned`,
		head + "0001,数学,物理,1\n":                                           "row 2: the row has 4 cells",
		head + "0001,\"数学,1\n0002,\"物理\",1\n":                             "row 2: a quotation mark",
		head + "0001,数学,1.200\n":                                          "whole number",
		head + "0001,数学,NaN\n":                                            "not a number",
		head + "*0002,物理,1\n":                                             "row 2, 院校代码",
		head + "nan,数学,1\n":                                               "a missing value",
		head + "0001,#N/A,1\n":                                            "formula's error",
		head + "0001,数学,1\n,物理,\n":                                        "row 3, 院校代码: is empty",
		head + "0001,\x1b[1m数学,1\n":                                       "control character",
		head + strings.Repeat("1,", 300) + "1":                            "more than 256 columns",
		encoded(t, simplifiedchinese.GBK, head) + "0001,\xaa\xa1\xff,1\n": "row 2, 专业名称",
	} {
		rows, _, err := readAll([]byte(text), Options{})
		if got := fmt.Sprint(strings.Join(rows, "\n"), err); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %q", text, got, want)
		}
	}
}

func TestOptionsSettleAmbiguity(t *testing.T) {
	text := []byte("批次,院校代码,名目,计划数(2026),计划数(2027)\n本科,0001,数学,1,2\n专科,0002,护理,3,4\n")
	for _, column := range []string{"E", "计划数(2027)"} {
		rows, table, err := readAll(text, Options{
			Columns: map[string]string{"计划数": column, "专业名称": "名目"},
			Where:   []Filter{{"批次", "本科"}},
		})
		if err != nil || !slices.Equal(rows, []string{"0001|数学|2"}) || table.Reading.Filtered != 1 {
			t.Fatalf("%s: got %q, %v", column, rows, err)
		}
		if want := (Taken{"计划数", "E", "计划数(2027)"}); !slices.Contains(table.Reading.Columns, want) {
			t.Errorf("reported %v", table.Reading.Columns)
		}
	}
}

func fixture(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLegacyWorkbook(t *testing.T) {
	book, err := OpenBytes(fixture(t, "plan.xls"), Upload)
	if err != nil {
		t.Fatal(err)
	}
	var lines []Line
	if err := book.Lines(func(l Line) error {
		l.Cells = slices.Clone(l.Cells)
		lines = append(lines, l)
		return nil
	}); err != nil || len(lines) != 105 {
		t.Fatalf("%d lines, %v", len(lines), err)
	}
	if want := []Cell{{Text: "0001", Merged: true}, {Text: "𠮷学"}, {Text: "2.5", Kind: Number}}; !slices.Equal(lines[3].Cells, want) {
		t.Errorf("row 4 is %v", lines[3])
	}
	if l := lines[4]; !l.Hidden || l.Cells[0].Text != "0007" || l.Cells[2].Text != "123456789012" || l.Cells[3].Kind != Date {
		t.Errorf("row 5 is %v", l)
	}
	for i, l := range lines[5:] {
		if want := strings.Repeat(fmt.Sprint([]string{"major", "专业"}[i%2], i), 20); l.Cells[1].Text != want {
			t.Fatalf("row %d is %v", l.Number, l)
		}
	}
}

func TestWorkbookSavedByLibreOffice(t *testing.T) {
	rows, _, err := readAll(fixture(t, "plan.xlsx"), Options{})
	if err != nil || len(rows) != 3 || rows[0] != "0001|甲 & <乙>|5" ||
		!strings.Contains(rows[1], "exponent") || !strings.Contains(rows[2], "formula's error") {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestTidyKeepsRareNames(t *testing.T) {
	for in, want := range map[string]string{"\u3000\uf92c 平\x00": "\uf92c 平", "Zoe\u0308": "Zoë", "a\r\n b": "a b"} {
		if got := tidy(in); got != want {
			t.Errorf("tidy(%q) = %q", in, got)
		}
	}
}

func TestShortTextKeepsItsEncoding(t *testing.T) {
	for _, name := range []string{"张", "郑帅", "👩\u200d💻", "𠮷", "𬱖", "Zoë"} {
		text := "YXDH,ZYMC\n0001," + name
		for _, data := range []string{text, encoded(t, simplifiedchinese.GB18030, "院校代码,ZYMC\n0001,"+name)} {
			if rows, _, err := readAll([]byte(data), Options{}); err != nil || !slices.Equal(rows, []string{"0001|" + name + "|0"}) {
				t.Errorf("%q: got %q, %v", data, rows, err)
			}
		}
	}
}
