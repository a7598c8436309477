package sheet

import "unicode/utf16"

// biff reads the records of a legacy workbook. Reading past the end of one
// goes on into its continuation, or else sets short and yields zeros.
type biff struct {
	stream []byte // the records not yet reached
	kind   int
	data   []byte // what is left of the current record
	short  bool
}

func (r *biff) next() bool {
	if r.short || len(r.stream) < 4 || len(r.stream) < 4+int(le.Uint16(r.stream[2:])) {
		r.short = true
		return false
	}
	end := 4 + int(le.Uint16(r.stream[2:]))
	r.kind, r.data, r.stream = int(le.Uint16(r.stream)), r.stream[4:end], r.stream[end:]
	return true
}

func (r *biff) u8() int {
	for len(r.data) == 0 {
		if !r.next() || r.kind != biffContinue {
			r.short, r.data = true, nil
			return 0
		}
	}
	b := r.data[0]
	r.data = r.data[1:]
	return int(b)
}

func (r *biff) u16() int { return r.u8() | r.u8()<<8 }
func (r *biff) u32() int { return r.u16() | r.u16()<<16 }

func (r *biff) skip(n int) {
	for ; n > 0 && !r.short; n-- {
		r.u8()
	}
}

// text reads a string of n UTF-16 units ([MS-XLS] 2.5.293).
func (r *biff) text(n int) string {
	const wide, extended, rich = 1, 4, 8
	flags, trailer := r.u8(), 0
	if flags&rich != 0 {
		trailer += 4 * r.u16()
	}
	if flags&extended != 0 {
		trailer += r.u32()
	}
	var units []uint16
	for len(units) < n && !r.short {
		// A string cut by the end of a record says anew how wide its characters are.
		if len(r.data) == 0 {
			flags = r.u8()
		}
		if flags&wide != 0 {
			units = append(units, uint16(r.u16()))
		} else {
			units = append(units, uint16(r.u8()))
		}
	}
	r.skip(trailer)
	return string(utf16.Decode(units))
}
