package offers

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
)

var physicist = &filing.Profile{Subjects: filing.Physics | filing.Geography}

func rows() []filing.Row {
	row := func(college, name, group, major, majorName string) filing.Row {
		return filing.Row{College: college, CollegeName: name, Group: group, Major: major, MajorName: majorName, Seats: 5, Place: "东市", FeeYuan: 5000}
	}
	r := []filing.Row{
		row("0001", "云汀大学锦书学院", "201", "01", "会计学"),
		row("0002", "云汀大学", "201", "01", "计算机科学与技术"),
		row("0002", "云汀大学", "201", "02", "临床医学"),
		row("0002", "云汀大学", "202", "0G", "音乐学"),
		row("A003", "重山师范大学", "201", "01", "物理学"),
		row("A003", "重山师范大学", "201", "01", "历史学"),
	}
	r[0].FeeYuan, r[0].Remarks, r[0].Level = 60000, "中外合作办学", "民办"
	r[1].Past = []filing.PastYear{{Year: 2026, Rank: 1200}}
	r[2].Requirement = filing.Requirement{filing.Chemistry}
	r[4].Track, r[4].Place = filing.PhysicsTrack, "西市"
	r[5].Track, r[5].Place = filing.HistoryTrack, "西市"
	return r
}

func planOf(shape filing.Shape, rows []filing.Row) *filing.Plan {
	return filing.NewPlan(&filing.Batch{Shape: shape}, 1, rows)
}

func majorsIn(offers []Offer) string {
	var all []string
	for _, o := range offers {
		var names []string
		for _, m := range o.Majors {
			names = append(names, m.Name)
		}
		all = append(all, strings.Join(names, "+"))
	}
	return strings.Join(all, " ")
}

func TestSearch(t *testing.T) {
	index := NewIndex(planOf(filing.Majors, rows()))
	const ownThenNamesake = "计算机科学与技术 临床医学 音乐学 会计学"
	for q, want := range map[Query]string{
		{}:                             "会计学 计算机科学与技术 临床医学 音乐学 物理学",
		{Text: "云汀大学"}:                 ownThenNamesake,
		{Text: "YTDX"}:                 ownThenNamesake,
		{Text: "yun'ting'da'xu"}:       ownThenNamesake,
		{Text: "云汀dx"}:                 ownThenNamesake,
		{Text: "云汀大学计算机"}:              "计算机科学与技术",
		{Text: "yt jsj"}:               "计算机科学与技术",
		{Text: "重师大"}:                  "物理学",
		{Text: "cssf"}:                 "物理学",
		{Text: "kjx"}:                  "会计学",
		{Text: "yinyue"}:               "音乐学",
		{Text: "ａ００３"}:                 "物理学",
		{Text: "0002　0g"}:              "音乐学",
		{Text: "中外合作"}:                 "会计学",
		{Text: "历史"}:                   "",
		{Text: "%.*[\xff"}:             "",
		{Place: "西市"}:                  "物理学",
		{Level: "民办"}:                  "会计学",
		{Text: "云汀", MaxFee: 5000}:     "计算机科学与技术 临床医学 音乐学",
		{Text: "0002", OpenOnly: true}: "计算机科学与技术 音乐学",
		{Offset: 4}:                    "物理学",
		{Offset: 400}:                  "",
	} {
		assert.Equal(t, want, majorsIn(index.Search(q, physicist).Offers), "%+v", q)
	}
	assert.Equal(t, 1, index.Search(Query{OpenOnly: true}, physicist).Hidden)
	assert.Equal(t, &Bar{filing.SubjectsUnmet, "化学"}, index.Search(Query{Text: "临床"}, physicist).Offers[0].Closed)
	assert.Equal(t, Facets{Places: []string{"东市", "西市"}, Levels: []string{"民办"}}, index.Facets())
}

func TestOffersFollowTheShape(t *testing.T) {
	for shape, want := range map[filing.Shape]string{
		filing.Majors:   "计算机科学与技术 临床医学 音乐学",
		filing.Groups:   "计算机科学与技术+临床医学 音乐学",
		filing.Colleges: "计算机科学与技术+临床医学+音乐学",
	} {
		assert.Equal(t, want, majorsIn(NewIndex(planOf(shape, rows())).College("0002", physicist)), shape)
	}

	index := NewIndex(planOf(filing.Groups, rows()))
	found := index.Search(Query{Text: "临床"}, physicist).Offers
	require.Equal(t, "临床医学", majorsIn(found))
	assert.Equal(t, 2, found[0].MajorCount)
	assert.Nil(t, found[0].Closed, "the group's other major is open")
	assert.Equal(t, "历史学", majorsIn(index.College("a003", &filing.Profile{Track: filing.HistoryTrack})))
}

func TestRanksOnlyWhereTheBatchShowsThem(t *testing.T) {
	plan, choices := planOf(filing.Majors, rows()), []filing.Choice{{College: "0002", Majors: []string{"01"}}, {College: "0002", Majors: []string{"99"}}}
	described := Describe(plan, physicist, choices)
	require.Len(t, described, 1)
	assert.Empty(t, described[0].Majors[0].Past)
	plan.Batch.ShowRanks = true
	assert.Len(t, Describe(plan, physicist, choices)[0].Majors[0].Past, 1)
}

func TestChanges(t *testing.T) {
	corrected := rows()
	corrected[0].Fee = "80000"
	corrected[1].Place, corrected[2].Place, corrected[2].Remarks = "海外", "海外", "海外校区"
	corrected[5].Fee = "another track's"
	corrected = slices.Delete(corrected, 3, 4)
	assert.Equal(t, []Change{{2, 0, "place", "东市", "海外"}, {2, 1, "remarks", "", "海外校区"}, {4, 0, "fee", "", "80000"}},
		Changes(planOf(filing.Groups, rows()), planOf(filing.Groups, corrected), filing.PhysicsTrack, []filing.Choice{
			{College: "A003", Group: "201", Majors: []string{"01"}},
			{College: "0002", Group: "201", Majors: []string{"02", "01"}},
			{College: "0002", Group: "202", Majors: []string{"0G"}},
			{College: "0001", Group: "201"},
		}))
}

func TestNoMatchingRowIsSkipped(t *testing.T) {
	plan := invent.Province(1).Plan(invent.Batch(invent.GroupsBatch, time.Now()), 30)
	index, last := NewIndex(plan), plan.Rows[len(plan.Rows)-1]
	for _, text := range []string{"", "j", "jsj", "理工 计算机", last.College, last.Group, last.Major, last.MajorName, last.Place} {
		terms := index.terms(text)
		read, matching := slices.Collect(index.rowsFor(terms)), 0
		for i := range index.rows {
			if index.rows[i].rank(terms) > 0 {
				matching++
				require.Contains(t, read, i, text)
			}
		}
		assert.True(t, slices.IsSorted(read) && (len(read) == 0 || read[len(read)-1] < len(plan.Rows)), text)
		if text == last.College {
			assert.Len(t, read, matching, "only the college's rows are read")
		}
	}
}

func BenchmarkSearch(b *testing.B) {
	plan := invent.Province(1).Plan(invent.Batch(invent.MajorsBatch, time.Now()), 740)
	index := NewIndex(plan)
	b.Logf("%d rows", len(plan.Rows))
	for _, text := range []string{"", "j", "jsj", "理工 计算机", "70123"} {
		b.Run("q="+text, func(b *testing.B) {
			for b.Loop() {
				index.Search(Query{Text: text, OpenOnly: true}, physicist)
			}
		})
	}
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			NewIndex(plan)
		}
	})
}
