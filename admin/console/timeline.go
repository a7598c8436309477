package console

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
)

const timelinePage = 200

// moment is one line of a timeline. It proves that a form changed, by its digest, and never shows how.
type moment struct {
	// Source is entry, event or staff; Kind is the entry's action, the event's kind or the audit record's action.
	Source  string    `json:"source"`
	Kind    string    `json:"kind"`
	At      time.Time `json:"at"`
	Agent   string    `json:"agent,omitempty"`
	Address string    `json:"address,omitempty"`

	Batch    string `json:"batch,omitempty"`
	Revision uint32 `json:"revision,omitempty"`
	Digest   string `json:"digest,omitempty"`
	Reason   string `json:"reason,omitempty"`
	// Times and First describe a run of events, of which At is the last.
	Times  int       `json:"times,omitempty"`
	First  time.Time `json:"first,omitzero"`
	Fields []string  `json:"fields,omitempty"`
	Result string    `json:"result,omitempty"`

	stamp int64
}

func momentOf(source, kind string, at time.Time, from ledger.Origin) moment {
	address, _ := from.Address.MarshalText() // blank where there is none
	return moment{Source: source, Kind: kind, At: at, Agent: from.Agent, Address: string(address), stamp: at.UnixMicro()}
}

func (s *Service) getTimeline(c *call) error {
	before, err := strconv.ParseInt(c.DefaultQuery("before", strconv.FormatInt(math.MaxInt64, 10)), 10, 64)
	if err != nil || before <= 0 {
		return api.Invalid("before must come from the page before")
	}
	if err := s.record(c, "view timeline", c.subject.id.String(), gin.H{}); err != nil {
		return err
	}
	all := []moment{}
	for _, read := range []func(*call, int64) ([]moment, error){s.entryMoments, s.eventMoments, s.staffMoments} {
		some, err := read(c, before)
		if err != nil {
			return err
		}
		all = append(all, some...)
	}
	slices.SortStableFunc(all, func(a, b moment) int { return cmp.Compare(b.stamp, a.stamp) })
	answer := gin.H{"exam_number": c.subject.ExamNumber, "name": c.subject.Name, "place": search.PlaceOf(c.subject.Profile)}
	if len(all) >= timelinePage {
		all = all[:timelinePage]
		answer["next"] = strconv.FormatInt(all[timelinePage-1].stamp, 10)
	}
	answer["moments"] = all
	return c.answer(answer)
}

func (s *Service) entryMoments(c *call, before int64) (all []moment, err error) {
	for _, doc := range search.Documents(c.subject.batches...) {
		entries, err := s.site.DB.History(c.ctx, ledger.Key{Candidate: c.subject.id, Document: doc}, before, timelinePage)
		if err != nil {
			return nil, err
		}
		for _, e := range entries {
			m := momentOf("entry", string(e.Action), e.Arrival, e.Origin)
			if code, isForm := doc.Batch(); isForm {
				m.Batch = code
			}
			m.stamp, m.Revision, m.Digest = e.Stamp, e.Revision, e.Digest.String()
			all = append(all, m)
		}
	}
	return all, nil
}

func (s *Service) eventMoments(c *call, before int64) (all []moment, err error) {
	events, err := s.site.DB.EventsBefore(c.ctx, c.subject.id, before, timelinePage)
	for _, e := range events {
		m := momentOf("event", string(e.Kind), e.Last, e.Origin)
		m.Batch, m.Reason, m.Times, m.First = e.Batch, e.Reason, e.Times, e.First
		all = append(all, m)
	}
	return all, err
}

func (s *Service) staffMoments(c *call, before int64) (all []moment, err error) {
	// Twice as many, since a change has two records and shows as one.
	found, err := s.site.DB.FindAuditRecords(c.ctx, records.AuditQuery{Subject: c.subject.id.String(), To: time.UnixMicro(before), Limit: 2 * timelinePage})
	for _, r := range found {
		if r.Result == "started" {
			continue
		}
		m := momentOf("staff", r.Action, time.UnixMicro(r.At), ledger.Origin{Agent: r.Operator})
		_ = json.Unmarshal([]byte(r.Detail), &m) // its reason, fields and address, where it has them
		m.Result = r.Result
		all = append(all, m)
	}
	return all, err
}
