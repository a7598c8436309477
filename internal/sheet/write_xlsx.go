package sheet

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zip"
)

const (
	xmlHead       = `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>` + "\n"
	schemas       = "http://schemas.openxmlformats.org/"
	mainNamespace = ` xmlns="` + schemas + `spreadsheetml/2006/main"`
	linkTypes     = schemas + "officeDocument/2006/relationships"
	linksOpen     = `<Relationships xmlns="` + schemas + `package/2006/relationships">`
	partTypes     = "application/vnd.openxmlformats-officedocument.spreadsheetml."
)

// Style 1 is text, so that what is typed into a column later stays text; 2 is the header.
var xlsxParts = [][2]string{
	{"[Content_Types].xml", `<Types xmlns="` + schemas + `package/2006/content-types">` +
		`<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>` +
		`<Override PartName="/xl/workbook.xml" ContentType="` + partTypes + `sheet.main+xml"/>` +
		`<Override PartName="/xl/worksheets/sheet1.xml" ContentType="` + partTypes + `worksheet+xml"/>` +
		`<Override PartName="/xl/styles.xml" ContentType="` + partTypes + `styles+xml"/></Types>`},
	{"_rels/.rels", linksOpen + `<Relationship Id="rId1" Type="` + linkTypes + `/officeDocument" Target="xl/workbook.xml"/></Relationships>`},
	{"xl/workbook.xml", `<workbook` + mainNamespace + ` xmlns:r="` + linkTypes + `"><sheets><sheet name="Sheet1" sheetId="1" r:id="rId1"/></sheets></workbook>`},
	{"xl/_rels/workbook.xml.rels", linksOpen +
		`<Relationship Id="rId1" Type="` + linkTypes + `/worksheet" Target="worksheets/sheet1.xml"/>` +
		`<Relationship Id="rId2" Type="` + linkTypes + `/styles" Target="styles.xml"/></Relationships>`},
	{"xl/styles.xml", `<styleSheet` + mainNamespace + `><fonts count="2"><font><sz val="11"/></font><font><b/><sz val="11"/></font></fonts>` +
		`<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>` +
		`<borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs>` +
		`<cellXfs count="3"><xf numFmtId="0"/><xf numFmtId="49" applyNumberFormat="1"/><xf numFmtId="49" fontId="1" applyFont="1"/></cellXfs>` +
		`<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`},
}

// xlsxEncoder writes strings inline, so that memory does not grow with the table.
type xlsxEncoder struct {
	archive *zip.Writer
	file    *bufio.Writer
	out     *bufio.Writer
	columns []Column
}

func newXLSX(file io.WriteSeeker, columns []Column) (encoder, error) {
	e := &xlsxEncoder{file: bufio.NewWriterSize(file, 256<<10), columns: columns}
	e.archive = zip.NewWriter(e.file)
	e.archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.BestSpeed) })

	var top strings.Builder
	top.WriteString(`<worksheet` + mainNamespace + `><sheetViews><sheetView workbookViewId="0">` +
		`<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>`)
	header := []byte("</cols><sheetData><row>")
	for i, column := range columns {
		style := 1
		if column.Number {
			style = 0
		}
		fmt.Fprintf(&top, `<col min="%d" max="%[1]d" width="%d" style="%d" customWidth="1"/>`, i+1, min(max(column.Width, len(column.Name)), 60)+2, style)
		header = appendTextCell(header, '2', column.Name)
	}
	var part io.Writer
	for _, p := range append(slices.Clip(xlsxParts), [2]string{"xl/worksheets/sheet1.xml", top.String() + string(header) + "</row>"}) {
		var err error
		if part, err = e.archive.Create(p[0]); err != nil {
			return nil, err
		}
		if _, err := io.WriteString(part, xmlHead+p[1]); err != nil {
			return nil, err
		}
	}
	e.out = bufio.NewWriterSize(part, 256<<10)
	return e, nil
}

func (e *xlsxEncoder) row(cells []string) error {
	line := append(e.out.AvailableBuffer(), "<row>"...)
	for i, cell := range cells {
		switch {
		case cell == "":
			line = append(line, "<c/>"...)
		case e.columns[i].Number && IsDigits(cell):
			line = append(append(append(line, "<c><v>"...), cell...), "</v></c>"...)
		default:
			line = appendTextCell(line, '1', cell)
		}
	}
	_, err := e.out.Write(append(line, "</row>"...))
	return err
}

func appendTextCell(line []byte, style byte, text string) []byte {
	line = append(append(append(line, `<c s="`...), style), `" t="inlineStr"><is><t>`...)
	for i := range len(text) {
		switch c := text[i]; {
		case c == '&':
			line = append(line, "&amp;"...)
		case c == '<':
			line = append(line, "&lt;"...)
		case c == '>':
			line = append(line, "&gt;"...)
		case c < ' ' && c != '\n', c == '_' && strings.HasPrefix(text[i:], "_x"):
			line = fmt.Appendf(line, "_x%04X_", c)
		default:
			line = append(line, c)
		}
	}
	return append(line, "</t></is></c>"...)
}

func (e *xlsxEncoder) close() error {
	_, _ = e.out.WriteString("</sheetData></worksheet>") // Flush reports a failure
	if err := e.out.Flush(); err != nil {
		return err
	}
	if err := e.archive.Close(); err != nil {
		return err
	}
	return e.file.Flush()
}
