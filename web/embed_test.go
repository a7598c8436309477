package web

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
)

var pages = Handler()

func request(method, target string, header ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, nil)
	for i := 0; i < len(header); i += 2 {
		r.Header.Set(header[i], header[i+1])
	}
	w := httptest.NewRecorder()
	pages.ServeHTTP(w, r)
	return w
}

func TestRoutesAndCaching(t *testing.T) {
	script := regexp.MustCompile(`/assets/[^"]+\.js`).FindString(request("GET", "/").Body.String())
	for _, c := range []struct {
		method, target     string
		status             int
		contentType, cache string
	}{
		{"GET", "/", 200, "text/html", "no-cache"},
		{"GET", "/batches/benke/review", 200, "text/html", "no-cache"},
		{"GET", "/browser-check.js", 200, "text/javascript", "no-cache"},
		{"GET", script, 200, "text/javascript", "public, max-age=31536000, immutable"},
		{"GET", "/assets/gone.js", 404, "text/plain", ""},
		{"POST", "/", 405, "text/plain", ""},
	} {
		w := request(c.method, c.target)
		if w.Code != c.status || !strings.HasPrefix(w.Header().Get("Content-Type"), c.contentType) ||
			w.Header().Get("Cache-Control") != c.cache {
			t.Errorf("%s %s: %d %v", c.method, c.target, w.Code, w.Header())
		}
	}
}

func TestCompressedAndRevalidated(t *testing.T) {
	packed := request("GET", "/", "Accept-Encoding", "gzip, br")
	unpacker, err := gzip.NewReader(packed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if body, _ := io.ReadAll(unpacker); string(body) != request("GET", "/").Body.String() {
		t.Error("the two encodings differ")
	}
	again := request("GET", "/", "Accept-Encoding", "gzip", "If-None-Match", packed.Header().Get("ETag"))
	if again.Code != http.StatusNotModified {
		t.Errorf("an unchanged page answers %d", again.Code)
	}
}
