package search_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sitetest"
)

// town is a site with one candidate for each thing that a search can get wrong.
type town struct {
	*sitetest.Site
	people map[string]sitetest.Person
}

func newTown(t *testing.T, s *sitetest.Site) town {
	b := sitetest.Batch()
	b.Lines = map[filing.Track]float64{filing.AnyTrack: 400}
	s.PutBatch(b, sitetest.Rows())
	var profiles []filing.Profile
	for i, line := range []string{
		"张三丰 东区 一中 1班", "曾小贤 东区 一中 1班", "吕𠮷 东区 一中 10班", "阿依古丽·买买提 东区 一中分校 1班",
		"张三 西区 一中 1班", "Ann_Lee 西区 二中 2班", "低分 西区 二中 2班", "影子 东区 一中 1班", "除名 东区 一中 1班",
	} {
		p, f := sitetest.Profile(100+11*i), strings.Fields(line)
		p.Name, p.District, p.School, p.Class, p.Shadow, p.Health = f[0], f[1], f[2], f[3], f[0] == "影子", "色弱"
		if p.Name == "低分" {
			p.Score = new(399.0)
		}
		profiles = append(profiles, p)
	}
	w := town{s, map[string]sitetest.Person{}}
	for _, p := range s.RegisterAll(profiles) {
		w.people[p.Name] = p
	}
	admintest.Act(t, s, w.people["张三丰"], filing.Save, sitetest.Choices(1))
	admintest.Act(t, s, w.people["曾小贤"], filing.Save, sitetest.Choices(2))
	admintest.Act(t, s, w.people["曾小贤"], filing.Confirm, nil)
	admintest.Act(t, s, w.people["张三"], filing.Save, nil)
	admintest.Act(t, s, w.people["影子"], filing.Save, sitetest.Choices(1))
	w.catchUp(t)
	s.Correct(w.people["除名"], ledger.Remove)
	w.catchUp(t)
	return w
}

func (w town) catchUp(t *testing.T) {
	t.Helper()
	require.NoError(t, w.Ledger.Sync(t.Context()))
	require.NoError(t, search.CatchUp(t.Context(), w.Site.Site))
}

func (w town) finder(t *testing.T) *search.Finder {
	f, err := search.NewFinder(w.Site.Site)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, f.Close()) })
	return f
}

// names pages through the whole answer two rows at a time, and says where the last page came from.
func names(t *testing.T, f *search.Finder, q search.Query) (all, source string) {
	t.Helper()
	var found []string
	for q.Batch, q.Limit = "benke", 2; ; {
		page, err := f.Find(t.Context(), q)
		require.NoError(t, err)
		for _, r := range page.Rows {
			found = append(found, r.Name)
		}
		if q.After = page.Next; q.After == "" {
			if page.Total != nil {
				assert.EqualValues(t, len(found), *page.Total)
			}
			return strings.Join(found, " "), page.Source
		}
	}
}

const everybody = "张三丰 曾小贤 吕𠮷 阿依古丽·买买提 张三 Ann_Lee 低分"

func states(s ...search.State) search.Query { return search.Query{States: s} }

