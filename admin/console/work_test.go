package console_test

import (
	"context"
	"net/http"
	"net/netip"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

func eachOffice(t *testing.T, test func(*testing.T, *office)) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) { test(t, newOffice(t, s)) })
}

func TestCorrections(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		path := "/candidates/" + o.people[0].ExamNumber
		fix := func(base int, fields object) object { return with(object{"base_revision": base, "fields": fields}) }
		refused := func(role staff.Role, body object, status int) {
			t.Helper()
			assert.Equal(t, status, o.post(role, path+"/corrections", body).Code, body)
		}
		refused(staff.School, fix(int(o.revision(o.as[staff.School], o.people[0])), object{"姓名": "改名"}), http.StatusForbidden)
		refused(staff.District, fix(1, object{"总分": "700"}), http.StatusForbidden)
		refused(staff.District, fix(1, object{"区县": "西区"}), http.StatusForbidden)
		refused(staff.District, fix(1, object{"手机号": "12"}), http.StatusUnprocessableEntity)
		refused(staff.District, fix(1, object{"证件号码": o.people[1].IDNumber}), http.StatusUnprocessableEntity)
		refused(staff.District, object{"base_revision": 1, "reason": " ", "fields": object{"姓名": "改名"}}, http.StatusBadRequest)

		var (
			racing   sync.WaitGroup
			statuses [2]int
		)
		for i, name := range []string{"甲,\"一\"", "乙"} {
			racing.Go(func() { statuses[i] = o.post(staff.District, path+"/corrections", fix(1, object{"姓名": name})).Code })
		}
		racing.Wait()
		assert.ElementsMatch(t, []int{http.StatusOK, http.StatusConflict}, statuses[:])

		var changed struct{ Code string }
		id := sitetest.Profile(77).IDNumber
		o.post(staff.District, path+"/corrections", fix(2, object{"证件号码": id, "手机号": ""})).OK(&changed)
		_, err := student.New(o.Site.Site).Activate(t.Context(), id, changed.Code, keys.PasswordKey{1}, ledger.Origin{})
		require.NoError(t, err)
		assert.Empty(t, o.get(staff.District, path)["fields"].(object)["手机号"])

		late := sitetest.Profile(78)
		add := func(district string) object {
			return with(object{"exam_number": late.ExamNumber, "fields": object{"姓名": "迟到", "证件号码": late.IDNumber, "区县": district, "班级": ""}})
		}
		o.post(staff.District, "/candidates", add("西区")).Refused(http.StatusForbidden, "forbidden")
		o.post(staff.District, "/candidates", add("东区")).OK(&changed)
		_, err = student.New(o.Site.Site).Activate(t.Context(), late.IDNumber, changed.Code, keys.PasswordKey{1}, ledger.Origin{})
		require.NoError(t, err)
		o.catchUp()
		assert.Equal(t, []any{"迟到"}, column(o.get(staff.District, "/batches/benke/candidates?place=东区&place=&state=not_saved"), "rows", "name"))
	})
}

