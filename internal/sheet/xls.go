package sheet

import (
	"encoding/binary"
	"io"
	"math"
	"slices"

	"github.com/richardlehane/mscfb"
)

// Record types of BIFF8, the format of Excel 97 to 2003 ([MS-XLS] 2.3).
const (
	biffFormula    = 0x0006
	biffEOF        = 0x000a
	biffFilePass   = 0x002f
	biffContinue   = 0x003c
	biffBoundSheet = 0x0085
	biffMulRK      = 0x00bd
	biffRString    = 0x00d6
	biffXF         = 0x00e0
	biffMergeCells = 0x00e5
	biffSST        = 0x00fc
	biffLabelSST   = 0x00fd
	biffNumber     = 0x0203
	biffLabel      = 0x0204
	biffBoolErr    = 0x0205
	biffString     = 0x0207
	biffRow        = 0x0208
	biffRK         = 0x027e
	biffFormat     = 0x041e
	biffBOF        = 0x0809
)

var le = binary.LittleEndian

type xls struct {
	*Book
	formats []numberFormat
	shared  []string
}

func (b *Book) openXLS(file *io.SectionReader, head []byte) error {
	// Its cells take several times the file's size once they are read.
	if limit := b.limits.HeldBytes / 2; file.Size() > limit {
		return tooLarge("the .xls file", ".xls 文件", limit)
	}
	stream, err := workbookStream(file, head)
	if err != nil {
		return err
	}
	return b.openBIFF(stream)
}

func (b *Book) openBIFF(stream []byte) error {
	b.Format = "xls"
	x, r := &xls{Book: b}, &biff{stream: stream}
	if !r.next() || r.kind != biffBOF || r.u16() != 0x0600 {
		return errOldXLS
	}
	custom := map[int]string{}
	for r.next() && r.kind != biffEOF {
		switch r.kind {
		case biffFilePass:
			return errPassword
		case biffFormat:
			id := r.u16()
			custom[id] = r.text(min(r.u16(), 255))
		case biffXF:
			r.u16()
			id := r.u16()
			x.formats = append(x.formats, parseNumberFormat(id, custom[id]))
		case biffSST:
			r.u32()
			for n := r.u32(); n > 0 && !r.short; n-- {
				x.shared = append(x.shared, r.text(r.u16()))
			}
		case biffBoundSheet:
			start, state, kind := r.u32(), r.u8(), r.u8()
			name := r.text(r.u8())
			if kind == 0 && start < len(stream) {
				b.pages = append(b.pages, page{name: name, hidden: state&3 != 0, scan: func(visit func(Line) error) error {
					return x.scan(&biff{stream: stream[start:]}, visit)
				}})
			}
		}
	}
	if r.short {
		return damaged("the workbook's records end early")
	}
	return nil
}

var (
	errPassword = refuse("the workbook is protected by a password; save a copy without one", "工作簿有密码保护，请另存一份不带密码的")
	errOldXLS   = refuse("this is not a workbook of Excel 97 or later; save the table as .xlsx", "这不是 Excel 97 及以后版本的工作簿，请将表格另存为 .xlsx")
)

func workbookStream(file *io.SectionReader, head []byte) (stream []byte, err error) {
	if len(head) < 512 {
		return nil, damaged("no header")
	}
	// mscfb allocates by the header's counts of sectors before it checks them.
	for _, at := range []int{40, 44, 64, 72} {
		if int64(le.Uint32(head[at:])) > file.Size()/512 {
			return nil, damaged("more sectors than the file holds")
		}
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = damaged(cause)
		}
	}()
	// The ration ends a chain of sectors that loops.
	container, err := mscfb.New(&rationed{ReaderAt: file, left: 3 * int(file.Size())})
	if err != nil {
		return nil, damaged(err)
	}
	for _, entry := range container.File {
		switch {
		case entry.Name == "EncryptedPackage":
			return nil, errPassword
		case entry.Name == "Workbook" && len(entry.Path) == 0:
			stream = make([]byte, max(0, min(entry.Size, file.Size())))
			if _, err := io.ReadFull(entry, stream); err != nil {
				return nil, damaged(err)
			}
			return stream, nil
		}
	}
	return nil, errOldXLS
}

