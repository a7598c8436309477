package console_test

import (
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sitetest"
)

func TestEachAccountHasLimitsOfItsOwn(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	passed := func(role staff.Role, method, path string, body any) (n int) {
		for ; n < 200; n++ {
			if answer := o.as[role].Do(method, root+path, body); answer.Code != http.StatusOK {
				answer.Refused(http.StatusTooManyRequests, "busy")
				break
			}
		}
		return n
	}
	assert.InDelta(t, 100, passed(staff.Class, http.MethodPost, "/candidates/"+o.people[0].ExamNumber+"/reveal", why), 5)
	assert.InDelta(t, 30, passed(staff.Class, http.MethodPost, "/batches/benke/downloads", nil), 5)
	o.post(staff.School, "/batches/benke/downloads", nil).OK(nil)

	o.Config.Limits.PerCandidate = 1
	router := serve(t, o.Site)
	for _, role := range []staff.Role{staff.Class, staff.School} {
		client := o.as[role]
		client.Handler = router
		o.as[role] = client
		assert.InDelta(t, 3, passed(role, http.MethodGet, "/me", nil), 2)
	}
}

func TestANodeSoonHearsOfWhatChangedOnAnother(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	const class = "/batches/benke/candidates"
	assert.Equal(t, []any{"not_activated"}, column(o.get(staff.Class, class), "rows", "state"))
	admintest.Act(t, o.Site, o.people[0], filing.Save, sitetest.Choices(1))
	assert.Equal(t, []any{"saved"}, column(o.get(staff.Class, class), "rows", "state"), "a form is never read from memory")

	o.get(staff.School, "/me")
	require.NoError(t, staff.Directory{Site: o.Site.Site}.SetDisabled(t.Context(), staff.Actor{}, "school", "调离", true))
	o.post(staff.School, "/batches/benke/downloads", nil).Refused(http.StatusUnauthorized, "no_session")
	o.people[0].Class = "2班"
	o.Correct(o.people[0], ledger.Correct)
	require.Eventually(t, func() bool {
		return o.as[staff.School].Do(http.MethodGet, root+"/me", nil).Code == http.StatusUnauthorized && column(o.get(staff.Class, class), "rows", "name") == nil
	}, 10*time.Second, 50*time.Millisecond)
}

func TestAShadowIsInNoListOrCount(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	p := sitetest.Profile(9)
	p.District, p.School, p.Class, p.Shadow = home[0], home[1], home[2], true
	admintest.Act(t, o.Site, o.Register(p), filing.Save, sitetest.Choices(1))
	assert.NotContains(t, o.everythingSeen(staff.Province), p.ExamNumber)
	for depth := range search.ClassDepth + 1 {
		n, err := search.Population(t.Context(), o.DB, home[:depth])
		require.NoError(t, err)
		assert.EqualValues(t, 4-depth, n)
	}
	for _, role := range []staff.Role{staff.Province, staff.District, staff.Class} {
		assert.Empty(t, o.get(role, "/batches/benke/progress")["saves"])
		o.as[role].Do(http.MethodGet, root+"/candidates/"+p.ExamNumber, nil).Refused(http.StatusNotFound, "unknown_candidate")
	}
}

func TestASchoolCorrectsPostalDetails(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	p := o.people[0]
	path := "/candidates/" + p.ExamNumber
	fix := with(object{"base_revision": o.revision(o.as[staff.Class], p), "fields": object{"收件人": "家长", "邮寄地址": "虚构路1号", "邮政编码": "０１００２０"}})
	o.post(staff.Class, path+"/corrections", fix).OK(nil)
	o.post(staff.School, path+"/corrections", fix).Refused(http.StatusConflict, "stale_revision")
	assert.Subset(t, o.get(staff.School, path)["fields"], object{"收件人": "家长", "邮寄地址": "****", "邮政编码": "010020"})
	assert.Contains(t, o.post(staff.School, path+"/reveal", why).Body.String(), "虚构路1号")
}
