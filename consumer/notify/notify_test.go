package notify_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/consumer/notify"
	"zhiyuan/internal/controls"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/gateway/gatewaytest"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

// town is a site with a gateway, two notifying nodes, and a clock that they go by.
type town struct {
	*sitetest.Site
	t       *testing.T
	gateway *gatewaytest.Gateway
	nodes   []func(context.Context) error
	ahead   time.Duration
	texts   []gatewaytest.Text
}

func newTown(t *testing.T, s *sitetest.Site, b *filing.Batch) *town {
	t.Helper()
	w := &town{Site: s, t: t, gateway: gatewaytest.Start(t)}
	s.Config.Gateway = w.gateway.Config
	s.PutBatch(b, sitetest.Rows())
	for range 2 {
		w.nodes = append(w.nodes, notify.Round(s.Site, func() time.Time { return time.Now().Add(w.ahead) }))
	}
	w.after(0)
	return w
}

// longBatch closes in three days, so its reminders are two days off.
func longBatch() *filing.Batch {
	b := sitetest.Batch()
	b.Closes = time.Now().Add(72 * time.Hour)
	return b
}

// after moves the clock, lets the nodes race, and lists what was sent as "kind phone's-last-digit".
func (w *town) after(d time.Duration) (sent []string) {
	w.t.Helper()
	require.NoError(w.t, w.Ledger.Sync(w.t.Context()))
	w.ahead += d
	var all sync.WaitGroup
	for _, node := range w.nodes {
		all.Go(func() {
			if err := node(w.t.Context()); err != nil {
				assert.EqualError(w.t, err, "the SMS gateway answered 502")
			}
		})
	}
	all.Wait()
	w.texts = w.gateway.Take()
	for _, text := range w.texts {
		sent = append(sent, fmt.Sprint(text.Kind, " ", text.Phone[10:]))
		assert.NotContains(w.t, text.Text, "$")
	}
	slices.Sort(sent)
	return sent
}

func (w *town) person(n int, change func(*filing.Profile)) sitetest.Person {
	p := sitetest.Profile(n)
	if change != nil {
		change(&p)
	}
	return w.Register(p)
}

func (w *town) save(p sitetest.Person, colleges ...int) {
	admintest.Act(w.t, w.Site, p, filing.Save, sitetest.Choices(colleges...))
}

func shadow(p *filing.Profile) { p.Shadow = true }

func TestChangesToAFormAreGatheredAndOutlastTheGateway(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		w := newTown(t, s, longBatch())
		p := w.person(1, nil)
		w.save(w.person(2, shadow), 1)
		w.save(p, 1)
		assert.Empty(t, w.after(0))
		w.save(p, 1, 2)
		w.save(p, 1, 2, 3)
		assert.Empty(t, w.after(9*time.Minute))
		require.Equal(t, []string{"form_saved 1"}, w.after(time.Minute))
		assert.Regexp(t, `^【高考志愿填报】测试1：你的本科批志愿于\d+月\d+日\d\d:\d\d保存为第3版，共3个志愿。`, w.texts[0].Text)
		assert.Empty(t, w.after(time.Hour))

		w.gateway.Down.Store(true)
		w.save(p)
		for _, d := range []time.Duration{0, 10 * time.Minute, 20 * time.Second, 10 * time.Second, 50 * time.Second} {
			assert.Empty(t, w.after(d))
		}
		assert.EqualValues(t, 2, w.gateway.Refused.Load(), "tried when due, 30 s later, and not yet a third time")
		w.gateway.Down.Store(false)
		assert.Equal(t, []string{"form_abandoned 1"}, w.after(10*time.Second))
		assert.Empty(t, w.after(time.Hour))
	})
}

func TestChangesToAnAccountAreToldAtOnce(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		p := s.Register(sitetest.Profile(1))
		withoutGateway := student.New(s.Site)
		w := newTown(t, s, longBatch())
		for _, p := range []sitetest.Person{p, w.person(2, shadow)} {
			_, err := withoutGateway.Activate(t.Context(), p.IDNumber, p.Code, p.Key, ledger.Origin{})
			require.NoError(t, err)
			p.Class = "2班"
			s.Correct(p, ledger.Correct)
			p.Phone = "19900000009"
			s.Correct(p, ledger.Correct)
			p.CodeIssue++
			s.Correct(p, ledger.Reissue)
		}
		assert.Equal(t, []string{"password_changed 1", "password_ended 9", "phone_added 9", "phone_removed 1"}, w.after(0))
	})
}

func TestACorrectedPlanReachesThoseWhoChoseTheRow(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		b := longBatch()
		w := newTown(t, s, b)
		w.save(w.person(1, nil), 1, 5)
		w.save(w.person(2, nil), 2)
		w.save(w.person(3, nil), 3)
		w.save(w.person(4, shadow), 1)
		w.after(0)
		w.after(time.Hour)

		rows := sitetest.Rows()
		rows[0].Fee, rows[2*8+7].Fee = "9000", "9000" // nobody chose the second
		rows = slices.Delete(rows, 8, 16)
		s.PutBatch(b, rows)
		assert.Equal(t, []string{"plan_corrected 1", "plan_corrected 2"}, w.after(0))
		assert.Contains(t, w.texts[0].Text, "涉及你的1个志愿")
		rows[8].Remarks = "海岛校区"
		s.PutBatch(b, rows)
		assert.Equal(t, []string{"plan_corrected 3"}, w.after(0), "the others have been told")
	})
}

func TestRemindersGoToThoseWhoCanAndMustStillAct(t *testing.T) {
	s, b := sitetest.Embedded(t), longBatch()
	b.Counts, b.Lines = filing.ConfirmedCounts, map[filing.Track]float64{filing.AnyTrack: 500}
	w := newTown(t, s, b)
	w.person(1, nil)
	w.save(w.person(2, nil), 1)
	confirmed := w.person(3, nil)
	w.save(confirmed, 1)
	admintest.Act(t, s, confirmed, filing.Confirm, nil)
	w.save(w.person(4, nil))
	w.person(5, shadow)
	w.person(6, func(p *filing.Profile) { p.Suspended = true })
	w.person(7, func(p *filing.Profile) { p.Score = new(499.0) })
	w.after(0)
	assert.Equal(t, []string{"form_abandoned 4", "form_confirmed 3", "form_unconfirmed 2"}, w.after(time.Hour))
	assert.Empty(t, w.after(46*time.Hour))

	switchTo := func(on bool) {
		require.NoError(t, s.DB.SwitchFeature(t.Context(), string(controls.Notices), on))
		require.NoError(t, s.Controls.Refresh(t.Context()))
	}
	switchTo(false)
	assert.Empty(t, w.after(2*time.Hour))
	switchTo(true)
	assert.Equal(t, []string{"not_confirmed 2", "not_filed 1"}, w.after(0))
	assert.Empty(t, w.after(time.Hour))
}

func TestWithoutAGatewayNothingRuns(t *testing.T) {
	s := sitetest.Embedded(t)
	notify.Run(t.Context(), s.Site) // it returns at once
	cursor, err := s.DB.Setting(t.Context(), "notices")
	require.NoError(t, err)
	assert.Empty(t, cursor)
}
