// Package privacy_test plants secrets in a site by using it, and then looks for them wherever the site writes.
package privacy_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/hex"
	"io"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

// secrets holds each spelling of each secret, with the secret's name.
type secrets map[string]string

// plant adds a secret as it is, in hex, and in base64 at any of its three alignments.
func (s secrets) plant(name string, secret []byte) {
	inHex := hex.AppendEncode(nil, secret)
	s[string(secret)], s[string(inHex)], s[string(bytes.ToUpper(inHex))] = name, name, name
	for skip := range 3 {
		whole := secret[skip : skip+(len(secret)-skip)/3*3]
		s[base64.StdEncoding.EncodeToString(whole)], s[base64.URLEncoding.EncodeToString(whole)] = name, name
	}
}

// in names the secrets that data holds, also inside whatever is compressed in it.
func (s secrets) in(data []byte) []string {
	found, text := map[string]bool{}, unpacked(data, 2)
	for spelling, name := range s {
		if bytes.Contains(text, []byte(spelling)) {
			found[name] = true
		}
	}
	return slices.Sorted(maps.Keys(found))
}

// unpacked returns data, followed by every gzip or zlib stream that starts anywhere in it.
func unpacked(data []byte, depth int) []byte {
	var inside bytes.Buffer
	for i := 0; depth > 0 && i+2 < len(data); i++ {
		var (
			r   io.Reader
			err error
		)
		switch string(data[i : i+2]) {
		case "\x1f\x8b":
			r, err = gzip.NewReader(bytes.NewReader(data[i:]))
		case "\x78\x01", "\x78\x5e", "\x78\x9c", "\x78\xda":
			r, err = zlib.NewReader(bytes.NewReader(data[i:]))
		}
		if r != nil && err == nil {
			_, _ = io.CopyN(&inside, r, 1<<20) // what follows the stream is not part of it
		}
	}
	if inside.Len() == 0 {
		return data
	}
	return slices.Concat(data, unpacked(inside.Bytes(), depth-1))
}

func TestTheSearchFindsEverySpelling(t *testing.T) {
	const phone = "19912345678"
	s := secrets{}
	s.plant("phone", []byte(phone))
	pack := func(text string, writer func(io.Writer) io.WriteCloser) string {
		var b bytes.Buffer
		w := writer(&b)
		_, _ = io.WriteString(w, text+text+text+text+text+text+text+text+text+text)
		_ = w.Close()
		return b.String()
	}
	gzipped := pack(phone, func(w io.Writer) io.WriteCloser { return gzip.NewWriter(w) })
	hidden := []string{phone, hex.EncodeToString([]byte(phone)), gzipped, pack(gzipped, func(w io.Writer) io.WriteCloser { return zlib.NewWriter(w) })}
	for _, before := range []string{"", "a", "ab"} {
		hidden = append(hidden, base64.StdEncoding.EncodeToString([]byte(before+phone+"c")))
	}
	for _, text := range hidden {
		assert.Equal(t, []string{"phone"}, s.in([]byte("\x00before"+text+"after")), "%q", text)
	}
	assert.Empty(t, s.in([]byte("19912345670")))
}
