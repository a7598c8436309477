package season

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/batches"
	"zhiyuan/admin/codes"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/seal"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

func archived[T any](t *testing.T, archive, name string) (all []T) {
	file, err := os.Open(filepath.Join(archive, name+".jsonl.gz"))
	require.NoError(t, err)
	defer file.Close()
	text, err := gzip.NewReader(file)
	require.NoError(t, err)
	for lines := json.NewDecoder(text); lines.More(); {
		all = append(all, *new(T))
		require.NoError(t, lines.Decode(&all[len(all)-1]))
	}
	return all
}

func TestCloseAndPurge(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		ctx, j, archive := t.Context(), admintest.Job(s), t.TempDir()
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		p := s.Register(sitetest.Profile(1))
		admintest.Act(t, s, p, filing.Save, sitetest.Choices(1))
		last := admintest.Act(t, s, p, filing.Save, sitetest.Choices(2))
		admintest.Close(s)
		_, err := Close(ctx, j, archive)
		require.ErrorContains(t, err, "not sealed")

		sealed, err := seal.Batch(ctx, j, "benke", seal.Options{Folder: func(int) string { return t.TempDir() }})
		require.NoError(t, err)
		require.ErrorContains(t, Purge(ctx, j, os.DirFS(sealed.Folder)), "not the archive")
		_, err = Close(ctx, j, archive)
		require.NoError(t, err)
		_, err = batches.Import(ctx, j, admintest.Text("batches: [{code: benke}]"), intake.Options{})
		require.NoError(t, err)
		require.ErrorContains(t, Purge(ctx, j, os.DirFS(archive)), "close the season again")
		archive = t.TempDir()
		_, err = Close(ctx, j, archive)
		require.NoError(t, err)
		_, err = codes.Reissue(ctx, j, codes.Selection{ExamNumbers: []string{p.ExamNumber}}, filepath.Join(t.TempDir(), "code.csv"))
		require.NoError(t, err)
		require.ErrorContains(t, Purge(ctx, j, os.DirFS(archive)), "reissue codes by")

		archive = t.TempDir()
		_, err = Close(ctx, j, archive)
		require.NoError(t, err)
		entries := archived[archivedEntry](t, archive, "entries")
		require.Len(t, entries, 4)
		require.Equal(t, last.Bytes(), entries[1].Entry)
		require.Len(t, archived[records.AuditRecord](t, archive, "audit")[0].MAC, len(ledger.Digest{}))

		require.NoError(t, Purge(ctx, j, os.DirFS(archive)))
		view, err := s.Ledger.Read(ctx, p.ID, ledger.Profile, sitetest.Form)
		require.NoError(t, err)
		require.Equal(t, ledger.View{Versions: make([]ledger.Version, 2)}, view)
		_, err = s.Find(p.IDNumber)
		require.ErrorIs(t, err, ledger.ErrNotFound)
		if !s.Config.Sharded() {
			for _, suffix := range []string{"", "-wal"} {
				data, err := os.ReadFile(s.Config.SQLite + suffix)
				require.NoError(t, err)
				require.NotContains(t, string(data), p.ExamNumber)
			}
		}
		var final records.AuditRecord
		require.NoError(t, s.DB.EachAuditRecord(ctx, func(r records.AuditRecord) error { final = r; return nil }))
		require.Equal(t, "purge done", final.Action+" "+final.Result)
	})
}
