// Package reference holds the servers that Zhiyuan's speed is measured against.
// They keep the same filing rules, and have no limiter, signature, encryption or metric.
package reference

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/internal/filing"
)

var (
	errSession = errors.New("no such session")
	errStale   = errors.New("the form has changed")
)

var (
	writers = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}
	readers = sync.Pool{New: func() any { return new(gzip.Reader) }}
)

func pack(v any) ([]byte, error) {
	var out bytes.Buffer
	w, _ := writers.Get().(*gzip.Writer)
	defer writers.Put(w)
	w.Reset(&out)
	err := errors.Join(json.NewEncoder(w).Encode(v), w.Close())
	return out.Bytes(), err
}

func unpack(packed []byte) ([]byte, error) {
	r, _ := readers.Get().(*gzip.Reader)
	defer readers.Put(r)
	if err := r.Reset(bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	return io.ReadAll(r)
}

// save is the body of a save.
type save struct {
	Base    uint32          `json:"base_revision"`
	Choices []filing.Choice `json:"choices"`
}

// apply checks a save against the stored profile and revision, and returns the packed form that follows.
func (s save) apply(plan *filing.Plan, profile []byte, revision uint32) ([]byte, error) {
	if s.Base != revision {
		return nil, errStale
	}
	var p filing.Profile
	if err := json.Unmarshal(profile, &p); err != nil {
		return nil, err
	}
	form, err := filing.Form{Revision: revision}.Apply(filing.Request{Act: filing.Save, Choices: s.Choices, Arrival: time.Now()}, plan, &p)
	if err != nil {
		return nil, err
	}
	return pack(form)
}

// saving makes the handler of a save.
func saving(store func(*gin.Context, save) error) gin.HandlerFunc {
	return handle(func(c *gin.Context) error {
		var s save
		if err := json.NewDecoder(c.Request.Body).Decode(&s); err != nil {
			return err
		}
		if err := store(c, s); err != nil {
			return err
		}
		c.JSON(http.StatusOK, gin.H{"revision": s.Base + 1})
		return nil
	})
}

func handle(h func(*gin.Context) error) gin.HandlerFunc {
	return func(c *gin.Context) {
		if err := h(c); err != nil {
			c.String(http.StatusInternalServerError, err.Error())
		}
	}
}

func token(c *gin.Context) string { return strings.TrimPrefix(c.GetHeader("Authorization"), "Bearer ") }

// newEngine makes a server whose /readyz answers once ready returns: when all that it has acknowledged is in MySQL.
func newEngine(ready func()) *gin.Engine {
	gin.SetMode(gin.ReleaseMode)
	e := gin.New()
	e.GET("/readyz", func(*gin.Context) { ready() })
	return e
}
