package ledger

import "encoding/binary"

// GlimpseSize is how many leading bytes Glimpse needs of an entry that a candidate made.
const GlimpseSize = 176

// Glimpse reads the stamp, the plan version, the gist, the action and the origin from the start of an encoded
// entry, or returns nil. Nothing is verified, so it can show that an entry needs no closer look, and no more.
func Glimpse(b []byte) *Entry {
	head, err := DecodeHead(b)
	if err != nil || len(b) < fixedSize {
		return nil
	}
	var texts [4][]byte
	for i, rest := 0, b[fixedSize:]; i < len(texts); i++ {
		if len(rest) == 0 || int(rest[0]) >= len(rest) {
			return nil
		}
		end := 1 + int(rest[0])
		texts[i], rest = rest[1:end], rest[end:]
	}
	e := &Entry{Head: head, PlanVersion: binary.BigEndian.Uint32(b[planOffset:]), Gist: binary.BigEndian.Uint32(b[gistOffset:])}
	e.Action, e.Origin.Agent = Action(texts[1]), string(texts[3])
	if e.Origin.Address.UnmarshalBinary(texts[2]) != nil {
		return nil
	}
	return e
}