func TestAResetEndsTheSessionAndIsFlaggedWithCrowdedDevices(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		candidates, ctx := student.New(o.Site.Site), t.Context()
		from := ledger.Origin{Address: netip.MustParseAddr("192.0.2.7"), Agent: "Windows Edge"}
		file := func(p sitetest.Person, base uint32) api.Caller {
			token, err := candidates.Activate(ctx, p.IDNumber, p.Code, keys.PasswordKey{byte(1 + base)}, from)
			require.NoError(t, err)
			caller := api.Caller{Token: token, Origin: from}
			_, err = candidates.Revise(ctx, caller, "benke", base, filing.Save, sitetest.Choices(1+int(base)))
			require.NoError(t, err)
			return caller
		}
		p := o.people[0]
		first, path := file(p, 0), "/candidates/"+p.ExamNumber
		var issued struct{ Code string }
		o.post(staff.District, path+"/reset", with(object{"base_revision": 1})).OK(&issued)
		_, err := candidates.Revise(ctx, first, "benke", 1, filing.Save, sitetest.Choices(9))
		require.ErrorIs(t, err, ledger.ErrSessionEnded)
		p.Code = issued.Code
		second := file(p, 1)
		o.post(staff.District, path+"/suspension", with(object{"base_revision": 2, "suspended": true})).OK(nil)
		_, err = candidates.Revise(ctx, second, "benke", 2, filing.Save, sitetest.Choices(9))
		require.ErrorIs(t, err, filing.ErrSuspended)
		for i := range 4 {
			file(o.Register(sitetest.Profile(10+i)), 0)
		}

		o.catchUp()
		_, err = search.FlagDevices(ctx, o.DB, 0)
		require.NoError(t, err)
		assert.Equal(t, []any{p.Name}, column(o.get(staff.Auditor, "/flags/candidates"), "rows", "name"))
		assert.Equal(t, []any{5.0}, column(o.get(staff.District, "/flags"), "devices", "accounts"))
		assert.Len(t, o.get(staff.District, "/flags/candidates?device=192.0.2.7+Windows+Edge")["rows"], 5)

		require.NoError(t, o.Events.Flush(ctx))
		assert.Subset(t, column(o.get(staff.Auditor, path+"/timeline"), "moments", "kind"),
			[]any{"register", "activate", "save", "reset password", "reissue", "suspend candidate", "save_refused"})
	})
}

// shardAway fails one candidate's reads, as the ledger does for those of a shard that is away.
type shardAway struct {
	ledger.Ledger
	lost ledger.Candidate
}

func (l shardAway) ReadMany(ctx context.Context, cs []ledger.Candidate, docs ...ledger.Document) ([]ledger.View, []error) {
	views, errs := l.Ledger.ReadMany(ctx, cs, docs...)
	for i, c := range cs {
		if c == l.lost {
			views[i], errs[i] = ledger.View{}, ledger.ErrUnavailable
		}
	}
	return views, errs
}

func TestStatesAreLiveOrUnknown(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	admintest.Act(t, o.Site, o.people[1], filing.Save, sitetest.Choices(1))
	o.Ledger = shardAway{o.Ledger, o.people[0].ID}
	assert.Equal(t, []any{"unknown", "saved", "not_activated"}, column(o.get(staff.District, "/batches/benke/candidates?state=outstanding"), "rows", "state"))
}

