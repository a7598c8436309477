package sheet

import (
	"archive/zip"
	"bytes"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// workbook packs worksheets, given as what stands inside <worksheet>, with any further parts.
func workbook(t testing.TB, sheets []string, parts map[string]string) []byte {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	add := func(name, content string) {
		w, err := archive.Create(name)
		if err == nil {
			_, err = w.Write([]byte(content))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	list, links := "", `<Relationship Id="s" Type="x/sharedStrings" Target="/xl/strings.xml"/>`
	for i, content := range sheets {
		list += fmt.Sprintf(`<sheet name="表%d" r:id="r%[1]d"/>`, i+1)
		links += fmt.Sprintf(`<Relationship Id="r%d" Type="x/worksheet" Target="%[1]d.xml"/>`, i+1)
		add(fmt.Sprintf("xl/%d.xml", i+1), "<worksheet>"+content+"</worksheet>")
	}
	add("xl/workbook.xml", "<workbook><sheets>"+list+"</sheets></workbook>")
	add("xl/_rels/workbook.xml.rels", "<Relationships>"+links+"</Relationships>")
	for name, content := range parts {
		add(name, content)
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func sheetData(rows ...string) string {
	out := []byte("<sheetData>")
	for _, row := range rows {
		out = append(out, "<row>"...)
		for cell := range strings.SplitSeq(row, ",") {
			out = appendTextCell(out, '0', cell)
		}
		out = append(out, "</row>"...)
	}
	return string(out) + "</sheetData>"
}

func TestMergedCells(t *testing.T) {
	data := workbook(t, []string{sheetData("院校代码,专业,计划数", ",名称,", "0001,数学,5", ",物理,6", "0002,化学,7", ",生物,") +
		`<mergeCells><mergeCell ref="A1:A2"/><mergeCell ref="C1:C2"/><mergeCell ref="A3:A4"/><mergeCell ref="A5:A6"/><mergeCell ref="C5:C6"/></mergeCells>`}, nil)
	rows, _, err := readAll(data, Options{})
	if err != nil || len(rows) != 4 || rows[1] != "0001|物理|6" || !strings.Contains(rows[3], `row 6, 计划数 "7": is merged`) {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestChoosingASheet(t *testing.T) {
	table := func(code string) string { return sheetData("院校代码,计划数", code+",1") }
	rows, _, err := readAll(workbook(t, []string{sheetData("填写说明", "院校代码,四位"), table("0001")}, nil), Options{})
	if err != nil || !slices.Equal(rows, []string{"0001||1"}) {
		t.Errorf("after notes: %q, %v", rows, err)
	}
	two := workbook(t, []string{table("0001"), table("0002")}, nil)
	if _, _, err := readAll(two, Options{}); err == nil || !strings.Contains(err.Error(), "--sheet") {
		t.Errorf("two tables: %v", err)
	}
	if rows, _, err := readAll(two, Options{Sheet: "表2"}); err != nil || !slices.Equal(rows, []string{"0002||1"}) {
		t.Errorf("named: %q, %v", rows, err)
	}
}

const oddXML = `<x:sheetData><x:row r='3'><x:c r='B3' t='s'><x:v>0</x:v></x:c><x:c t="s"><x:v>1</x:v></x:c></x:row>` +
	`<x:row hidden="1"><x:c r="B4"><x:v>1.0558E4</x:v></x:c><x:c t="inlineStr"><x:is><x:t><![CDATA[<a>]]>&#25968;_x5B66_</x:t></x:is></x:c></x:row></x:sheetData>`

var oddStrings = map[string]string{"xl/strings.xml": `<sst><si><r><t>院校</t></r><r><t xml:space="preserve">代码</t></r><rPh><t>yuan</t></rPh></si><si><t>专业</t></si></sst>`}

func TestXMLOfOtherWriters(t *testing.T) {
	rows, table, err := readAll(workbook(t, []string{oddXML}, oddStrings), Options{})
	if err != nil || !slices.Equal(rows, []string{"10558|<a>数学|0"}) || table.Reading.Hidden != 1 || table.Reading.HeaderRow != 3 {
		t.Errorf("got %q, %v", rows, err)
	}
}

func TestBombsAreRefusedCheaply(t *testing.T) {
	many := map[string]string{}
	for i := range maxParts {
		many[fmt.Sprint(i)] = ""
	}
	honest := workbook(t, []string{strings.Repeat(" ", 41<<20)}, nil)
	lying := bytes.Clone(honest)
	le.PutUint32(lying[bytes.Index(lying, []byte("PK\x01\x02"))+24:], 1000)
	for want, data := range map[string][]byte{
		"the file is larger":              make([]byte, Upload.FileBytes+1),
		"the unpacked workbook is larger": honest,
		"damaged":                         lying,
		"times its size":                  workbook(t, []string{strings.Repeat(" ", 20<<20)}, nil),
		"too many parts":                  workbook(t, nil, many),
		"more than 256 columns":           workbook(t, []string{`<sheetData><row><c r="ZZZZZZ1"><v>1</v></c></row></sheetData>`}, nil),
		"a cell is larger":                workbook(t, []string{sheetData(strings.Repeat("a", 2<<20))}, nil),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _, err := readAll(data, Options{})
		runtime.ReadMemStats(&after)
		if spent := after.TotalAlloc - before.TotalAlloc; err == nil || !strings.Contains(err.Error(), want) || spent > 8<<20 {
			t.Errorf("%s: %v, after allocating %d bytes", want, err, spent)
		}
	}
}
