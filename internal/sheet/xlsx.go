package sheet

import (
	"encoding/xml"
	"io"
	"path"
	"strings"
	"sync"

	"github.com/klauspost/compress/zip"
)

const (
	maxParts         = 4096
	maxDirectory     = 2 << 20 // a zip's list of parts is held in memory
	maxPackingFactor = 200     // real sheets reach about 30
	maxSmallPart     = 16 << 20
)

// xlsx is an Office Open XML workbook. Macros are never looked at.
type xlsx struct {
	*Book
	parts   map[string]*zip.File
	formats []numberFormat
	shared  string   // all shared strings, end to end
	ends    []uint32 // where each of them ends
}

func (b *Book) openXLSX(file *io.SectionReader, _ []byte) error {
	x := &xlsx{Book: b}
	if err := x.openArchive(file); err != nil {
		return err
	}
	if x.parts["xl/workbook.xml"] == nil {
		return refuse("this archive is not an xlsx workbook; unpack it, or save the table as .xlsx",
			"这个压缩文件不是 xlsx 工作簿，请先解压，或将表格另存为 .xlsx")
	}
	var workbook struct {
		Sheets []struct {
			Name  string `xml:"name,attr"`
			State string `xml:"state,attr"`
			ID    string `xml:"id,attr"`
		} `xml:"sheets>sheet"`
	}
	var links struct {
		Links []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	if err := x.decode(x.parts["xl/workbook.xml"], &workbook); err != nil {
		return err
	}
	if err := x.decode(x.parts["xl/_rels/workbook.xml.rels"], &links); err != nil {
		return err
	}
	byID, byType := map[string]*zip.File{}, map[string]*zip.File{}
	for _, link := range links.Links {
		target, absolute := strings.CutPrefix(strings.ToLower(link.Target), "/")
		if !absolute {
			target = path.Join("xl", target)
		}
		byType[path.Base(link.Type)] = x.parts[target]
		if path.Base(link.Type) == "worksheet" {
			byID[link.ID] = x.parts[target]
		}
	}
	if err := x.readStyles(byType["styles"]); err != nil {
		return err
	}
	if err := x.readShared(byType["sharedStrings"]); err != nil {
		return err
	}
	b.Format = "xlsx"
	for _, s := range workbook.Sheets {
		part := byID[s.ID]
		if part == nil {
			continue // a chart
		}
		delete(byID, s.ID) // so that no part is unpacked under a thousand names
		merges := sync.OnceValues(func() ([]merge, error) { return x.readMerges(part) })
		b.pages = append(b.pages, page{name: s.Name, hidden: s.State != "" && s.State != "visible", scan: func(visit func(Line) error) error {
			ranges, err := merges()
			if err != nil {
				return err
			}
			return x.scan(part, b.fillMerged(ranges, visit))
		}})
	}
	return nil
}

// openArchive refuses a bomb from its directory alone. The zip reader then
// holds each part to the size that the directory declared.
func (x *xlsx) openArchive(file *io.SectionReader) error {
	directory := &rationed{ReaderAt: file, left: maxDirectory}
	archive, err := zip.NewReader(directory, file.Size())
	if directory.left < 0 || err == nil && len(archive.File) > maxParts {
		return refuse("the archive has too many parts to be a workbook", "压缩包内的文件过多，不是正常的工作簿")
	}
	if err != nil {
		return damaged(err)
	}
	directory.lifted = true
	x.parts = map[string]*zip.File{}
	var total uint64
	for _, part := range archive.File {
		x.parts[strings.ToLower(strings.ReplaceAll(part.Name, `\`, "/"))] = part
		if total += min(part.UncompressedSize64, 1<<50); total > uint64(x.limits.UnpackedBytes) {
			return tooLarge("the unpacked workbook", "解压后的工作簿", x.limits.UnpackedBytes)
		}
	}
	if total > maxSmallPart && total/maxPackingFactor > uint64(file.Size()) {
		return refuse("the workbook unpacks to more than %d times its size, which is too large for any real table",
			"工作簿解压后超过原大小的 %d 倍，不是正常的表格", maxPackingFactor)
	}
	return nil
}

// rationed fails once it has given out too many bytes.
type rationed struct {
	io.ReaderAt
	left   int
	lifted bool
}

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if !r.lifted {
		if r.left -= len(p); r.left < 0 {
			return 0, io.ErrUnexpectedEOF
		}
	}
	return r.ReaderAt.ReadAt(p, offset)
}

func (x *xlsx) decode(part *zip.File, into any) error {
	if part == nil {
		return nil
	}
	if limit := min(maxSmallPart, x.limits.HeldBytes/4); part.UncompressedSize64 > uint64(limit) {
		return tooLarge("the workbook's list of sheets or styles", "工作簿的样式或目录", limit)
	}
	return read(part, func(r io.Reader) error {
		if err := xml.NewDecoder(r).Decode(into); err != nil {
			return damaged(err)
		}
		return nil
	})
}

func read(part *zip.File, use func(io.Reader) error) error {
	r, err := part.Open()
	if err != nil {
		return damaged(err)
	}
	defer r.Close()
	return use(r)
}

func (x *xlsx) readStyles(part *zip.File) error {
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []struct {
			ID int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	if err := x.decode(part, &styles); err != nil {
		return err
	}
	custom := map[int]string{}
	for _, f := range styles.Custom {
		custom[f.ID] = f.Code[:min(len(f.Code), 255)]
	}
	for _, style := range styles.Cells {
		x.formats = append(x.formats, parseNumberFormat(style.ID, custom[style.ID]))
	}
	return nil
}

func (x *xlsx) readShared(part *zip.File) error {
	if part == nil {
		return nil
	}
	return read(part, func(r io.Reader) error {
		var all strings.Builder
		var text []byte
		t, phonetic := newTags(r), false
		for t.next() {
			switch name := string(t.name); {
			case name == "rPh":
				phonetic = !t.closing && !t.empty
			case name == "t" && t.closing && !phonetic:
				text = t.appendText(text[:0])
				all.Write(text)
			case name == "si" && (t.closing || t.empty):
				x.ends = append(x.ends, uint32(all.Len()))
			}
			if int64(all.Len()+4*len(x.ends)) > x.limits.HeldBytes {
				return tooLarge("the workbook's text", "工作簿中的文字", x.limits.HeldBytes)
			}
		}
		x.shared = all.String()
		return t.err()
	})
}
