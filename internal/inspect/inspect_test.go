package inspect_test

import (
	"database/sql"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/inspect"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
	"zhiyuan/reconciler"
)

// filed is an embedded site with one candidate, who has saved four revisions, and a way in by hand.
type filed struct {
	*sitetest.Writer
	t      *testing.T
	byHand *sql.DB
}

// The ids of the entries: the profile is 1, and the form's revisions are 2 to 5.
var places = strings.NewReplacer("FIRST", "id = 2", "MIDDLE", "id = 3", "NEWEST", "id = 5", "FORM", "document = 'form/benke'")

func newFiled(t *testing.T) filed {
	t.Helper()
	s := sitetest.Embedded(t)
	w := s.SignIn(s.Register(sitetest.Profile(1)))
	for _, content := range []string{"one", "two", "three", "four"} {
		w.Save(content)
	}
	byHand, err := sql.Open("sqlite", s.Config.SQLite+"?_pragma=busy_timeout(10000)")
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, byHand.Close()) })
	return filed{w, t, byHand}
}

func (f filed) edit(statements string) {
	f.t.Helper()
	_, err := f.byHand.Exec(places.Replace(statements))
	require.NoError(f.t, err)
}

func (f filed) check() reconciler.Report {
	f.t.Helper()
	r, err := reconciler.Check(f.t.Context(), f.Site.Site)
	require.NoError(f.t, err)
	return r
}

func TestEveryKindOfHandEditIsFoundUntilItIsUndone(t *testing.T) {
	f := newFiled(t)
	clean := f.check()
	assert.Equal(t, []int{0, 0, 5}, []int{clean.Drift, clean.Repaired, clean.Entries})
	f.edit("CREATE TABLE good_entries AS SELECT * FROM entries; CREATE TABLE good_documents AS SELECT * FROM documents")

	for edit, want := range map[string]string{
		"UPDATE entries SET body = unhex(replace(hex(body), hex('two'), hex('owt'))) WHERE MIDDLE": "fail their MAC",
		"UPDATE entries SET body = (SELECT body FROM entries WHERE FIRST) WHERE NEWEST":            "fail their MAC",
		"UPDATE entries SET body = x'' WHERE FIRST":                                                "fail their MAC",
		"UPDATE entries SET stamp = stamp + 1 WHERE MIDDLE":                                        "fail their MAC",
		"UPDATE entries SET digest = zeroblob(16) WHERE MIDDLE":                                    "fail their MAC",
		"UPDATE entries SET candidate = candidate + 1 WHERE MIDDLE":                                "fail their MAC",
		"UPDATE entries SET document = '' WHERE MIDDLE":                                            "2 to 2 are missing",
		"DELETE FROM entries WHERE FIRST":                                                          "1 to 1 are missing",
		"DELETE FROM entries WHERE MIDDLE":                                                         "2 to 2 are missing",
		"DELETE FROM entries WHERE NEWEST":                                                         "ends with revision 3",
		"DELETE FROM entries WHERE FORM":                                                           "ends with revision 0",
		"DELETE FROM documents WHERE FORM":                                                         "revision 0 is marked as the newest",
		"UPDATE documents SET revision = 9 WHERE FORM":                                             "revision 9 is marked as the newest",

		"UPDATE documents SET (revision, stamp, digest) = (SELECT 2, stamp, digest FROM entries WHERE MIDDLE) WHERE FORM": "revision 2 is marked as the newest",
		"DELETE FROM entries WHERE NOT FORM; DELETE FROM documents WHERE NOT FORM":                                        "the profile is missing",
	} {
		f.edit(edit)
		var details []string
		for _, finding := range f.check().Unresolved {
			details = append(details, finding.Detail)
		}
		assert.Contains(t, strings.Join(details, "\n"), want, edit)

		f.edit(`DELETE FROM entries; INSERT INTO entries SELECT * FROM good_entries;
			DELETE FROM documents; INSERT INTO documents SELECT * FROM good_documents`)
	}
	assert.Empty(t, f.check().Unresolved)
}

func TestASaveOnAHeadThatWasSetBackIsAFork(t *testing.T) {
	f := newFiled(t)
	f.edit("UPDATE documents SET (revision, stamp, digest) = (SELECT 2, stamp, digest FROM entries WHERE MIDDLE) WHERE FORM")
	f.Save("another three")
	r := f.check()
	require.Equal(t, 1, r.Drift)
	assert.Contains(t, r.Unresolved[0].Detail, "revision 3 does not follow")
}

func TestTheRegistryIsRepairedFromTheProfiles(t *testing.T) {
	f := newFiled(t)
	for _, edit := range []string{"DELETE FROM lookups", "UPDATE lookups SET candidate = 7", "DELETE FROM candidates", "UPDATE candidates SET id = 7"} {
		f.edit(edit)
		r := f.check()
		assert.Equal(t, []int{0, 1}, []int{r.Drift, r.Repaired}, edit)
		byLookup, _ := f.Find(f.IDNumber)
		byNumber, _ := f.DB.ByExamNumber(t.Context(), f.ExamNumber)
		assert.Equal(t, []ledger.Candidate{f.ID, f.ID}, []ledger.Candidate{byLookup, byNumber}, edit)
	}
}

func TestOnlyASignedGapExcusesMissingRevisions(t *testing.T) {
	f := newFiled(t)
	expect := func(drift, gaps int, why string) {
		r := f.check()
		assert.Equal(t, []int{drift, gaps}, []int{r.Drift, r.Gaps}, why)
	}
	f.edit("DELETE FROM entries WHERE MIDDLE")
	require.NoError(t, inspect.SignGaps(t.Context(), f.DB, []ledger.Slot{f.ID.Slot()}, time.Now().Add(time.Hour)))
	expect(1, 0, "it was stored long before the log broke")

	require.NoError(t, inspect.SignGaps(t.Context(), f.DB, []ledger.Slot{f.ID.Slot()}, time.Now().Add(-time.Hour)))
	expect(0, 1, "a signed gap")

	f.edit("DELETE FROM entries WHERE id = 4")
	expect(1, 1, "more is missing than was signed")

	f.edit("UPDATE gaps SET last_revision = 3")
	expect(1, 0, "a gap widened by hand")

	require.NoError(t, f.DB.Write(t.Context(), func(tx *records.Tx) error {
		return tx.PutGaps([]records.Gap{{Candidate: f.ID, Document: ledger.Form("other"), FirstRevision: 2, LastRevision: 3}})
	}))
	expect(1, 1, "another document's gap")
}
