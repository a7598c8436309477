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

func TestANewBatchsOutstandingAreListedBeforeTheyAreCounted(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	b := sitetest.Batch()
	b.Code = "new"
	o.PutBatch(b, sitetest.Rows())
	const list = "/batches/new/candidates?state=outstanding"
	page := o.get(staff.School, list)
	assert.Equal(t, []any{"not_activated", "not_activated"}, column(page, "rows", "state"))
	assert.Equal(t, true, page["counting"])
	o.post(staff.School, "/batches/new/downloads?state=not_activated", nil).Refused(http.StatusConflict, "counting")

	o.catchUp()
	counted := o.get(staff.School, list)
	assert.Equal(t, page["rows"], counted["rows"])
	assert.NotContains(t, counted, "counting")
}

func TestTheProvinceImportsSealsAndExports(t *testing.T) {
	eachOffice(t, func(t *testing.T, o *office) {
		late := sitetest.Profile(50)
		roster := "考生号,姓名,证件号码\n" + late.ExamNumber + ",新生," + late.IDNumber
		assert.Equal(t, []string{"errors.xlsx"}, o.run("/imports/candidates", roster+"0", "refused").Files)
		assert.Equal(t, 1, o.run("/imports/candidates?preview=true", roster, "done").Report.Added)
		imported := o.run("/imports/candidates", roster, "done")
		assert.Equal(t, 1, imported.Report.Added)
		assert.Equal(t, []string{"codes.xlsx"}, imported.Files)

		past := sitetest.Batch()
		past.Code, past.Closes = "past", time.Now().Add(-time.Minute)
		o.PutBatch(past, sitetest.Rows())
		o.run("/batches/benke/seal", nil, "failed")
		o.run("/batches/past/exports", object{"format": "csv"}, "failed")
		assert.Equal(t, []string{"past-1.zip"}, o.run("/batches/past/seal", nil, "done").Files)
		exported := o.run("/batches/past/exports", object{"format": "csv"}, "done")
		assert.Contains(t, o.as[staff.Province].Do(http.MethodGet, root+"/jobs/"+exported.ID+"/files/past.csv", nil).Body.String(), "考生号")
		o.run("/batches/past/reopening", why, "done")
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
