package plans

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/intake"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
	"zhiyuan/internal/sitetest"
)

const header = "院校代码,院校名称,专业组代码,专业代码,专业名称,计划数,选考科目要求,学费,备注"

func emptySite(t testing.TB) *sitetest.Site {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), nil)
	return s
}

func run(t *testing.T, s *sitetest.Site, o intake.Options, lines ...string) (*intake.Report, error) {
	return Import(t.Context(), admintest.Job(s), admintest.Text(lines...), "benke", Options{Options: o})
}

func stored(s *sitetest.Site) *filing.Plan { return s.Catalog.Snapshot().Batch("benke").Plan }

func TestLayoutsGiveTheSameRow(t *testing.T) {
	want := []filing.Row{{
		College: "0001", CollegeName: "虚构大学", Group: "01", Major: "0G", MajorName: "数学", Seats: 12,
		Requirement: filing.Requirement{filing.Physics, filing.Chemistry}, Fee: "5300", FeeYuan: 5300,
	}}
	for _, lines := range [][]string{
		{header, "0001,虚构大学,01,0G,数学,12,物理和化学,5300,"},
		{"学校代号,学校名称,专业组,专业代号,专业名称,计划人数,选科要求,收费标准(元/年)", "0001,虚构大学,第01组,0g,数学,12.0,物+化,5300.0"},
		{"院校,专业组代号,专业,招生计划,再选科目,学费", `0001 虚构大学,01,[0G]数学,12人,"物理,化学(2门科目考生均须选考方可报考)","5,300元"`},
		{"院校专业组,专业名称,JHS,XKYQ,XF", "0001虚构大学(01组),0G 数学,12,物理 和 化学,5300"},
	} {
		s := emptySite(t)
		r, err := run(t, s, intake.Options{}, lines...)
		require.NoError(t, err, admintest.Errors(r))
		require.Equal(t, want, stored(s).Rows, lines[0])
		require.Equal(t, 12, *r.Seats)
	}
}

func TestRefusals(t *testing.T) {
	s := emptySite(t)
	for want, lines := range map[string][]string{
		`row 2, 院校代码 "1": looks like a code whose leading zeros`: {header, "1,甲,01,001,数学,1"},
		`row 2, 专业代码 "1": looks like`:                            {header, "1001,甲,201,1,数学,1", "1001,甲,201,501,物理,1"},
		`row 2, 专业代码 "5.00E+01": the spreadsheet turned`:         {header, "0001,甲,01,5.00E+01,数学,1"},
		`row 3, 专业代码 "0001 01 001": repeats the codes of row 2`:  {header, "0001,甲,01,001,数学,1", "0001,甲,01,001,物理,1"},
		"could mean all of these subjects or any one":            {header, `0001,甲,01,001,数学,1,"物理,化学"`},
		"row 1, 专业组代码: the header has no column":                 {"院校代码,院校名称,专业代码,专业名称", "0001,甲,001,数学"},
		"row 1, 专业代码: the header has no column":                  {"院校代码,院校名称,专业组代码,专业名称", "0001,甲,01,数学"},
		"row 2, 专业名称: is needed":                                 {header, "0001,甲,01,001,,1"},
		"pick one with --where 批次=NAME":                          {"批次," + header, "本科,0001,甲,01,001,数学,1", "专科,0002,乙,01,001,护理,1"},
		"a header but no rows":                                   {header},
	} {
		r, err := run(t, s, intake.Options{}, lines...)
		require.ErrorIs(t, err, intake.ErrRefused, want)
		require.Contains(t, admintest.Errors(r), want)
	}
	require.Zero(t, stored(s).Version)
}

func TestOrdinalsAndFilters(t *testing.T) {
	from := admintest.Text("批次,院校代码,院校名称,专业组代码,专业序号,专业名称,计划招数", "本科,1001,甲,201,1,数学,2", "本科,1001,甲,201,12,物理,3", "专科,1001,甲,201,1,护理,4")
	from.Where = []sheet.Filter{{Column: "批次", Value: "本科"}}
	r, err := Import(t.Context(), admintest.Job(emptySite(t)), from, "benke", Options{})
	require.NoError(t, err, admintest.Errors(r))
	require.Equal(t, []int{2, 5}, []int{r.Rows, *r.Seats})
}

func TestMerging(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), nil)
		whole := []string{header, "0001,甲,01,001,数学,5,物理,10万,校本部", "0001,甲,01,002,物理,6,,,", "0002,乙,01,001,化学,7,,,", "0002,乙,01,002,地理,8,,,"}
		for range 2 {
			_, err := run(t, s, intake.Options{}, whole...)
			require.NoError(t, err)
			require.EqualValues(t, 1, stored(s).Version, "the same file makes no new version")
		}
		admintest.Act(t, s, s.Register(sitetest.Profile(1)), filing.Save, sitetest.Choices(1))
		admintest.Act(t, s, s.Register(sitetest.Profile(2)), filing.Save, sitetest.Choices(1, 2))

		want := stored(s).Rows[0]
		want.Seats = 9
		r, err := run(t, s, intake.Options{}, header, "0001,,01,001,,9,,,")
		require.NoError(t, err)
		require.Equal(t, want, stored(s).Rows[0])
		require.Equal(t, 100_000, want.FeeYuan)
		require.Equal(t, []string{seats}, r.Changes[0].Fields)

		for _, dry := range []bool{true, false} {
			require.Len(t, stored(s).Rows, 4)
			r, err = run(t, s, intake.Options{DryRun: dry, Replace: true}, whole[:4]...)
			require.NoError(t, err)
			require.Equal(t, intake.Counts{Rows: 3, Seats: new(18), Changed: 1, Removed: 1, Unchanged: 2, InvalidForms: 1}, r.Counts)
		}
		require.Len(t, stored(s).Rows, 3)
	})
}

func FuzzImport(f *testing.F) {
	s := emptySite(f)
	f.Add(header + "\n0001,甲,01,001,数学,5,物+化/生,约1.5万,无")
	f.Add("院校专业组,专业,计划,科类\n0001虚构大学(01组),0G 数学,12,物理类")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := run(t, s, intake.Options{DryRun: true}, text)
		require.True(t, err == nil && r.Added == r.Rows || errors.Is(err, intake.ErrRefused) && len(r.Errors) > 0, "%v, %+v", err, r)
	})
}
