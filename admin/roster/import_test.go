package roster_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/roster"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sheet"
	"zhiyuan/internal/sitetest"
	"zhiyuan/student"
)

const header = "考生号,姓名,证件号码,学校,班级,选考科目,总分"

var password = keys.PasswordKey{1}

func number(n int) string { return sitetest.Profile(n).ExamNumber }
func id(n int) string     { return sitetest.Profile(n).IDNumber }
func row(n int) string {
	return fmt.Sprintf("%s,考生%d,%s,一中,3班,物化生,600", number(n), n, id(n))
}

// run imports lines, and returns the delivered codes by exam number.
func run(t *testing.T, s *sitetest.Site, o intake.Options, lines ...string) (*intake.Report, map[string]string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "codes.csv")
	r, err := roster.Import(t.Context(), admintest.Job(s), admintest.Text(lines...), roster.Options{Options: o, Codes: path})
	if errors.Is(err, intake.ErrRefused) || o.DryRun && err == nil {
		require.NoFileExists(t, path)
		return r, nil
	}
	require.NoError(t, err)
	return r, codesIn(t, path)
}

func codesIn(t *testing.T, path string) map[string]string {
	codes := map[string]string{}
	for _, row := range admintest.ReadCSV(t, path) {
		codes[row["考生号"]] = row["激活码"]
	}
	return codes
}

func person(t *testing.T, s *sitetest.Site, n int) sitetest.Person {
	t.Helper()
	c, err := s.DB.ByExamNumber(t.Context(), number(n))
	require.NoError(t, err)
	view, err := s.Ledger.Read(t.Context(), c, ledger.Profile)
	require.NoError(t, err)
	p, err := s.Codec.Profile(view.Versions[0].Entry)
	require.NoError(t, err)
	return sitetest.Person{Profile: *p, ID: c}
}

func activate(t *testing.T, s *sitetest.Site, idNumber, code string) error {
	_, err := student.New(s.Site).Activate(t.Context(), idNumber, code, password, ledger.Origin{})
	return err
}

func signIn(t *testing.T, s *sitetest.Site, idNumber string) error {
	_, err := student.New(s.Site).SignIn(t.Context(), idNumber, password, ledger.Origin{})
	return err
}

func TestImportingAgain(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		b := sitetest.Batch()
		b.Lines = map[filing.Track]float64{filing.AnyTrack: 500}
		s.PutBatch(b, sitetest.Rows())
		_, codes := run(t, s, intake.Options{}, header, row(1), row(2))
		require.NoError(t, activate(t, s, id(1), codes[number(1)]))
		form := admintest.Act(t, s, person(t, s, 1), filing.Save, sitetest.Choices(1))

		r, again := run(t, s, intake.Options{}, header, row(1), row(2))
		require.Equal(t, 2, r.Unchanged)
		require.Equal(t, map[string]string{number(2): codes[number(2)]}, again, "only the unused code, and the same one")

		want := person(t, s, 1)
		for _, dry := range []bool{true, false} {
			require.Equal(t, want, person(t, s, 1))
			r, _ = run(t, s, intake.Options{DryRun: dry}, "考生号,总分,学校,班级", number(1)+",450.5,,无")
			require.Equal(t, []string{"班级", "总分"}, r.Changes[0].Fields)
			require.Equal(t, 1, r.InvalidForms)
		}
		want.Score, want.Class = new(450.5), ""
		require.Equal(t, want, person(t, s, 1))
		require.NoError(t, signIn(t, s, id(1)))
		require.Equal(t, form.Digest, s.SignIn(want).Read().Entry.Digest)
	})
}

func TestSwappedIDNumbersKeepTheirForms(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		_, old := run(t, s, intake.Options{}, header, row(1), row(2))
		require.NoError(t, activate(t, s, id(1), old[number(1)]))
		form := admintest.Act(t, s, person(t, s, 1), filing.Save, sitetest.Choices(1))

		r, _ := run(t, s, intake.Options{}, "考生号,身份证号", number(1)+","+id(2))
		require.Contains(t, admintest.Errors(r), "is already the ID number of the candidate "+number(2))

		_, codes := run(t, s, intake.Options{}, "考生号,身份证号", number(1)+","+id(2), number(2)+","+id(1))
		require.Error(t, signIn(t, s, id(1)))
		require.Error(t, signIn(t, s, id(2)))
		require.Error(t, activate(t, s, id(2), old[number(1)]))
		require.NoError(t, activate(t, s, id(2), codes[number(1)]))
		require.NoError(t, activate(t, s, id(1), codes[number(2)]))
		require.Equal(t, form.Digest, s.SignIn(person(t, s, 1)).Read().Entry.Digest)
	})
}

func TestReplaceRemovesAndAnImportBringsBack(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		_, old := run(t, s, intake.Options{}, header, row(1), row(2))
		require.NoError(t, activate(t, s, id(2), old[number(2)]))
		for _, removed := range []int{1, 0} {
			r, _ := run(t, s, intake.Options{Replace: true}, header, row(1))
			require.Equal(t, removed, r.Removed)
		}
		require.Error(t, signIn(t, s, id(2)))

		r, codes := run(t, s, intake.Options{}, header, row(2))
		require.Equal(t, 1, r.Added)
		require.Error(t, signIn(t, s, id(2)), "the old password stays void")
		require.NoError(t, activate(t, s, id(2), codes[number(2)]))
	})
}

