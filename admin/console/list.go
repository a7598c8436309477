package console

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"zhiyuan/api"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
)

const (
	pageSize    = 50
	maxPageSize = 1000
	maxText     = 60
)

type row struct {
	ExamNumber string       `json:"exam_number"`
	Name       string       `json:"name"`
	Place      search.Place `json:"place"`
	State      search.State `json:"state,omitempty"`
	SavedAt    time.Time    `json:"saved_at,omitzero"`
}

type page struct {
	Rows     []row     `json:"rows"`
	Next     string    `json:"next,omitempty"`
	Total    *int64    `json:"total,omitempty"`
	AsOf     time.Time `json:"as_of"`
	Counting bool      `json:"counting,omitempty"`
	Source   string    `json:"source"`
}

// plainText passes what every source can search for. One that fails a query is left alone for a while, by everybody.
func plainText(text string) bool {
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= maxText
}

// query reads a list's filters. There is none for a score, a rank or a choice.
func (c *call) query() (q search.Query, err error) {
	q = search.Query{Place: c.place, Text: c.Query("q"), Sort: c.Query("sort"), After: c.Query("after")}
	if q.Limit, err = strconv.Atoi(c.DefaultQuery("limit", strconv.Itoa(pageSize))); err != nil || q.Limit < 1 || q.Limit > maxPageSize {
		return q, api.Invalid("limit must be from 1 to " + strconv.Itoa(maxPageSize))
	}
	if !plainText(q.Text) {
		return q, api.Invalid("q must be UTF-8, and " + strconv.Itoa(maxText) + " characters at most")
	}
	if c.batch == nil {
		return q, nil
	}
	q.Batch, q.Sight = c.batch.Code, c.sight(c.batch)
	for name := range strings.FieldsFuncSeq(c.Query("state"), func(r rune) bool { return r == ',' }) {
		switch state := search.State(name); {
		case name == "outstanding":
			q.States = slices.Concat(q.States, search.Outstanding(c.batch.Batch), []search.State{search.Unknown})
		case slices.Contains(search.States, state):
			q.States = append(q.States, state)
		default:
			return q, api.Invalid("state must be outstanding, or states that a candidate can be in")
		}
	}
	slices.Sort(q.States)
	q.States = slices.Compact(q.States)
	return q, nil
}

func (s *Service) listCandidates(c *call) error {
	q, err := c.query()
	if err != nil {
		return err
	}
	return s.answerPage(c, q)
}

// listed is a page before its forms are read.
type listed struct {
	page
	candidates []ledger.Candidate
	// subjects has no Profile for someone whose shard is away.
	subjects []search.Subject
}

// classKey is all that a page of a class depends on.
type classKey struct {
	class, batch, states, sort, after string
	sight                             search.Sight
	limit                             int
}

// answerPage shows each form as the ledger has it now, with one pipeline a shard. A row whose shard is away is unknown.
func (s *Service) answerPage(c *call, q search.Query) (err error) {
	var l *listed
	if c.batch != nil && len(q.Place) == search.ClassDepth && q.Text == "" {
		key := classKey{q.Place.Key(), q.Batch, c.Query("state"), q.Sort, q.After, q.Sight, q.Limit}
		l, err = s.classes.get(c.ctx, key, func(ctx context.Context) (*listed, error) { return s.list(ctx, q) })
	} else {
		l, err = s.list(c.ctx, q)
	}
	if err != nil {
		return err
	}
	if c.batch == nil {
		return c.answer(&l.page)
	}
	shown := l.page
	shown.Rows = slices.Clone(l.Rows)
	views, errs := s.site.Ledger.ReadMany(c.ctx, l.candidates, c.batch.Form)
	for i, subject := range l.subjects {
		if r := &shown.Rows[i]; errs[i] != nil || subject.Profile == nil {
			r.State = search.Unknown
		} else {
			r.State, r.SavedAt = subject.State(c.batch, views[i].Versions[0], q.Sight)
		}
	}
	return c.answer(&shown)
}

// list finds a page's candidates, and leaves out any whom the ledger no longer has in that place.
func (s *Service) list(ctx context.Context, q search.Query) (*listed, error) {
	found, err := s.finder.Find(ctx, q)
	if err != nil {
		return nil, err
	}
	cs := make([]ledger.Candidate, len(found.Rows))
	for i, r := range found.Rows {
		cs[i] = r.Candidate
	}
	views, errs := s.site.Ledger.ReadMany(ctx, cs, search.Documents()...)
	l := &listed{page: page{make([]row, 0, len(cs)), found.Next, found.Total, s.asOf(ctx, found.AsOf), found.Counting, found.Source}}
	for i, r := range found.Rows {
		var subject search.Subject
		if errs[i] == nil {
			subject, errs[i] = search.ReadSubject(s.site.Codec, views[i])
		}
		if errs[i] == nil {
			r.Name, r.Place = subject.Name, search.PlaceOf(subject.Profile)
		} else {
			subject = search.Subject{}
		}
		if !isGone(errs[i]) && q.Place.Holds(r.Place) {
			l.Rows = append(l.Rows, row{ExamNumber: r.ExamNumber, Name: r.Name, Place: r.Place})
			l.candidates, l.subjects = append(l.candidates, r.Candidate), append(l.subjects, subject)
		}
	}
	return l, nil
}

// Warm waits until searches on SQL are at their full speed.
func (s *Service) Warm(ctx context.Context) error { return s.finder.Warm(ctx) }
