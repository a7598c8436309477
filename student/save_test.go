package student_test

import (
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/packed"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

func TestSaveAndRead(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		c, _ := candidate(t, s, 1)
		assert.Equal(t, filing.Form{Choices: []filing.Choice{}}, readForm(c))

		var saved student.Revision
		save(c, 0, sitetest.Choices(3, 1, 2)).OK(&saved)
		assert.Equal(t, filing.Form{
			Revision: 1, State: filing.Saved, SavedAt: saved.SavedAt, PlanVersion: 1, Choices: sitetest.Choices(3, 1, 2),
		}, readForm(c))

		var zipped filing.Form
		require.NoError(t, packed.Unmarshal(c.With("Accept-Encoding", "br, gzip").Do(http.MethodGet, benke, nil).Body.Bytes(), &zipped))
		assert.Equal(t, readForm(c), zipped)
		assert.Equal(t, zipped, readForm(c.With("Accept-Encoding", "gzip;q=0")))

		save(c, 0, sitetest.Choices(4)).Refused(http.StatusConflict, "stale_revision")
		save(c, 2, sitetest.Choices(4)).Refused(http.StatusConflict, "stale_revision")
		save(c, 1, sitetest.Choices()).OK(nil)
		assert.Equal(t, filing.Abandoned, readForm(c).State)
		c.Do(http.MethodGet, "/api/v1/forms/none", nil).Refused(http.StatusNotFound, "unknown_batch")
	})
}

func TestSimultaneousSaves(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		c, p := candidate(t, s, 1)
		race := func(base int, college func(i int) int) map[int][]int {
			var (
				all      sync.WaitGroup
				mu       sync.Mutex
				byStatus = map[int][]int{}
			)
			for i := range 50 {
				all.Go(func() {
					status := save(c, base, sitetest.Choices(college(i))).Code
					mu.Lock()
					defer mu.Unlock()
					byStatus[status] = append(byStatus[status], college(i))
				})
			}
			all.Wait()
			return byStatus
		}

		different := race(0, func(i int) int { return 1 + i })
		require.Len(t, different[http.StatusOK], 1)
		assert.Len(t, different[http.StatusConflict], 49)
		assert.Equal(t, sitetest.Choices(different[http.StatusOK]...), readForm(c).Choices)

		assert.Len(t, race(1, func(int) int { return 60 })[http.StatusOK], 50, "each repeat is acknowledged")
		require.NoError(t, s.Ledger.Sync(t.Context()))
		history, err := s.DB.History(t.Context(), ledger.Key{Candidate: p.ID, Document: ledger.Form("benke")}, 0, 100)
		require.NoError(t, err)
		assert.Len(t, history, 2, "and all of them make one revision")
	})
}

func TestDeadlineBoundary(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		c, p := candidate(t, s, 1)
		b := sitetest.Batch()
		b.Closes = s.Ledger.Now(p.ID)
		b.Opens = b.Closes.Add(-time.Second)
		s.PutBatch(b, sitetest.Rows())

		s.StopClock(b.Opens.Add(-time.Nanosecond))
		save(c, 0, sitetest.Choices(1)).Refused(http.StatusForbidden, "window_not_open")
		s.StopClock(b.Opens)
		save(c, 0, sitetest.Choices(1)).OK(nil)
		s.StopClock(b.Closes.Add(-time.Nanosecond))
		save(c, 1, sitetest.Choices(2)).OK(nil)
		s.StopClock(b.Closes)
		save(c, 2, sitetest.Choices(3)).Refused(http.StatusForbidden, "window_closed")
		save(c, 2, sitetest.Choices(3)).Refused(http.StatusForbidden, "window_closed")
		save(c, 1, sitetest.Choices(2)).OK(nil) // a repeat of what was in time
		assert.Equal(t, sitetest.Choices(2), readForm(c).Choices)

		require.EventuallyWithT(t, func(collect *assert.CollectT) {
			require.NoError(collect, s.Events.Flush(t.Context()))
			events, err := s.DB.Events(t.Context(), p.ID, 10)
			require.NoError(collect, err)
			late := 0
			for _, e := range events {
				if e.Kind == records.SaveRefused && e.Reason == "window_closed" {
					late += e.Times
				}
			}
			assert.Equal(collect, 2, late, "refusals are on record")
		}, 10*time.Second, 10*time.Millisecond)
	})
}

func TestRefusedSavesChangeNothing(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, _ := candidate(t, s, 1)
	save(c, 0, sitetest.Choices(1)).OK(nil)
	before := readForm(c)

	faults := save(c, 1, sitetest.Choices(99, 2, 2)).Refused(http.StatusUnprocessableEntity, "against_rules").Errors
	require.Len(t, faults, 2)
	assert.Equal(t, []int{1, 3}, []int{faults[0].Row, faults[1].Row})

	for body, cause := range map[string]string{
		``:                                                      "not valid",
		`null`:                                                  "base_revision",
		`{"choices":[]}`:                                        "base_revision",
		`{"base_revision":1}`:                                   "choices",
		`{"base_revision":1,"choices":null}`:                    "choices",
		`{"base_revision":1,"choises":[]}`:                      "choises",
		`{"base_revision":1,"Choices":[]}`:                      "lower case",
		`{"base_revision":-1,"choices":[]}`:                     "base_revision",
		`{"base_revision":1.5,"choices":[]}`:                    "base_revision",
		`{"base_revision":4294967297,"choices":[]}`:             "base_revision",
		`{"base_revision":1,"choices":[]} {}`:                   "one JSON object",
		`{"base_revision":1,"choices":[{"college":1}]}`:         "college",
		`{"base_revision":1,"choices":[{"major":"1"}]}`:         "major",
		`{"base_revision":1,"choices":[`:                        "not valid",
		`{"base_revision":1,"x":` + strings.Repeat("[", 100000): "not valid",
	} {
		assert.Contains(t, c.Do(http.MethodPut, benke, body).Refused(http.StatusBadRequest, "invalid_request").Detail, cause)
	}
	c.Do(http.MethodPut, benke, strings.Repeat(" ", api.MaxBody+1)).Refused(http.StatusRequestEntityTooLarge, "too_large")

	require.NoError(t, s.Ledger.Seal(t.Context(), ledger.Form("benke"), true))
	save(c, 1, sitetest.Choices(2)).Refused(http.StatusForbidden, "batch_sealed")
	assert.Equal(t, before, readForm(c))
}
