package console_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/staff"
	"zhiyuan/api/apitest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sheet"
	"zhiyuan/internal/sitetest"
)

// A route's roles are written by their first letters: class, school, district, province, auditor. "*" needs no session.
type route struct {
	route, roles string
	body         any
}

var why = object{"reason": "核对"}

func with(more object) object {
	more["reason"] = "核对"
	return more
}

// routes is written apart from the code, and every route must have a row in it.
var routes = []route{
	{"GET /site", "*", nil},
	{"POST /enrolment", "*", nil},
	{"POST /session", "*", nil},
	{"GET /me", "csdpa", nil},
	{"GET /batches", "csdpa", nil},
	{"GET /places", "csdp", nil},
	{"GET /batches/:batch/progress", "csdp", nil},
	{"GET /batches/:batch/candidates", "csdp", nil},
	{"POST /batches/:batch/downloads", "csdp", nil},
	{"POST /candidates", "dp", with(object{"exam_number": "27990000000000", "fields": object{"姓名": "重号"}})},
	{"GET /candidates/:number", "csdp", nil},
	{"POST /candidates/:number/reveal", "csdp", why},
	{"POST /candidates/:number/corrections", "csdp", why},
	{"POST /candidates/:number/suspension", "dp", with(object{"suspended": false})},
	{"POST /candidates/:number/reset", "dp", with(object{})},
	{"GET /candidates/:number/timeline", "dpa", nil},
	{"GET /flags", "dpa", nil},
	{"GET /flags/candidates", "dpa", nil},
	{"GET /audit", "pa", nil},
	{"POST /audit/check", "pa", nil},
	{"GET /staff", "sdp", nil},
	{"POST /staff", "sdp", object{"name": "新老师", "role": "class"}},
	{"POST /staff/:login/reset", "sdp", why},
	{"POST /staff/:login/access", "sdp", with(object{"disabled": true})},
	{"GET /health", "p", nil},
	{"POST /imports/:kind", "p", "考生号,班级\n"},
	{"POST /batches/:batch/extensions", "p", with(object{"until": time.Now().Add(48 * time.Hour)})},
	{"POST /batches/:batch/extensions/withdrawal", "p", with(object{"turned_away": object{"from": time.Now(), "to": time.Now().Add(time.Hour)}})},
	{"POST /batches/:batch/seal", "p", nil},
	{"POST /batches/:batch/reopening", "p", why},
	{"POST /batches/:batch/exports", "p", object{"format": "csv"}},
	{"GET /controls", "p", nil},
	{"POST /switches", "p", with(object{"feature": "search", "on": true})},
	{"POST /blocks", "p", with(object{"network": "203.0.113.7"})},
	{"POST /blocks/lifting", "p", with(object{"network": "203.0.113.7"})},
	{"GET /jobs", "p", nil},
	{"GET /jobs/:id", "p", nil},
	{"GET /jobs/:id/files/:name", "p", nil},
	{"DELETE /session", "csdpa", nil},
}

func TestEveryRouteHasARowAndIsInTheContract(t *testing.T) {
	contract, err := apitest.ConsoleContract()
	require.NoError(t, err)
	var served, listed, described []string
	for _, r := range newOffice(t, sitetest.Embedded(t)).router.Routes() {
		if r.Path != "/readyz" {
			served = append(served, r.Method+" "+strings.TrimPrefix(r.Path, root))
		}
	}
	for _, r := range routes {
		listed = append(listed, r.route)
	}
	for path, item := range contract.Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+regexp.MustCompile(`{(\w+)}`).ReplaceAllString(strings.TrimPrefix(path, root), ":$1"))
		}
	}
	assert.ElementsMatch(t, served, listed)
	assert.ElementsMatch(t, served, described)
}

// request aims a route at a person: by exam number, by place, or at their class teacher.
func (o *office) request(r route, client apitest.Client, target int, role staff.Role, failed job) apitest.Answer {
	p := o.people[target]
	method, path, _ := strings.Cut(r.route, " ")
	path = strings.NewReplacer(":batch", "benke", ":number", p.ExamNumber, ":login", fmt.Sprint("teacher", target),
		":kind", "candidates", ":id", failed.ID, ":name", "errors.xlsx").Replace(path)
	if !strings.Contains(r.route, ":number") && !strings.Contains(r.route, "/staff") {
		path += "?" + url.Values{"place": search.PlaceOf(&p.Profile)}.Encode()
	}
	body := r.body
	if fields, ok := body.(object); ok {
		filled := maps.Clone(fields)
		if strings.Contains(r.route, ":number") && !strings.HasSuffix(r.route, "reveal") {
			filled["base_revision"] = o.revision(client, p)
		}
		if strings.HasSuffix(r.route, "corrections") {
			filled["fields"] = object{"班级": p.Class}
		} else if r.route == "POST /staff" {
			filled["login"], filled["scope"] = fmt.Sprint("new-", role, target), search.PlaceOf(&p.Profile)
		}
		body = filled
	} else if body != nil {
		client = client.With("Content-Type", "application/octet-stream")
	}
	return client.Do(method, root+path, body)
}

