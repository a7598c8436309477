package templates

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	importer "zhiyuan/admin/batches"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/plans"
	"zhiyuan/admin/roster"
	"zhiyuan/internal/sitetest"
)

func TestTheImportsUnderstandTheirTemplates(t *testing.T) {
	j := admintest.Job(sitetest.Embedded(t))
	template := func(kind, name string) intake.Source {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, Write(kind, path))
		require.ErrorContains(t, Write(kind, path), "already exists")
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		return intake.Bytes(name, data)
	}
	_, err := importer.Import(t.Context(), j, template("batches", "b.yaml"), intake.Options{})
	require.NoError(t, err)
	plan, _ := plans.Import(t.Context(), j, template("plan", "p.xlsx"), "benke", plans.Options{})
	candidates, _ := roster.Import(t.Context(), j, template("candidates", "c.csv"), roster.Options{})
	for _, r := range []*intake.Report{plan, candidates} {
		require.Equal(t, "the file has a header but no rows", admintest.Errors(r))
		require.Empty(t, r.Reading.Ignored)
	}
}
