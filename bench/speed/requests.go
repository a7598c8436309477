//go:build linux

package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"zhiyuan/internal/filing"
)

const (
	formPath    = "/api/v1/forms/" + batch
	mePath      = "/api/v1/me"
	sessionPath = "/api/v1/session"
	classPath   = "/api/v1/console/batches/" + batch + "/candidates"
	// mostSaves is a rate that no server here reaches. A save cannot be sent twice, so enough must be written.
	mostSaves = 40_000
)

// script writes the requests of one round. wrk starts the file again when it reaches the end.
type script struct {
	*cohort
	out *bufio.Writer
	// savers take turns, so that none has two saves under way.
	savers    []person
	revisions map[int64]uint32
	saves     int
	requests  int
	bytes     int
}

// workload adds one request to a script.
type workload struct {
	name string
	next func(*script)
	// saving is the share of the requests that are saves.
	saving float64
	length time.Duration
}

var (
	save      = workload{"Save", (*script).save, 1, 8 * time.Second}
	readForm  = workload{"Read a form", (*script).readForm, 0, 4 * time.Second}
	readMe    = workload{"Read my registration", (*script).readMe, 0, 4 * time.Second}
	signIn    = workload{"Sign in", (*script).signIn, 0, 4 * time.Second}
	classPage = workload{"Class page", (*script).classPage, 0, 4 * time.Second}
	mix       = workload{"Mix", (*script).mix, 0.3, 12 * time.Second}
)

// add writes a request whose body ends with form number form, from 1, or with nothing for 0.
func (s *script) add(method, path, token, body string, form int) {
	request := method + " " + path + " HTTP/1.1\r\nHost: bench\r\nAccept-Encoding: gzip\r\n"
	if token != "" {
		request += "Authorization: Bearer " + token + "\r\n"
	}
	rest := 0
	if form > 0 {
		rest = len(s.texts[form-1])
	}
	if body != "" {
		request += fmt.Sprintf("Content-Type: application/json\r\nContent-Length: %d\r\n", len(body)+rest)
	}
	request += "\r\n" + body
	_, _ = fmt.Fprintf(s.out, "%06d%04d%s", form, len(request), request) // Flush returns the error
	s.requests, s.bytes = s.requests+1, s.bytes+len(request)+rest
}

func anyOf[T any](items []T) *T { return &items[rand.IntN(len(items))] }

func (s *script) save() {
	p := &s.savers[s.saves%len(s.savers)]
	s.add("PUT", formPath, p.token, fmt.Sprintf(`{"base_revision":%d,"choices":`, s.revisions[int64(p.id)]), p.anyForm()+1)
	s.revisions[int64(p.id)]++
	s.saves++
}

func (s *script) readForm() { s.add("GET", formPath, anyOf(s.residents()).token, "", 0) }

func (s *script) readMe() { s.add("GET", mePath, anyOf(s.residents()).token, "", 0) }

func (s *script) signIn() { s.add("POST", sessionPath, "", anyOf(s.visitors()).signInBody(), 0) }

func (p *person) signInBody() string {
	return fmt.Sprintf(`{"id_number":%q,"key":"%x"}`, p.idNumber, password[:])
}

func (s *script) classPage() { s.add("GET", classPath+"?limit=10", *anyOf(s.teachers), "", 0) }

func (s *script) search() {
	row := anyOf(s.Catalog.Snapshot().Batch(batch).Plan.Rows)
	query := url.Values{"q": {*anyOf([]string{row.College, row.CollegeName, row.MajorName})}, "subjects": {(filing.Physics | filing.Chemistry | filing.Biology).String()}}
	s.add("GET", "/api/v1/plans/"+batch+"?"+query.Encode(), "", "", 0)
}

// mix is what the last hour looks like: five saves to eight reads, with the rest of a visit around them.
func (s *script) mix() {
	switch n := rand.IntN(100); {
	case n < 30:
		s.save()
	case n < 65:
		s.readForm()
	case n < 78:
		s.readMe()
	case n < 85:
		s.add("GET", "/api/v1/batches", anyOf(s.residents()).token, "", 0)
	case n < 92:
		s.signIn()
	default:
		s.search()
	}
}

// write makes the file of a round's requests, and returns their mean size.
func (w workload) write(ctx context.Context, t *target, length time.Duration) (meanSize float64, err error) {
	file, err := os.Create(filepath.Join(t.cohort.dir, "requests"))
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	s, count := &script{cohort: t.cohort, out: bufio.NewWriter(file)}, len(t.cohort.people)
	if w.saving > 0 {
		saves, residents := int(mostSaves*length.Seconds()), t.cohort.residents()
		count = int(float64(saves) / w.saving)
		first := rand.IntN(max(1, len(residents)-saves))
		s.savers = residents[first:min(first+saves, len(residents))]
		if s.revisions, err = t.revisions(ctx, s.savers); err != nil {
			return 0, err
		}
	}
	for range count {
		w.next(s)
	}
	return float64(s.bytes) / float64(s.requests), s.out.Flush()
}
