package web

import (
	"embed"
	"net/http"
	"strings"
)

// The console is built apart, so that nothing of it is in a candidate's download.
//
//go:embed console/dist
var consoleDist embed.FS

// Console serves the staff's pages under /console/, and leaves other addresses to others, which may be nil.
func Console(others http.Handler) http.Handler {
	pages := http.StripPrefix("/console", handler(consoleDist, "console/dist"))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch path := r.URL.Path; {
		case strings.HasPrefix(path, "/console/"):
			pages.ServeHTTP(w, r)
		case path == "/console" || path == "/" && others == nil:
			http.Redirect(w, r, "/console/", http.StatusFound)
		case others == nil:
			http.NotFound(w, r)
		default:
			others.ServeHTTP(w, r)
		}
	})
}
