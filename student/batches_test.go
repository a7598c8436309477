package student_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api/apitest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/offers"
	"zhiyuan/internal/sitetest"
)

type listedBatch struct {
	Code     string
	Closes   time.Time
	Closed   *offers.Bar
	Form     filing.Form
	Affected []int
}

func listBatches(c apitest.Client) []listedBatch {
	c.T.Helper()
	var list struct{ Batches []listedBatch }
	c.Do(http.MethodGet, "/api/v1/batches", nil).OK(&list)
	return list.Batches
}

func TestBatchesAreTheCandidatesOwn(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		c, p := candidate(t, s, 1)
		assert.Empty(t, listBatches(c))

		b, later := sitetest.Batch(), sitetest.Batch()
		b.Lines = map[filing.Track]float64{filing.PhysicsTrack: 600.5}
		b.Extensions = []filing.Extension{{District: "西区", Until: b.Closes.Add(time.Hour)}}
		later.Code, later.LaterRound = "zhengji", true
		s.PutBatch(b, sitetest.Rows())
		s.PutBatch(later, nil)
		listed := listBatches(c)
		require.Len(t, listed, 1)
		assert.WithinDuration(t, b.Closes, listed[0].Closes, 0)
		assert.Equal(t, &offers.Bar{Reason: filing.BelowLine, Value: "600.5"}, listed[0].Closed)

		p.District, p.Rounds = "西区", []string{later.Code}
		s.Correct(p, ledger.Correct)
		listed = listBatches(c)
		require.Len(t, listed, 2)
		assert.WithinDuration(t, b.Closes.Add(time.Hour), listed[0].Closes, 0)
	})
}

func TestACorrectionIsReportedAndLeavesTheFormAlone(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		const majors = 8
		rows := sitetest.Rows()
		rows[3*majors].Requirement = filing.Requirement{filing.Chemistry}
		s.PutBatch(sitetest.Batch(), rows)
		c, p := candidate(t, s, 1)
		choices := sitetest.Choices(1, 2, 3, 4)
		save(c, 0, choices).OK(nil)
		assert.Empty(t, listBatches(c)[0].Affected)

		rows[majors].Fee, rows[majors].FeeYuan = "80000", 80000
		s.PutBatch(sitetest.Batch(), slices.Delete(rows, 2*majors, 2*majors+1))
		p.Subjects = filing.Physics
		s.Correct(p, ledger.Correct)

		listed := listBatches(c)[0]
		assert.Equal(t, []int{2, 3, 4}, listed.Affected)
		assert.Equal(t, []any{uint32(1), uint32(1), choices}, []any{listed.Form.Revision, listed.Form.PlanVersion, listed.Form.Choices})

		var check struct {
			Errors, Warnings filing.Faults
			Changes          []offers.Change
			Offers           []offers.Offer
		}
		c.Do(http.MethodPost, benke+"/check", object{"choices": choices, "since": 1, "describe": true}).OK(&check)
		require.Len(t, check.Errors, 2)
		assert.Equal(t, []filing.Reason{filing.UnknownMajor, filing.SubjectsUnmet, filing.HighFee},
			[]filing.Reason{check.Errors[0].Reason, check.Errors[1].Reason, check.Warnings[0].Reason})
		assert.Equal(t, []offers.Change{{Row: 2, Major: 2, Field: "fee", After: "80000"}}, check.Changes)
		assert.Len(t, check.Offers[2].Majors, 2, "the withdrawn major keeps its name")

		var filed struct{ Offers []offers.Offer }
		c.Do(http.MethodGet, benke+"/revisions/1", nil).OK(&filed)
		assert.Empty(t, filed.Offers[1].Majors[1].Fee, "a revision is shown by the plan that it was made from")
	})
}

func TestCheckIsBounded(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, _ := candidate(t, s, 1)
	c.Do(http.MethodPost, benke+"/check", object{"choices": []object{}, "since": 99}).OK(nil)
	for _, route := range []string{"/check", "/list"} {
		c.Do(http.MethodPost, benke+route, object{}).Refused(http.StatusBadRequest, "invalid_request")
		c.Do(http.MethodPost, benke+route, object{"choices": make([]filing.Choice, 601)}).Refused(http.StatusBadRequest, "invalid_request")
		c.Do(http.MethodPost, benke+route, object{"choices": []filing.Choice{{Majors: make([]string, 61)}}}).Refused(http.StatusBadRequest, "invalid_request")
		visitor(t, s).Do(http.MethodPost, benke+route, object{}).Refused(http.StatusUnauthorized, "no_session")
	}
}
