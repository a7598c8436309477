package console

import (
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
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
	Rows   []row     `json:"rows"`
	Next   string    `json:"next,omitempty"`
	Total  *int64    `json:"total,omitempty"`
	AsOf   time.Time `json:"as_of"`
	Source string    `json:"source"`
}

// query reads a list's filters. There is none for a score, a rank or a choice.
func (c *call) query() (q search.Query, err error) {
	q = search.Query{Place: c.place, Text: c.Query("q"), Sort: c.Query("sort"), After: c.Query("after")}
	if q.Limit, err = strconv.Atoi(c.DefaultQuery("limit", strconv.Itoa(pageSize))); err != nil || q.Limit < 1 || q.Limit > maxPageSize {
		return q, api.Invalid("limit must be from 1 to " + strconv.Itoa(maxPageSize))
	}
	if !utf8.ValidString(q.Text) || utf8.RuneCountInString(q.Text) > maxText {
		return q, api.Invalid("q must be UTF-8, and " + strconv.Itoa(maxText) + " characters at most")
	}
	if c.batch == nil {
		return q, nil
	}
	q.Batch = c.batch.Code
	for name := range strings.FieldsFuncSeq(c.Query("state"), func(r rune) bool { return r == ',' }) {
		switch state := search.State(name); {
		case name == "outstanding":
			q.States = append(q.States, search.Outstanding(c.batch.Batch)...)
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

func (s *Service) answerPage(c *call, q search.Query) error {
	found, err := s.finder.Find(c.ctx, q)
	if err != nil {
		return err
	}
	return c.answer(page{s.live(c, found.Rows), found.Next, found.Total, s.asOf(c.ctx, found.AsOf), found.Source})
}

// live shows the rows as the ledger has them now, with one pipeline a shard. A row whose
// shard is away is unknown, and one that has just left the caller's scope is left out.
func (s *Service) live(c *call, found []search.Row) []row {
	var batches []*catalog.Batch
	if c.batch != nil {
		batches = append(batches, c.batch)
	}
	cs := make([]ledger.Candidate, len(found))
	for i, r := range found {
		cs[i] = r.Candidate
	}
	views, errs := s.site.Ledger.ReadMany(c.ctx, cs, search.Documents(batches...)...)
	rows := make([]row, 0, len(found))
	for i, listed := range found {
		r := row{ExamNumber: listed.ExamNumber, Name: listed.Name, Place: listed.Place, State: search.Unknown}
		var subject search.Subject
		if errs[i] == nil {
			subject, errs[i] = search.ReadSubject(s.site.Codec, views[i])
		}
		if errs[i] == nil {
			r.Name, r.Place, r.State = subject.Name, search.PlaceOf(subject.Profile), ""
			for _, b := range batches {
				r.State, r.SavedAt = subject.State(b, views[i].Versions[2]), savedAt(views[i].Versions[2])
			}
		}
		if !isGone(errs[i]) && c.account.Sees(r.Place) {
			rows = append(rows, r)
		}
	}
	return rows
}

func savedAt(form ledger.Version) time.Time {
	if form.Entry == nil || form.Unsettled != nil {
		return time.Time{}
	}
	return form.Entry.Arrival
}
