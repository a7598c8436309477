package outcomes

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"io"
	"sync"

	"github.com/bytedance/sonic/encoder"

	"zhiyuan/admin/job"
	"zhiyuan/internal/result"
)

// Tally sums up a batch.
type Tally struct {
	Outcomes map[result.Outcome]int
	// Entries is what a manifest holds under that name.
	Entries string
}

// Lines judges every candidate in scope. Encode gets them a chunk at a time, in
// parallel, and use gets its results in the order of their exam numbers.
func Lines[R any](ctx context.Context, j job.Job, step string, s Scope, encode func([]result.Line) (R, error), use func(R) error) (Tally, error) {
	type chunk struct {
		encoded  R
		outcomes []result.Outcome
		digests  []byte
	}
	tally, entries := Tally{Outcomes: map[result.Outcome]int{}}, sha256.New()
	for _, o := range result.Outcomes {
		tally.Outcomes[o] = 0
	}
	err := Walk(ctx, j, step, s, func(filings []Filing) (c chunk, err error) {
		lines := make([]result.Line, len(filings))
		for i, f := range filings {
			lines[i] = f.Line(s.Batch.Plan)
			c.outcomes = append(c.outcomes, lines[i].Outcome)
			if f.Form.Revision > 0 {
				c.digests = append(append(c.digests, f.FormEntry[:]...), f.ProfileEntry[:]...)
			}
		}
		c.encoded, err = encode(lines)
		return c, err
	}, func(c chunk) error {
		for _, o := range c.outcomes {
			tally.Outcomes[o]++
		}
		entries.Write(c.digests)
		return use(c.encoded)
	})
	tally.Entries = hex.EncodeToString(entries.Sum(nil))
	return tally, err
}

// Text is encoded lines, in a buffer that is used again once they are written.
type Text struct{ bytes []byte }

var texts = sync.Pool{New: func() any { return new(Text) }}

// JSONL encodes lines, one to a line.
func JSONL(lines []result.Line) (*Text, error) {
	t, _ := texts.Get().(*Text)
	t.bytes = t.bytes[:0]
	for i := range lines {
		if err := encoder.EncodeInto(&t.bytes, &lines[i], 0); err != nil {
			return nil, err
		}
		t.bytes = append(t.bytes, '\n')
	}
	return t, nil
}

// Drain writes the text, which must not be used afterwards.
func (t *Text) Drain(to io.Writer) error {
	_, err := to.Write(t.bytes)
	texts.Put(t)
	return err
}
