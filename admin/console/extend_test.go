package console_test

import (
	"context"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

const extensions, withdrawal = "/batches/benke/extensions", "/batches/benke/extensions/withdrawal"

func TestDeadlinesMoveWhileImportsWait(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		// A rehearsal holds the job lock, and imports have taken every slot behind it.
		release, err := admintest.Job(o.Site).Alone(t.Context())
		require.NoError(t, err)
		defer release()
		for range 4 {
			o.post(staff.Province, "/imports/batches", "batches: []").OK(nil)
		}

		now := time.Now().Truncate(time.Second)
		for i, reason := range []string{"unavailable", "too_fast", "busy", "against_rules"} {
			o.Events.Record(records.Event{Candidate: o.people[i].ID, Kind: records.SaveRefused, Batch: "benke", Reason: reason, Last: now})
		}
		hoursLeft := func() (hours []float64) {
			for _, p := range o.people {
				at, err := time.Parse(time.RFC3339, column(o.get(staff.Province, "/candidates/"+p.ExamNumber), "forms", "closes")[0].(string))
				require.NoError(t, err)
				hours = append(hours, at.Sub(now).Round(time.Hour).Hours())
			}
			return hours
		}
		reached := func(path string, body object) any { return o.run(path, with(body), "done").Facts["candidates"] }
		away := object{"from": now.Add(-time.Minute), "to": now.Add(time.Minute)}
		assert.EqualValues(t, 2, reached(extensions, object{"until": now.Add(9 * time.Hour), "turned_away": away, "preview": true}))
		o.post(staff.Province, extensions, with(object{"until": now.AddDate(0, 1, 0), "turned_away": away})).Refused(http.StatusBadRequest, "invalid_request")
		reached(extensions, object{"until": now.Add(4 * time.Hour), "turned_away": away})
		reached(extensions, object{"until": now.Add(3 * time.Hour), "district": "西区"})
		o.run(extensions, with(object{"until": now.Add(3 * time.Hour), "district": "西"}), "failed")
		assert.Equal(t, []float64{4, 1, 4, 3}, hoursLeft())
		reached(extensions, object{"until": now.Add(2 * time.Hour)})
		assert.Equal(t, []float64{4, 2, 4, 3}, hoursLeft())

		o.post(staff.Province, withdrawal, why).Refused(http.StatusBadRequest, "invalid_request")
		assert.EqualValues(t, 1, reached(withdrawal, object{"exam_number": o.people[0].ExamNumber}))
		assert.Equal(t, []float64{2, 2, 4, 3}, hoursLeft())
		assert.EqualValues(t, 1, reached(withdrawal, object{"turned_away": away}))
		assert.Equal(t, []float64{2, 2, 2, 3}, hoursLeft())
	})
}

func TestAWithdrawalVoidsNoFormThatCounted(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		b, now := sitetest.Batch(), time.Now()
		b.Counts = filing.ConfirmedCounts
		o.PutBatch(b, nil)
		for _, p := range o.people[:3] {
			admintest.Act(t, o.Site, p, filing.Save, sitetest.Choices(1))
			admintest.Act(t, o.Site, p, filing.Confirm, nil)
		}
		editing, finished, latecomer := &o.people[0], &o.people[1], &o.people[3]
		admintest.Act(t, o.Site, *editing, filing.Unconfirm, nil)
		admintest.Close(o.Site)
		for i := range o.people {
			o.Events.Record(records.Event{Candidate: o.people[i].ID, Kind: records.SaveRefused, Batch: "benke", Reason: "busy", Last: now})
			o.people[i].Extensions = map[string]time.Time{"benke": now.Add(time.Hour)}
		}
		away := object{"from": now.Add(-time.Minute), "to": now.Add(time.Minute)}
		o.run(extensions, with(object{"until": now.Add(time.Hour), "turned_away": away}), "done")
		admintest.Act(t, o.Site, *finished, filing.Unconfirm, nil)
		admintest.Act(t, o.Site, *finished, filing.Confirm, nil)
		admintest.Act(t, o.Site, *latecomer, filing.Save, sitetest.Choices(1))

		withdrawn := func() any { return o.run(withdrawal, with(object{"turned_away": away}), "done").Facts["candidates"] }
		assert.EqualValues(t, 3, withdrawn())
		assert.EqualValues(t, 0, withdrawn())
		admintest.Act(t, o.Site, *editing, filing.Confirm, nil)

		// This one unconfirms after the withdrawal has read their form.
		o.Ledger = &overtaken{o.Ledger, sync.OnceFunc(func() { admintest.Act(t, o.Site, *editing, filing.Unconfirm, nil) })}
		assert.EqualValues(t, 0, withdrawn())
		admintest.Act(t, o.Site, *editing, filing.Confirm, nil)
		assert.EqualValues(t, 1, withdrawn())
	})
}

// overtaken lets something happen just before a job appends.
type overtaken struct {
	ledger.Ledger
	first func()
}

func (l *overtaken) AppendMany(ctx context.Context, cs []ledger.Change) []error {
	l.first()
	return l.Ledger.AppendMany(ctx, cs)
}

func TestTheProvinceSeesAChangedBatchAtOnce(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		b := *o.Catalog.Snapshot().Batch("benke").Batch
		for _, b.Name = range []string{"甲", "乙", "丙"} {
			require.NoError(t, o.DB.Write(t.Context(), func(tx *records.Tx) error { return tx.PutBatch(&b) }))
			assert.Contains(t, column(o.get(staff.Province, "/batches"), "batches", "name"), b.Name)
		}
	})
}