func TestEveryRouteAgainstEveryRoleAndScope(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	var forms []*ledger.Entry
	for i, p := range o.people {
		forms = append(forms, admintest.Act(t, o.Site, p, filing.Save, sitetest.Choices(57)))
		o.hire(staff.Account{Login: fmt.Sprint("teacher", i), Name: "班主任", Role: staff.Class, Scope: search.PlaceOf(&p.Profile)})
	}
	o.catchUp()
	failed := o.finish(o.post(staff.Province, "/imports/candidates", "考生号,班级\n"))

	for _, r := range routes {
		if r.roles == "*" {
			continue
		}
		o.request(r, o.nobody, 0, "", failed).Refused(http.StatusUnauthorized, "no_session")
		for _, role := range staff.Roles {
			// The nearest comes last, as signing out ends the session.
			for target := range slices.Backward(o.people) {
				inScope := target <= len(home)-depths[role]
				if r.route == "DELETE /session" && target > 0 {
					continue
				}
				answer, what := o.request(r, o.as[role], target, role, failed), fmt.Sprint(r.route, " as ", role, " at ", target)
				switch {
				case !strings.Contains(r.roles, string(role[0])):
					assert.Equal(t, http.StatusForbidden, answer.Code, what)
				case !inScope && strings.Contains(r.route, ":number"):
					assert.Equal(t, http.StatusNotFound, answer.Code, what)
				case !inScope && r.route != "GET /staff":
					assert.Equal(t, http.StatusForbidden, answer.Code, what)
				case r.route == "POST /candidates":
					assert.Equal(t, http.StatusUnprocessableEntity, answer.Code, what)
				case strings.Contains(answer.Body.String(), `"status":"running"`):
					o.finish(answer)
				default:
					assert.Equal(t, http.StatusOK, answer.Code, "%s: %s", what, answer.Body)
				}
				o.checkSecrets(answer, role, r, what)
			}
		}
	}
	for i, p := range o.people {
		view, err := o.Ledger.Read(t.Context(), p.ID, sitetest.Form)
		require.NoError(t, err)
		assert.Equal(t, forms[i].Head, view.Versions[0].Entry.Head, "no route writes a form")
	}
}

func (o *office) checkSecrets(answer apitest.Answer, role staff.Role, r route, what string) {
	absent := []string{`"0057"`, "虚构第57大学", `"college"`}
	if role != staff.District && role != staff.Province {
		absent = append(absent, "654.25", `"987654"`, "总分", "位次", "色弱")
	}
	for i, p := range o.people {
		revealed := strings.HasSuffix(r.route, "reveal")
		if !revealed || role == staff.Class || role == staff.School {
			absent = append(absent, p.IDNumber)
		}
		if !revealed {
			absent = append(absent, p.Phone)
		}
		if i > len(home)-depths[role] {
			absent = append(absent, p.Name, p.Phone, fmt.Sprint("teacher", i))
		}
	}
	for _, secret := range absent {
		assert.NotContains(o.t, answer.Body.String(), secret, what)
	}
}

func TestListsAndCountsStopAtTheScope(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	for role, want := range map[staff.Role]int{staff.Class: 1, staff.School: 2, staff.District: 3, staff.Province: 4} {
		for _, query := range []string{"", "?q=测试", "?q=2799", "?state=outstanding&sort=-name"} {
			page := o.get(role, "/batches/benke/candidates"+query)
			assert.Len(t, page["rows"], want, "%s %s", role, query)
			assert.EqualValues(t, want, page["total"])
		}
		assert.EqualValues(t, want, o.get(role, "/batches/benke/progress")["counts"].(object)["not_activated"])
		file := o.post(role, "/batches/benke/downloads?q=2799", nil)
		assert.Equal(t, want, countRows(t, file.Body.Bytes(), "考生号", "状态"))
	}
	for _, query := range []string{"sort=score", "sort=rank", "state=below_line", "limit=0", "after=%21", "after=_wox", "q=%FF", "place=东区&place=第一中学&place=%FF"} {
		o.as[staff.School].Do(http.MethodGet, root+"/batches/benke/candidates?"+query, nil).Refused(http.StatusBadRequest, "invalid_request")
	}

	// The lists have yet to hear of this move.
	moved := o.people[0]
	moved.School = "第二中学"
	o.Correct(moved, ledger.Correct)
	assert.Empty(t, o.get(staff.Class, "/batches/benke/candidates?limit=9")["rows"])
}

// revision is that of the candidate's page, if the client may see it.
func (o *office) revision(client apitest.Client, p sitetest.Person) uint32 {
	var page struct{ Revision uint32 }
	if answer := client.Do(http.MethodGet, root+"/candidates/"+p.ExamNumber, nil); answer.Code == http.StatusOK {
		answer.OK(&page)
	}
	return page.Revision
}

func countRows(t *testing.T, file []byte, first, second string) (n int) {
	book, err := sheet.OpenBytes(file, sheet.Upload)
	require.NoError(t, err)
	table, err := book.Table(sheet.Layout{{Name: first, Required: true}, {Name: second, Required: true}}, sheet.Options{})
	require.NoError(t, err)
	require.NoError(t, table.Rows(func(*sheet.Row) error {
		n++
		return nil
	}))
	return n
}
