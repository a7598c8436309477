// Package packed is gzip-compressed JSON, in which forms and plans are stored and sent.
package packed

import (
	"bytes"
	"encoding/binary"
	"sync"

	"github.com/bytedance/sonic"
	"github.com/klauspost/compress/gzip"
)

// Coders are pooled, as making one costs far more than packing a form.
var (
	writers = sync.Pool{New: func() any {
		w := &writer{}
		w.gzip, _ = gzip.NewWriterLevel(&w.out, gzip.BestSpeed)
		return w
	}}
	readers = sync.Pool{New: func() any { return new(gzip.Reader) }}
)

var streaming = sonic.Config{NoEncoderNewline: true}.Froze()

type writer struct {
	gzip *gzip.Writer
	out  bytes.Buffer
}

// Marshal returns v as gzip-compressed JSON.
func Marshal(v any) ([]byte, error) {
	w, _ := writers.Get().(*writer)
	defer writers.Put(w)
	w.out.Reset()
	w.gzip.Reset(&w.out)
	if err := streaming.NewEncoder(w.gzip).Encode(v); err != nil {
		return nil, err
	}
	if err := w.gzip.Close(); err != nil {
		return nil, err
	}
	return bytes.Clone(w.out.Bytes()), nil
}

// JSON returns the text inside. It is for what Marshal wrote, and does not bound its size.
func JSON(data []byte) ([]byte, error) {
	r, _ := readers.Get().(*gzip.Reader)
	defer readers.Put(r)
	if err := r.Reset(bytes.NewReader(data)); err != nil {
		return nil, err
	}
	// Gzip ends with the length of the text.
	size := min(int(binary.LittleEndian.Uint32(data[len(data)-4:])), 64*len(data))
	text := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err := text.ReadFrom(r)
	return text.Bytes(), err
}

// Unmarshal reverses Marshal.
func Unmarshal(data []byte, v any) error {
	text, err := JSON(data)
	if err != nil {
		return err
	}
	return sonic.Unmarshal(text, v)
}
