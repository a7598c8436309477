package batches

import (
	"errors"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/intake"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/sitetest"
)

const clean = `batches:
  - code: benke
    name: 本科批
    shape: groups
    choices: 45
    majors_per_choice: 6
    opens: 2027-06-28T09:00:00+08:00
    closes: 2027-07-04T16:00:00+08:00
    lines: {物理: 436, 历史: 464}
`

func TestSpellingsGiveTheSameBatch(t *testing.T) {
	s := sitetest.Embedded(t)
	_, err := Import(t.Context(), admintest.Job(s), admintest.Text(clean), intake.Options{})
	require.NoError(t, err)
	b := s.Catalog.Snapshot().Batch("benke")
	require.Equal(t, filing.LastSaveCounts, b.Counts)
	require.Equal(t, map[filing.Track]float64{"物理": 436, "历史": 464}, b.Lines)
	require.True(t, b.Closes.Equal(time.Date(2027, 7, 4, 8, 0, 0, 0, time.UTC)))

	const closes = "2027-07-04T16:00:00+08:00"
	for _, change := range [][2]string{
		{closes, "2027-07-04 16:00"}, {closes, "2027/7/4 16:00:00"}, {closes, "2027年7月4日 16：00"}, {closes, "2027-07-04T08:00:00Z"}, {closes, "2027-07-04 13:30:00 +0530"},
		{"groups", "Groups"}, {"45", `"45"`}, {"物理:", "物理类:"}, {"\n", "\r\n"}, {"batches", "\ufeffbatches"}, {": ", ":\u00a0"},
	} {
		r, err := Import(t.Context(), admintest.Job(s), admintest.Text(strings.ReplaceAll(clean, change[0], change[1])), intake.Options{Replace: true})
		require.NoError(t, err, "%q: %s", change[1], admintest.Errors(r))
		require.Equal(t, 1, r.Unchanged, change[1])
	}
}

func TestEveryErrorComesAtOnce(t *testing.T) {
	s := sitetest.Embedded(t)
	faulty := strings.NewReplacer("benke", "b", "choices: 45", "choises: 45", "2027-07-04T16:00:00+08:00", "2027-07-04", "batches:\n", "").Replace(clean)
	r, err := Import(t.Context(), admintest.Job(s), admintest.Text(clean+faulty+"  - {code: c, shape: groups}"), intake.Options{})
	require.ErrorIs(t, err, intake.ErrRefused)
	for _, want := range []string{"row 13, choises: is not a setting", "row 16, closes:", "row 18, majors_per_choice: is missing", "row 18, c: name is missing"} {
		require.Contains(t, admintest.Errors(r), want)
	}
	require.Empty(t, s.Catalog.Snapshot().Batches)
}

func TestAPartialFileChangesOnlyWhatItHolds(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	admintest.Act(t, s, s.Register(sitetest.Profile(1)), filing.Save, sitetest.Choices(1, 2))

	r, err := Import(t.Context(), admintest.Job(s), admintest.Text("batches: [{code: benke, choices: 1}]"), intake.Options{DryRun: true})
	require.NoError(t, err)
	require.Equal(t, []intake.Change{{Verb: intake.Alter, Key: "benke", Fields: []string{"choices"}}}, r.Changes)
	require.Equal(t, 1, r.InvalidForms)
	require.Equal(t, 45, s.Catalog.Snapshot().Batch("benke").Choices)

	r, _ = Import(t.Context(), admintest.Job(s), admintest.Text("batches: [{code: benke, shape: colleges}]"), intake.Options{})
	require.Contains(t, admintest.Errors(r), "cannot change once the batch has a plan")
}

// interrupted calls a function when the file is first read.
type interrupted struct {
	io.ReaderAt
	meanwhile func()
}

func (f interrupted) ReadAt(p []byte, at int64) (int, error) {
	f.meanwhile()
	return f.ReaderAt.ReadAt(p, at)
}

func TestAnImportLosesNoExtensionMadeMeanwhile(t *testing.T) {
	s, b := sitetest.Embedded(t), sitetest.Batch()
	s.PutBatch(b, nil)
	b.Extensions = []filing.Extension{{Until: b.Closes.Add(time.Hour)}}
	file := admintest.Text("batches: [{code: benke, choices: 1}]")
	file.File = interrupted{file.File, sync.OnceFunc(func() { s.PutBatch(b, nil) })}

	_, err := Import(t.Context(), admintest.Job(s), file, intake.Options{})
	require.ErrorContains(t, err, "extended meanwhile")
	_, err = Import(t.Context(), admintest.Job(s), file, intake.Options{})
	require.NoError(t, err)
	now := s.Catalog.Snapshot().Batch("benke")
	require.Equal(t, [2]int{1, 1}, [2]int{now.Choices, len(now.Extensions)})
}

func FuzzImport(f *testing.F) {
	s := sitetest.Embedded(f)
	f.Add(clean + "    extensions: [{district: 东区, until: 2027-07-05 10:00}]\n    unconfirms: 2")
	f.Add("batches: [&a {code: a}, *a, {<<: *a, lines: 1}]")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Import(t.Context(), admintest.Job(s), admintest.Text(text), intake.Options{DryRun: true})
		require.True(t, err == nil && r.Added > 0 || errors.Is(err, intake.ErrRefused) && len(r.Errors) > 0, "%v", err)
	})
}
