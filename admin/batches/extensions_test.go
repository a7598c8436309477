package batches

import (
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/intake"
	"zhiyuan/internal/sitetest"
)

func TestAFileSpeaksOnlyForTheDistrictsThatItNames(t *testing.T) {
	s := sitetest.Embedded(t)
	_, err := Import(t.Context(), admintest.Job(s), admintest.Text(clean), intake.Options{})
	require.NoError(t, err)
	extend := func(list string) *intake.Report {
		r, _ := Import(t.Context(), admintest.Job(s), admintest.Text("batches: [{code: benke, extensions: ["+list+"]}]"), intake.Options{})
		return r
	}
	const window = "The window of benke: from 2027-06-28 09:00:00 +08:00 to 2027-07-04 16:00:00 +08:00"
	const east, west = "{district: 东区, until: 2027-07-04 20:00}", "{district: 西区, until: 2027-07-04 18:00}"

	require.Equal(t, 1, extend(west).Changed, "before the roster, any district will do")
	s.Register(sitetest.Profile(1))
	require.Equal(t, []string{window + ", for 西区 until 2027-07-04 18:00:00 +08:00, for 东区 until 2027-07-04 20:00:00 +08:00."}, extend(east).Notes)
	require.Equal(t, 1, extend(west).Unchanged)
	require.Equal(t, []string{window + ", for 西区 until 2027-07-04 18:00:00 +08:00, for 东区 until 2027-07-04 17:00:00 +08:00."},
		extend("{district: 东区, until: 2027-07-04 17:00}").Notes)
	require.Contains(t, admintest.Errors(extend("{district: 东, until: 2027-07-04 20:00}")), `no candidate is in the district "东"`)
	require.Len(t, s.Catalog.Snapshot().Batch("benke").Extensions, 2)
	require.Equal(t, []string{window + "."}, extend("").Notes)
}