// xlsCell is a cell with its place, since records need not come in order.
type xlsCell struct {
	row, column uint16
	Cell
}

func (x *xls) scan(r *biff, visit func(Line) error) error {
	var cells []xlsCell
	var merges []merge
	hidden := map[uint16]bool{}
	for depth := 0; r.next(); { // a chart nests its own records inside the sheet's
		switch {
		case r.kind == biffBOF:
			depth++
		case r.kind == biffEOF:
			depth--
		case depth > 1:
		case r.kind == biffRow:
			row := uint16(r.u16())
			r.skip(10)
			hidden[row] = r.u8()&0x20 != 0
		case r.kind == biffMergeCells:
			for n := r.u16(); n > 0 && !r.short; n-- {
				merges = append(merges, merge{top: r.u16() + 1, bottom: r.u16() + 1, column: r.u16()})
				r.u16()
			}
		case r.kind == biffString && len(cells) > 0: // the result of the formula before it
			cells[len(cells)-1].Cell = Cell{Text: r.text(r.u16())}
		default:
			cells = x.appendCells(cells, r)
		}
		if depth <= 0 {
			break
		}
	}
	if r.short {
		return damaged("the sheet's records end early")
	}
	slices.SortStableFunc(cells, func(a, b xlsCell) int { return int(a.row) - int(b.row) })
	visit = x.fillMerged(merges, visit)
	var line Line
	for i, cell := range cells {
		line.Number, line.Hidden = int(cell.row)+1, hidden[cell.row]
		if err := x.place(&line, int(cell.column), cell.Cell); err != nil {
			return err
		}
		if i+1 == len(cells) || cells[i+1].row != cell.row {
			if err := visit(line); err != nil {
				return err
			}
			line.Cells = line.Cells[:0]
		}
	}
	return nil
}

func (x *xls) appendCells(cells []xlsCell, r *biff) []xlsCell {
	if !slices.Contains([]int{biffLabelSST, biffLabel, biffRString, biffNumber, biffRK, biffMulRK, biffBoolErr, biffFormula}, r.kind) {
		return cells
	}
	cell := xlsCell{row: uint16(r.u16()), column: uint16(r.u16()), Text: "#ERROR", Kind: Failed}
	if r.kind == biffRK || r.kind == biffMulRK {
		for ; len(r.data) >= 6; cell.column++ {
			style := r.u16()
			cell.Cell = numberCell(rk(uint32(r.u32())), x.formats, style)
			cells = append(cells, cell)
		}
		return cells
	}
	style := r.u16()
	switch r.kind {
	case biffLabelSST:
		if i := r.u32(); i < len(x.shared) {
			cell.Cell = Cell{Text: x.shared[i]}
		}
	case biffLabel, biffRString:
		cell.Cell = Cell{Text: r.text(r.u16())}
	case biffBoolErr:
		if value := r.u8(); r.u8() == 0 {
			cell.Cell = boolCell(value != 0)
		}
	default:
		bits := uint64(r.u32()) | uint64(r.u32())<<32
		switch {
		case r.kind == biffNumber || bits>>48 != 0xffff:
			cell.Cell = numberCell(math.Float64frombits(bits), x.formats, style)
		case byte(bits) == 1:
			cell.Cell = boolCell(byte(bits>>16) != 0)
		case byte(bits) == 3:
			cell.Cell = Cell{}
		}
	}
	return append(cells, cell)
}

// rk unpacks a 30-bit number ([MS-XLS] 2.5.217).
func rk(bits uint32) float64 {
	value := math.Float64frombits(uint64(bits&^3) << 32)
	if bits&2 != 0 {
		value = float64(int32(bits) >> 2)
	}
	if bits&1 != 0 {
		value /= 100
	}
	return value
}