func TestTheProvinceImportsExtendsSealsAndExports(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		run := func(path string, body any, want string) job {
			t.Helper()
			j := o.finish(o.post(staff.Province, path, body))
			require.Equal(t, want, j.Status, j.Error)
			return j
		}
		late := sitetest.Profile(50)
		roster := "考生号,姓名,证件号码\n" + late.ExamNumber + ",新生," + late.IDNumber
		assert.Equal(t, []string{"errors.xlsx"}, run("/imports/candidates", roster+"0", "refused").Files)
		assert.Equal(t, 1, run("/imports/candidates?preview=true", roster, "done").Report.Added)
		imported := run("/imports/candidates", roster, "done")
		assert.Equal(t, 1, imported.Report.Added)
		assert.Equal(t, []string{"codes.xlsx"}, imported.Files)

		now := time.Now().Truncate(time.Second)
		for i, reason := range []string{"unavailable", "against_rules"} {
			o.Events.Record(records.Event{Candidate: o.people[i].ID, Kind: records.SaveRefused, Batch: "benke", Reason: reason, Last: now})
		}
		deadline := func(i int) time.Duration {
			text := column(o.get(staff.Province, "/candidates/"+o.people[i].ExamNumber), "forms", "closes")[0].(string)
			at, err := time.Parse(time.RFC3339, text)
			require.NoError(t, err)
			return at.Sub(now).Round(time.Hour)
		}
		const extensions = "/batches/benke/extensions"
		away := object{"from": now.Add(-time.Minute), "to": now.Add(time.Minute)}
		assert.EqualValues(t, 1, run(extensions, with(object{"until": now.Add(9 * time.Hour), "turned_away": away, "preview": true}), "done").Facts["candidates"])
		o.post(staff.Province, extensions, with(object{"until": now.AddDate(0, 1, 0), "turned_away": away})).Refused(http.StatusBadRequest, "invalid_request")
		run(extensions, with(object{"until": now.Add(4 * time.Hour), "turned_away": away}), "done")
		run(extensions, with(object{"until": now.Add(3 * time.Hour), "district": "西区"}), "done")
		run(extensions, with(object{"until": now.Add(3 * time.Hour), "district": "西"}), "failed")
		assert.Equal(t, time.Hour, deadline(1))
		run(extensions, with(object{"until": now.Add(2 * time.Hour)}), "done")
		assert.Equal(t, []time.Duration{4 * time.Hour, 2 * time.Hour, 3 * time.Hour}, []time.Duration{deadline(0), deadline(1), deadline(3)})

		past := sitetest.Batch()
		past.Code, past.Closes = "past", now.Add(-time.Minute)
		o.PutBatch(past, sitetest.Rows())
		run("/batches/benke/seal", nil, "failed")
		run("/batches/past/exports", object{"format": "csv"}, "failed")
		assert.Equal(t, []string{"past-1.zip"}, run("/batches/past/seal", nil, "done").Files)
		exported := run("/batches/past/exports", object{"format": "csv"}, "done")
		assert.Contains(t, o.as[staff.Province].Do(http.MethodGet, root+"/jobs/"+exported.ID+"/files/past.csv", nil).Body.String(), "考生号")
		run("/batches/past/reopening", why, "done")
		assert.EqualValues(t, 0, o.get(staff.Province, "/health")["drift"])
	})
}

func TestTheAuditTrailIsSearchableAndShowsTampering(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		p := o.people[0]
		o.post(staff.Class, "/candidates/"+p.ExamNumber+"/reveal", object{"reason": "催报"}).OK(nil)
		for _, query := range []string{"q=" + p.ExamNumber, "q=催报", "action=reveal&operator=class"} {
			assert.Equal(t, []any{p.ExamNumber}, column(o.get(staff.Auditor, "/audit?"+query), "records", "exam_number"))
		}
		var check struct{ Intact bool }
		o.post(staff.Auditor, "/audit/check", nil).OK(&check)
		assert.True(t, check.Intact)

		admintest.Tamper(t, o.Site, "UPDATE audit SET operator = 'someone' WHERE action = 'reveal'")
		assert.Equal(t, []any{false}, column(o.get(staff.Auditor, "/audit?action=reveal"), "records", "intact"))
		o.post(staff.Auditor, "/audit/check", nil).OK(&check)
		assert.False(t, check.Intact)
	})
}

func TestTheAllowListAndTheCookie(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	browser := o.nobody.With("Cookie", "zhiyuan_staff="+o.as[staff.Class].Header.Get("Authorization")[len("Bearer "):])
	browser.Do(http.MethodGet, root+"/me", nil).OK(nil)
	browser.Do(http.MethodDelete, root+"/session", nil).Refused(http.StatusBadRequest, "invalid_request")
	browser.With("X-Staff", "school").Do(http.MethodGet, root+"/me", nil).Refused(http.StatusUnauthorized, "no_session")

	o.Config.Console.Allow = []netip.Prefix{netip.MustParsePrefix("198.51.100.0/24")}
	browser.With("X-Forwarded-For", "198.51.100.1").Do(http.MethodGet, root+"/me", nil).Refused(http.StatusForbidden, "address_refused")
	o.Config.Console.Allow = append(o.Config.Console.Allow, netip.MustParsePrefix("192.0.2.0/24"))
	browser.With("X-Staff", "class").Do(http.MethodDelete, root+"/session", nil).OK(nil)
	browser.Do(http.MethodGet, root+"/me", nil).Refused(http.StatusUnauthorized, "no_session")
}
