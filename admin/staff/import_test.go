package staff_test

import (
	"encoding/csv"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/sheet"
	"zhiyuan/internal/sitetest"
)

func TestImportingAList(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		d, path := staff.Directory{Site: s.Site}, filepath.Join(t.TempDir(), "invitations.csv")
		run := func(rows string, o intake.Options) (*intake.Report, error) {
			file := intake.Bytes("staff.csv", []byte("账号,姓名,角色,区县,学校,班级\n"+rows))
			return staff.Import(t.Context(), job.Job{Site: s.Site, Operator: "王工"}, file, path, o)
		}
		accounts := func() (all []string) {
			members, err := d.List(t.Context(), staff.Actor{}, "", "", 10)
			require.NoError(t, err)
			for _, m := range members {
				all = append(all, m.Login+" "+m.Name+" "+string(m.Status))
			}
			return all
		}
		_, err := d.Invite(t.Context(), staff.Actor{}, staff.Account{Login: "chief", Name: "主任", Role: staff.Province})
		require.NoError(t, err)

		const good = "Li.Ming,李明,班主任,东区,一中,1班\nwang,王芳,区县招办,东区,,\n"
		for row, column := range map[string]string{
			"wang,王二,区县招办,东区,,": "账号", "chief,主任,学校,东区,一中,": "账号", "赵,赵一,学校,东区,一中,": "账号",
			"zhao,赵一,省招办,,,": "角色", "zhao,赵一,班主任,东区,一中,": "班级", "zhao,赵一,学校,东区,一中,2班": "班级",
		} {
			report, err := run(good+row, intake.Options{})
			require.ErrorIs(t, err, intake.ErrRefused, row)
			assert.Equal(t, [2]any{4, column}, [2]any{report.Errors[0].Row, report.Errors[0].Column}, row)
		}
		_, err = run(good, intake.Options{DryRun: true})
		require.NoError(t, err)
		assert.Len(t, accounts(), 1)

		// The second run delivers the same codes, should the first file have been lost.
		for _, want := range []intake.Counts{{Rows: 2, Added: 2, Codes: 2}, {Rows: 2, Unchanged: 2, Codes: 2}} {
			report, err := run(good, intake.Options{})
			require.NoError(t, err)
			assert.Equal(t, want, report.Counts)
			text, err := os.ReadFile(path)
			require.NoError(t, err)
			rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(text), "\ufeff"))).ReadAll()
			require.NoError(t, err)
			_, err = d.Enrol(t.Context(), rows[1][0], rows[1][5], netip.Addr{})
			require.NoError(t, err)
		}
		part := intake.Bytes("staff.csv", []byte("账号,姓名,角色,区县,学校,班级\n"+good))
		part.Where = []sheet.Filter{{Column: "角色", Value: "班主任"}}
		_, err = staff.Import(t.Context(), job.Job{Site: s.Site, Operator: "王工"}, part, path, intake.Options{Replace: true})
		require.ErrorContains(t, err, "--where leaves out")

		_, err = run("wang,王方,district,东区", intake.Options{Replace: true})
		require.NoError(t, err)
		assert.Equal(t, []string{"chief 主任 invited", "li.ming 李明 disabled", "wang 王方 invited"}, accounts())
	})
}
