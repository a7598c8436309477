// Package stored_test opens what earlier versions wrote. Each folder of testdata is one version's, and never changes.
package stored_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

// facts is what a version's stores hold, in plain JSON: one candidate, and their last save.
type facts struct {
	ExamNumber string          `json:"exam_number"`
	IDNumber   string          `json:"id_number"`
	Revision   uint32          `json:"revision"`
	Choices    []filing.Choice `json:"choices"`
}

// version is a folder of stored data.
type version string

func (v version) path(name ...string) string {
	return filepath.Join(string(v), filepath.Join(name...))
}

func (v version) read(t *testing.T, name ...string) []byte {
	t.Helper()
	content, err := os.ReadFile(v.path(name...))
	require.NoError(t, err)
	return content
}

func (v version) facts(t *testing.T) (f facts) {
	t.Helper()
	require.NoError(t, json.Unmarshal(v.read(t, "facts.json"), &f))
	return f
}

func (v version) keys(t *testing.T) *keys.Ring {
	t.Helper()
	ring, err := keys.Load(v.path("backup", "keys.json"))
	require.NoError(t, err)
	return ring
}

func eachVersion(t *testing.T, test func(version, *testing.T)) {
	folders, err := filepath.Glob(filepath.Join(rig.Root(), "test", "stored", "testdata", "v*"))
	require.NoError(t, err)
	require.NotEmpty(t, folders)
	for _, folder := range folders {
		t.Run(filepath.Base(folder), func(t *testing.T) { test(version(folder), t) })
	}
}

func TestSQLiteOpens(t *testing.T)               { eachVersion(t, version.sqliteOpens) }
func TestQueueMessagesOpen(t *testing.T)         { eachVersion(t, version.messagesOpen) }
func TestTheReceiptAndResultVerify(t *testing.T) { eachVersion(t, version.signaturesVerify) }

func put(t *testing.T, dir, name string, content []byte) {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), content, 0o600))
}

func (v version) sqliteOpens(t *testing.T) {
	site := rig.Empty(t)
	require.NoError(t, os.CopyFS(filepath.Join(site.Dir, "backup"), os.DirFS(v.path("backup"))))
	site.Run("restore", "backup", "--into", "restored")
	put(t, site.Dir, "zhiyuan.db", v.read(t, "backup", "data.sqlite"))
	v.serves(t, site)
}

// serves runs the version's site on the database in the folder.
func (v version) serves(t *testing.T, site *rig.Site) {
	for _, name := range []string{"keys.json", "zhiyuan.yaml"} {
		put(t, site.Dir, name, v.read(t, "backup", name))
	}
	want := v.facts(t)
	c := &rig.Client{URL: site.Serve().URL, Profile: filing.Profile{ExamNumber: want.ExamNumber, IDNumber: want.IDNumber}}
	require.NoError(t, c.SignIn(t.Context()))
	form, err := c.Form(t.Context(), invent.GroupsBatch)
	require.NoError(t, err)
	require.Equal(t, want.Revision, form.Revision)
	require.Equal(t, want.Choices, form.Choices)

	site.Run("reconcile")
	site.Run("audit")
	site.Run("seal", invent.GroupsBatch, "--out", "again")
	require.Equal(t, v.read(t, "sealed", "result.jsonl"), version(site.Dir).read(t, "again", "result.jsonl"))
}

func (v version) messagesOpen(t *testing.T) {
	ring := v.keys(t)
	flushed, _, err := broker.Decode(v.read(t, "entry.message"), ring)
	require.NoError(t, err)
	require.Len(t, flushed, 1)
	entry, err := ledger.Decode(flushed[0].Entry, ring)
	require.NoError(t, err)
	form, err := dossier.Codec{Keys: ring}.Form(entry)
	require.NoError(t, err)
	require.Equal(t, v.facts(t).Choices, form.Choices)

	_, marker, err := broker.Decode(v.read(t, "fence.message"), ring)
	require.NoError(t, err)
	require.Equal(t, []ledger.Slot{entry.Candidate.Slot()}, marker.Fence.Slots)
	require.Equal(t, flushed[0].Epoch+1, marker.Fence.Epoch)
}

func (v version) signaturesVerify(t *testing.T) {
	out := rig.Empty(t).Run("verify", v.path("sealed"), "--key", v.path("key.pem"), "--receipt", v.path("receipt.txt"))
	require.Contains(t, string(out), "is the one that counted")
}
