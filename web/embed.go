// Package web serves the built pages from inside the binary.
package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"mime"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"
)

//go:embed dist
var dist embed.FS

// A file is held in both encodings, so that serving it costs no more than a copy.
type file struct {
	plain, packed []byte
	contentType   string
	digest        string
}

// Handler serves the built files, and index.html for the routes that the page itself resolves.
func Handler() http.Handler { return handler(dist, "dist") }

func handler(built embed.FS, root string) http.Handler {
	files := sync.OnceValue(func() map[string]file { return load(built, root) })
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			w.Header().Set("Allow", "GET, HEAD")
			http.Error(w, "method not allowed", http.StatusMethodNotAllowed)
			return
		}
		name := r.URL.Path
		hashed := strings.HasPrefix(name, "/assets/")
		f, found := files()[name]
		if !found {
			// A script of an earlier release must fail as missing, not arrive as HTML and be cached.
			if hashed {
				http.NotFound(w, r)
				return
			}
			f = files()["/index.html"]
		}
		if hashed {
			w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
		} else {
			w.Header().Set("Cache-Control", "no-cache")
		}
		f.serve(w, r)
	})
}

func (f file) serve(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	h.Set("Content-Type", f.contentType)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Vary", "Accept-Encoding")
	body, tag := f.plain, f.digest
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		body, tag = f.packed, tag+"-gzip"
		h.Set("Content-Encoding", "gzip")
	}
	h.Set("ETag", `"`+tag+`"`)
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

// load reads from the binary and writes to memory, so none of its calls can fail.
func load(built embed.FS, root string) map[string]file {
	files := map[string]file{}
	_ = fs.WalkDir(built, root, func(name string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() {
			return nil
		}
		plain, _ := built.ReadFile(name)
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
		_, _ = packer.Write(plain)
		_ = packer.Close()
		files[strings.TrimPrefix(name, root)] = file{
			plain:       plain,
			packed:      packed.Bytes(),
			contentType: mime.TypeByExtension(path.Ext(name)),
			digest:      fmt.Sprintf("%.8x", sha256.Sum256(plain)),
		}
		return nil
	})
	return files
}