// runCases is the one set of cases that every source must pass.
func runCases(t *testing.T, f *search.Finder, wantSource string) {
	t.Helper()
	text := func(typed string) search.Query { return search.Query{Text: typed} }
	school := search.SchoolSight(&filing.Batch{LaterRound: true})
	in := func(place ...string) search.Query { return search.Query{Place: place} }
	for _, c := range []struct {
		search.Query
		want string
	}{
		{search.Query{}, everybody},
		{text("张三"), "张三丰 张三"}, {text("三丰"), "张三丰"}, {text("𠮷"), "吕𠮷"}, {text("古丽•买"), "阿依古丽·买买提"}, {text("张丰"), ""},
		{text("ZhangSan"), "张三丰 张三"}, {text(" zhang san f"), "张三丰"}, {text("ｚｓｆ"), "张三丰"}, {text("sanfeng"), "张三丰"},
		{text("zeng"), "曾小贤"}, {text("lü"), "吕𠮷"}, {text("lee"), "Ann_Lee"}, {text("hang"), ""},
		{text("27990000000111"), "曾小贤"}, {text("０１２２"), "吕𠮷"}, {text("33"), "阿依古丽·买买提"}, {text("5"), "Ann_Lee"},
		{text("2799"), everybody}, {text("1110"), ""}, {text("影子"), ""}, {text("除名"), ""}, {text("张%丰"), ""}, {text(`"'*?\`), everybody},
		{in("东区"), "张三丰 曾小贤 吕𠮷 阿依古丽·买买提"}, {in("东区", "一中"), "张三丰 曾小贤 吕𠮷"}, {in("东区", "一中", "1班"), "张三丰 曾小贤"},
		{in("东"), ""}, {in(""), ""}, {in("东区\x1f一中"), ""},
		{states(search.Saved), "张三丰"}, {states(search.Confirmed, search.Abandoned), "曾小贤 张三"}, {states(search.NothingToFile), "低分"},
		{states(search.NotActivated), "吕𠮷 阿依古丽·买买提 Ann_Lee"}, {states(search.Attention), ""},
		{search.Query{Text: "zs", Place: search.Place{"西区"}, States: []search.State{search.Abandoned}}, "张三"},
		{search.Query{Sight: school, States: []search.State{search.NotActivated}}, "吕𠮷 阿依古丽·买买提 Ann_Lee 低分"},
		{search.Query{Sight: school, States: []search.State{search.Finished}}, "张三丰 曾小贤 张三"},
		{search.Query{Sort: "name"}, "Ann_Lee 阿依古丽·买买提 低分 吕𠮷 曾小贤 张三 张三丰"},
		{search.Query{Sort: "-place"}, "低分 Ann_Lee 张三 阿依古丽·买买提 曾小贤 张三丰 吕𠮷"},
		{search.Query{Sort: "-exam_number", Place: search.Place{"西区"}}, "低分 Ann_Lee 张三"},
	} {
		got, source := names(t, f, c.Query)
		assert.Equal(t, c.want, got, "%+v", c.Query)
		if len(c.Place) == search.ClassDepth && wantSource == "elasticsearch" {
			assert.NotEqual(t, wantSource, source, "a class is read from SQL")
		} else {
			assert.Equal(t, wantSource, source)
		}
	}
}

// listsANewBatch adds a batch that no follower has seen, in which everybody is unknown.
func (w town) listsANewBatch(t *testing.T, f *search.Finder, wantSource string) {
	t.Helper()
	b := sitetest.Batch()
	b.Code = "new"
	w.PutBatch(b, nil)
	for batch, want := range map[string]int{"new": 3, "benke": 1} {
		page, err := f.Find(t.Context(), search.Query{Place: search.Place{"西区"}, Batch: batch, States: []search.State{search.NotActivated, search.Unknown}, Limit: 9})
		require.NoError(t, err)
		assert.Equal(t, []any{want, true, wantSource}, []any{len(page.Rows), page.Counting, page.Source})
	}
}

func TestTheSieveListsANewBatch(t *testing.T) {
	w := newTown(t, sitetest.Embedded(t))
	f := w.finder(t)
	f.SieveFrom = 0
	require.NoError(t, f.Warm(t.Context()))
	w.listsANewBatch(t, f, "sql")
}

func onSQL(t *testing.T, test func(*testing.T, town)) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.Config.Elasticsearch, s.Config.MySQLReplica = "", ""
		test(t, newTown(t, s))
	})
}

func (w town) counts(t *testing.T, place ...string) map[search.State]int64 {
	t.Helper()
	all, err := search.Standings(t.Context(), w.DB, "benke", search.Sight{}, place, len(place))
	require.NoError(t, err)
	require.Len(t, all, 1)
	return all[0].Counts
}

func TestTheListsFollowEveryChange(t *testing.T) {
	onSQL(t, func(t *testing.T, w town) {
		f := w.finder(t)
		runCases(t, f, "sql")
		f.SieveFrom = 0
		require.NoError(t, f.Warm(t.Context()))
		runCases(t, f, "sql")
		assert.Equal(t, map[search.State]int64{search.Saved: 1, search.Confirmed: 1, search.Unknown: 0}, w.counts(t, "东区", "一中", "1班"))
		for _, place := range []search.Place{nil, {"东区"}, {"东区", "一中"}} {
			pulses, err := w.DB.Pulses(t.Context(), sitetest.Form, place.Key(), len(place))
			require.NoError(t, err)
			var saves int64
			for _, p := range pulses {
				saves += p.N
			}
			assert.EqualValues(t, 4-min(len(place), 1), saves)
		}

		rows, err := w.DB.ListingsSince(t.Context(), 0, 100)
		require.NoError(t, err)
		for _, secret := range []string{w.people["张三"].IDNumber, w.people["张三"].Phone, "色弱", "影子", "除名"} {
			assert.NotContains(t, fmt.Sprint(rows), secret)
		}

		moved := w.people["张三丰"]
		moved.Class = "10班"
		w.Correct(moved, ledger.Correct)
		require.NoError(t, w.Ledger.Sync(t.Context()))
		behind := time.Now()
		page, err := f.Find(t.Context(), search.Query{Limit: 1})
		require.NoError(t, err)
		assert.True(t, page.AsOf.Before(behind), "the list admits that it lacks the correction")
		w.catchUp(t)
		assert.Equal(t, map[search.State]int64{search.Saved: 1, search.NotActivated: 1, search.Unknown: 0}, w.counts(t, "东区", "一中", "10班"))

		w.PutBatch(w.Catalog.Snapshot().Batch("benke").Batch, slices.DeleteFunc(sitetest.Rows(), func(r filing.Row) bool { return r.College == "0001" }))
		w.catchUp(t)
		got, _ := names(t, f, states(search.Attention))
		assert.Equal(t, "张三丰", got, "a plan correction reaches those who did nothing")
		assert.Zero(t, w.counts(t)[search.Saved])
	})
}

func TestARowThatCommitsLateIsNotSkipped(t *testing.T) {
	onSQL(t, func(t *testing.T, w town) {
		move := func(from, to int64) { admintest.Tamper(t, w.Site, "UPDATE entries SET id = ? WHERE id = ?", to, from) }
		// The slower transaction's row is out of sight until the later one has been followed.
		admintest.Act(t, w.Site, w.people["吕𠮷"], filing.Save, sitetest.Choices(3))
		require.NoError(t, w.Ledger.Sync(t.Context()))
		slow, err := w.DB.LastArrival(t.Context())
		require.NoError(t, err)
		admintest.Act(t, w.Site, w.people["Ann_Lee"], filing.Save, sitetest.Choices(3))
		move(slow, -1)
		w.catchUp(t)
		assert.EqualValues(t, 2, w.counts(t)[search.Saved])
		move(-1, slow)
		w.catchUp(t)
		assert.EqualValues(t, 3, w.counts(t)[search.Saved])
	})
}

func TestTheListsStartAfreshOnAnotherHistory(t *testing.T) {
	onSQL(t, func(t *testing.T, w town) {
		before := w.counts(t)
		admintest.Tamper(t, w.Site, "UPDATE entries SET id = id + 1000")
		admintest.Tamper(t, w.Site, "UPDATE tallies SET n = 99")
		w.catchUp(t)
		assert.Equal(t, before, w.counts(t))
		got, _ := names(t, w.finder(t), search.Query{})
		assert.Equal(t, everybody, got)
	})
}

func TestRacingFollowersCountEverybodyOnce(t *testing.T) {
	onSQL(t, func(t *testing.T, w town) {
		profiles := make([]filing.Profile, 1200)
		for i := range profiles {
			profiles[i] = sitetest.Profile(1000 + i)
		}
		w.RegisterAll(profiles)
		require.NoError(t, w.Ledger.Sync(t.Context()))
		require.NoError(t, search.Reproject(t.Context(), w.Site.Site))
		other := make(chan error)
		go func() { other <- search.CatchUp(t.Context(), w.Site.Site) }()
		w.catchUp(t)
		require.NoError(t, <-other)
		assert.EqualValues(t, 1203, w.counts(t)[search.NotActivated])
	})
}
