package console_test

import (
	"encoding/json"
	"net/http"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/console"
	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/api/apitest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

const root = "/api/v1/console"

type object = map[string]any

var home = search.Place{"东区", "第一中学", "1班"}

// office is a site with its console, and a member of staff of each role over the class home.
type office struct {
	*sitetest.Site
	t      *testing.T
	router *api.Router
	nobody apitest.Client
	as     map[staff.Role]apitest.Client
	// people are ever further from home: in the class, the school, the district, the province.
	people []sitetest.Person
}

func serve(t *testing.T, s *sitetest.Site) *api.Router {
	router, err := api.NewRouter(s.Config, s.Log, s.Ledger.Ready)
	require.NoError(t, err)
	service, err := console.New(s.Site)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, service.Close()) })
	service.Mount(router.V1)
	return router
}

func newOffice(t *testing.T, s *sitetest.Site) *office {
	s.Config.Elasticsearch, s.Config.MySQLReplica, s.Config.Limits.PerCandidate = "", "", 0
	router := serve(t, s)
	o := &office{Site: s, t: t, router: router, nobody: apitest.Client{T: t, Handler: router}, as: map[staff.Role]apitest.Client{}}
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	var profiles []filing.Profile
	for i, place := range []search.Place{home, {"东区", "第一中学", "2班"}, {"东区", "第二中学", "1班"}, {"西区", "第一中学", "1班"}} {
		p := sitetest.Profile(i)
		p.District, p.School, p.Class, p.Score, p.Rank, p.Health = place[0], place[1], place[2], new(654.25), 987654, "色弱"
		profiles = append(profiles, p)
	}
	o.people = s.RegisterAll(profiles)
	for role, depth := range depths {
		o.as[role] = o.hire(staff.Account{Login: string(role), Name: "某老师", Role: role, Scope: home[:depth]})
	}
	o.catchUp()
	return o
}

var depths = map[staff.Role]int{staff.Class: 3, staff.School: 2, staff.District: 1, staff.Province: 0, staff.Auditor: 0}

func (o *office) hire(a staff.Account) apitest.Client {
	_, token, err := staff.Directory{Site: o.Site.Site}.Instate(o.t.Context(), "王工", a, keys.PasswordKey{1})
	require.NoError(o.t, err)
	return o.nobody.With("Authorization", "Bearer "+token)
}

func (o *office) catchUp() {
	require.NoError(o.t, o.Ledger.Sync(o.t.Context()))
	require.NoError(o.t, search.CatchUp(o.t.Context(), o.Site.Site))
}

func (o *office) get(role staff.Role, path string) (answer object) {
	o.t.Helper()
	o.as[role].Do(http.MethodGet, root+path, nil).OK(&answer)
	return answer
}

func (o *office) post(role staff.Role, path string, body any) apitest.Answer {
	o.t.Helper()
	client := o.as[role]
	if _, isFile := body.(string); isFile {
		client = client.With("Content-Type", "application/octet-stream")
	}
	return client.Do(http.MethodPost, root+path, body)
}

type job struct {
	ID, Status, Error string
	Files             []string
	Facts             object
	Report            struct{ Added, Changed int }
}

// finish waits for the job that an answer started.
func (o *office) finish(started apitest.Answer) (j job) {
	o.t.Helper()
	started.OK(&j)
	require.Eventually(o.t, func() bool {
		answer := o.as[staff.Province].Do(http.MethodGet, root+"/jobs/"+j.ID, nil)
		return json.Unmarshal(answer.Body.Bytes(), &j) == nil && j.Status != "running"
	}, time.Minute, 10*time.Millisecond)
	return j
}

// run has the province start a job, which must come to this status.
func (o *office) run(path string, body any, want string) job {
	o.t.Helper()
	j := o.finish(o.post(staff.Province, path, body))
	require.Equal(o.t, want, j.Status, j.Error)
	return j
}

func column(answer object, list, field string) (values []any) {
	for _, row := range answer[list].([]any) {
		values = append(values, row.(object)[field])
	}
	return values
}

func (o *office) activate(p sitetest.Person) {
	_, err := student.New(o.Site.Site).Activate(o.t.Context(), p.IDNumber, p.Code, keys.PasswordKey{1}, ledger.Origin{})
	require.NoError(o.t, err)
}