func TestStoppedAtEachStepItResumes(t *testing.T) {
	lines := []string{header}
	for n := range 5500 {
		lines = append(lines, row(n))
	}
	s, path := sitetest.Embedded(t), filepath.Join(t.TempDir(), "codes.csv")
	for _, stopAt := range []string{"Registering exam numbers", "Registering ID numbers", "Importing"} {
		ctx, stop := context.WithCancel(t.Context())
		j := admintest.Job(s)
		j.Progress = func(step string, _, _ int64) {
			if step == stopAt {
				stop()
			}
		}
		_, err := roster.Import(ctx, j, admintest.Text(lines...), roster.Options{Codes: path})
		require.ErrorContains(t, err, "run it again", stopAt)
		stop()
	}
	r, codes := run(t, s, intake.Options{}, lines...)
	require.Equal(t, 5500, r.Added+r.Unchanged)
	require.Positive(t, r.Unchanged)
	require.Equal(t, codesIn(t, path), codes, "the codes were delivered before any was issued")
	for n := 0; n < 5500; n += 500 {
		require.NoError(t, activate(t, s, id(n), codes[number(n)]))
	}
}

func TestNoCodeIsIssuedUndelivered(t *testing.T) {
	s := sitetest.Embedded(t)
	for _, path := range []string{"", filepath.Join(t.TempDir(), "missing", "codes.csv")} {
		_, err := roster.Import(t.Context(), admintest.Job(s), admintest.Text(header, row(1)), roster.Options{Codes: path})
		require.Error(t, err)
		_, err = s.DB.ByExamNumber(t.Context(), number(1))
		require.ErrorIs(t, err, ledger.ErrNotFound)
	}
}

func TestEveryErrorComesAtOnce(t *testing.T) {
	s := sitetest.Embedded(t)
	r, _ := run(t, s, intake.Options{}, header, row(1), row(1),
		number(3)+",甲,"+id(1),
		number(4)+",乙,"+id(4)[:16]+"00",
		number(5)+",王?,9.90E+17,,,物理语文,缺考",
		number(6)[1:]+",丙,"+id(6),
		number(7)+",,"+id(7))
	var places []string
	for _, p := range r.Errors {
		places = append(places, fmt.Sprint(p.Row, p.Column))
		require.NotEmpty(t, p.Chinese)
	}
	require.Equal(t, []string{"3考生号", "4证件号码", "5证件号码", "6姓名", "6证件号码", "6选考科目", "6总分", "7考生号", "8姓名"}, places)
	require.NotContains(t, admintest.Errors(r), id(1))
	everyone, err := admintest.Job(s).Everyone(t.Context())
	require.NoError(t, err)
	require.Empty(t, everyone)

	path := filepath.Join(t.TempDir(), "errors.csv")
	require.NoError(t, r.WriteErrors(path))
	require.Equal(t, "与第 2 行的考生号重复，请只保留一行", admintest.ReadCSV(t, path)[0]["问题"])
}

func TestAnIDStoredAsANumberIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "roster.xlsx")
	require.NoError(t, sheet.WriteAll(path, []sheet.Column{{Name: "考生号"}, {Name: "姓名"}, {Name: "证件号码", Number: true}},
		[][]string{{number(1), "甲", "990000200901010000"}}))
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	r, err := roster.Import(t.Context(), admintest.Job(sitetest.Embedded(t)), intake.Bytes("roster.xlsx", data), roster.Options{})
	require.ErrorIs(t, err, intake.ErrRefused)
	require.Contains(t, admintest.Errors(r), "was stored as a number")
}

func TestLaterRound(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		b := sitetest.Batch()
		b.LaterRound = true
		s.PutBatch(b, sitetest.Rows())
		run(t, s, intake.Options{}, header, row(1), row(2))
		open := func(replace bool, lines ...string) *intake.Report {
			r, _ := roster.ImportRound(t.Context(), admintest.Job(s), admintest.Text(lines...), b.Code, intake.Options{Replace: replace})
			return r
		}
		require.Len(t, open(false, "考生号,姓名", number(1)+",考生2", number(9)).Errors, 2)
		require.Equal(t, 1, open(false, "考生号", number(1)).Added)
		run(t, s, intake.Options{Replace: true}, header, row(1)+".5", row(2))
		require.Equal(t, []string{b.Code}, person(t, s, 1).Rounds, "a roster leaves the rounds alone")

		require.Equal(t, 1, open(true, "考生号", number(2)).Removed)
		require.Empty(t, person(t, s, 1).Rounds)
		require.Equal(t, []string{b.Code}, person(t, s, 2).Rounds)
	})
}

func FuzzImport(f *testing.F) {
	s := sitetest.Embedded(f)
	f.Add(header + ",性别,手机号,资格,证件类型\n" + row(1) + ",男,+86 199-0000-0001,专项、民族,")
	f.Fuzz(func(t *testing.T, text string) {
		r, _ := run(t, s, intake.Options{DryRun: true}, text)
		require.True(t, r.Added == r.Rows || len(r.Errors) > 0, "a row vanished: %+v", r)
	})
}
