package console_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sheet"
	"zhiyuan/internal/sitetest"
)

// everythingSeen is all that a role can get out of the console about the school's two candidates, but for the times of day.
func (o *office) everythingSeen(role staff.Role) string {
	o.catchUp()
	var seen strings.Builder
	look := func(path string) { fmt.Fprintln(&seen, path, o.get(role, path)) }
	filters := []string{"state=outstanding", "q=600", "q=虚构", "sort=name", "sort=-place", "limit=1"}
	for _, state := range search.States {
		filters = append(filters, "state="+string(state))
	}
	for _, filter := range filters {
		look("/batches/benke/candidates?" + filter)
		book, err := sheet.OpenBytes(o.post(role, "/batches/benke/downloads?"+filter, nil).Body.Bytes(), sheet.Upload)
		require.NoError(o.t, err)
		table, err := book.Table(sheet.Layout{{Name: "考生号", Required: true}, {Name: "状态", Required: true}}, sheet.Options{})
		require.NoError(o.t, err)
		require.NoError(o.t, table.Rows(func(r *sheet.Row) error {
			_, err := fmt.Fprintln(&seen, r.Text("考生号"), r.Text("状态"))
			return err
		}))
	}
	p := o.people[0]
	for _, path := range []string{"/batches", "/batches/benke/progress", "/candidates/" + p.ExamNumber} {
		look(path)
	}
	for _, fields := range []object{{"总分": "600"}, {"邮政编码": "1"}, {"邮政编码": "310000"}} {
		fix := with(object{"base_revision": o.revision(o.as[role], p), "fields": fields})
		fmt.Fprintln(&seen, o.as[role].Do(http.MethodPost, root+"/candidates/"+p.ExamNumber+"/corrections", fix).Body)
	}
	return regexp.MustCompile(`\d{4}-\d\d-\d\dT[^ \]]+`).ReplaceAllString(seen.String(), "TIME")
}

// Each case makes two worlds that differ only in a secret of the first candidate. The district must be
// able to tell them apart, which shows that they differ, and the school and the class teacher must not.
func TestASchoolSeesTheSameWhateverTheScoresAndChoices(t *testing.T) {
	rule := func(o *office, change func(*filing.Batch), rows []filing.Row) {
		b := sitetest.Batch()
		change(b)
		o.PutBatch(b, rows)
	}
	line := func(b *filing.Batch) { b.Lines = map[filing.Track]float64{filing.AnyTrack: 500} }
	lower := func(o *office) {
		o.people[0].Score, o.people[0].Rank = new(499.0), 5
		o.Correct(o.people[0], ledger.Correct)
	}
	save := func(o *office, choices ...int) {
		admintest.Act(o.t, o.Site, o.people[0], filing.Save, sitetest.Choices(choices...))
	}
	for name, build := range map[string]func(o *office, secret bool){
		"below the line": func(o *office, secret bool) {
			if rule(o, line, sitetest.Rows()); secret {
				lower(o)
			}
		},
		"below the line, and gave up": func(o *office, secret bool) {
			if rule(o, line, sitetest.Rows()); secret {
				lower(o)
				save(o)
			} else {
				save(o, 1)
			}
		},
		"below the line, where the others have yet to confirm": func(o *office, secret bool) {
			rule(o, func(b *filing.Batch) { line(b); b.Counts = filing.ConfirmedCounts }, sitetest.Rows())
			if o.activate(o.people[0]); secret {
				lower(o)
			} else {
				save(o, 1)
			}
		},
		"put below the line after saving": func(o *office, secret bool) {
			rule(o, line, sitetest.Rows())
			if save(o, 1); secret {
				lower(o)
			}
		},
		"listed for a later round": func(o *office, secret bool) {
			if rule(o, func(b *filing.Batch) { b.LaterRound = true }, sitetest.Rows()); secret {
				o.people[0].Rounds = []string{"benke"}
				o.Correct(o.people[0], ledger.Correct)
			}
		},
		"chose a college that was withdrawn": func(o *office, secret bool) {
			save(o, map[bool]int{true: 1, false: 2}[secret])
			rule(o, func(*filing.Batch) {}, slices.DeleteFunc(sitetest.Rows(), func(r filing.Row) bool { return r.College == "0001" }))
		},
	} {
		t.Run(name, func(t *testing.T) {
			one, other := newOffice(t, sitetest.Embedded(t)), newOffice(t, sitetest.Embedded(t))
			build(one, false)
			build(other, true)
			for _, role := range []staff.Role{staff.Class, staff.School} {
				assert.Equal(t, one.everythingSeen(role), other.everythingSeen(role), role)
			}
			states := func(o *office) []any {
				return column(o.get(staff.District, "/batches/benke/candidates"), "rows", "state")
			}
			assert.NotEqual(t, states(one), states(other))
		})
	}
}

func TestASchoolCanStillChaseInABatchWithALine(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	b := sitetest.Batch()
	b.Lines = map[filing.Track]float64{filing.AnyTrack: 500}
	o.PutBatch(b, sitetest.Rows())
	admintest.Act(t, o.Site, o.people[0], filing.Save, sitetest.Choices(1))
	o.activate(o.people[1])
	o.catchUp()
	assert.Equal(t, []any{o.people[1].Name}, column(o.get(staff.School, "/batches/benke/candidates?state=outstanding"), "rows", "name"))
	assert.Equal(t, object{"finished": 1.0, "unfinished": 1.0, "unknown": 0.0}, o.get(staff.School, "/batches/benke/progress")["counts"])
}

func TestATypedValueStaysInItsField(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	own, stranger := o.people[0], o.people[3]
	for _, separator := range []string{";", "|", "\t", "，", ","} {
		table := fmt.Sprintf("虚构路\n考生号,证件号码,其他\n%s,%s,无", stranger.ExamNumber, sitetest.Profile(77).IDNumber)
		fields := object{"邮寄地址": strings.ReplaceAll(table, ",", separator)}
		var answer object
		o.post(staff.Class, "/candidates/"+own.ExamNumber+"/corrections",
			with(object{"base_revision": o.revision(o.as[staff.Class], own), "fields": fields})).OK(&answer)
		require.Empty(t, answer, separator)
		require.EqualValues(t, 1, o.revision(o.as[staff.Province], stranger), separator)
		assert.Contains(t, o.post(staff.Class, "/candidates/"+own.ExamNumber+"/reveal", why).Body.String(), "虚构路 考生号")
	}
}

func TestATakenIDNumberDoesNotNameItsHolder(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	fix := with(object{"base_revision": 1, "fields": object{"证件号码": o.people[3].IDNumber}})
	answer := o.post(staff.District, "/candidates/"+o.people[0].ExamNumber+"/corrections", fix)
	assert.Equal(t, http.StatusUnprocessableEntity, answer.Code)
	assert.NotContains(t, answer.Body.String(), o.people[3].ExamNumber)
}
