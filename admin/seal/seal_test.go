package seal

import (
	"context"
	"crypto/ed25519"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/export"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/receipt"
	"zhiyuan/internal/result"
	"zhiyuan/internal/sitetest"
)

func seal(t *testing.T, s *sitetest.Site) (Report, error) { return sealDeclaring(t, s, "") }

func sealDeclaring(t *testing.T, s *sitetest.Site, damage string) (Report, error) {
	dir := t.TempDir()
	return Batch(t.Context(), admintest.Job(s), "benke", Options{
		Folder: func(n int) string { return filepath.Join(dir, fmt.Sprint(n)) }, DeclareDamage: damage,
	})
}

func publicKeys(s *sitetest.Site) []ed25519.PublicKey {
	return slices.Collect(maps.Values(s.Keys.PublicKeys()))
}

func verify(t *testing.T, s *sitetest.Site, r Report, examNumber string) result.Checked {
	t.Helper()
	checked, err := result.Verify(os.DirFS(r.Folder), publicKeys(s), examNumber)
	require.NoError(t, err)
	return checked
}

func receiptOf(p sitetest.Person, e *ledger.Entry) receipt.Receipt {
	return receipt.Receipt{Statement: receipt.Statement{ExamNumber: p.ExamNumber, Batch: "benke", Revision: e.Revision, SavedAt: e.Arrival, Entry: e.Digest.String()}}
}

func TestEveryCandidateHasAnOutcome(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		b := sitetest.Batch()
		b.Counts = filing.ConfirmedCounts
		s.PutBatch(b, sitetest.Rows())
		people := map[result.Outcome]sitetest.Person{}
		for n, outcome := range result.Outcomes {
			p := s.Register(sitetest.Profile(n))
			if people[outcome] = p; outcome == result.NotFiled {
				continue
			}
			admintest.Act(t, s, p, filing.Save, sitetest.Choices(n+1))
			switch outcome {
			case result.Abandoned:
				admintest.Act(t, s, p, filing.Save, nil)
			case result.Filed, result.AgainstRules, result.Suspended:
				admintest.Act(t, s, p, filing.Confirm, nil)
			}
		}
		suspended := people[result.Suspended]
		suspended.Suspended = true
		s.Correct(suspended, ledger.Correct)
		s.PutBatch(b, slices.DeleteFunc(sitetest.Rows(), func(r filing.Row) bool { return r.College == "0002" }))
		admintest.Close(s)

		r, err := seal(t, s)
		require.NoError(t, err)
		require.Equal(t, len(people), r.Candidates)
		for outcome, p := range people {
			line := verify(t, s, r, p.ExamNumber).Line
			require.Equal(t, outcome, line.Outcome)
			require.Equal(t, outcome.Counts(), len(line.Choices) > 0)
			require.Equal(t, outcome == result.AgainstRules, len(line.Faults) > 0)
		}
	})
}

func TestItWaitsForEveryDeadline(t *testing.T) {
	s, later := sitetest.Embedded(t), time.Now().Add(time.Hour)
	b := sitetest.Batch()
	refused := func(cause string) {
		t.Helper()
		s.PutBatch(b, nil)
		_, err := seal(t, s)
		require.ErrorContains(t, err, cause)
		require.NoError(t, s.Catalog.Refresh(t.Context()))
		require.False(t, s.Catalog.Snapshot().Batch("benke").Sealed)
	}
	refused("is open until")
	b.Closes, b.ConfirmExtra = time.Now().Add(-time.Minute), time.Hour
	refused("is open until")
	b.ConfirmExtra, b.Extensions = 0, []filing.Extension{{District: "西区", Until: later}}
	refused("is open for 西区")
	p := sitetest.Profile(1)
	b.Extensions, p.Extensions = nil, map[string]time.Time{"benke": later}
	s.Register(p)
	refused("is open for the candidate " + p.ExamNumber)
}

func TestItRefusesDamage(t *testing.T) {
	for name, tampering := range map[string]string{
		"an earlier revision removed": "DELETE FROM entries WHERE document = 'form/benke' AND digest <> ?",
		"an earlier revision changed": "UPDATE entries SET body = SUBSTR(body, 1, 90) WHERE document = 'form/benke' AND digest <> ?",
		"the last revision changed":   "UPDATE entries SET body = SUBSTR(body, 1, 90) WHERE digest = ?",
		"the form hidden":             "DELETE FROM documents WHERE digest = ?",
		"the candidate hidden":        "DELETE FROM candidates WHERE ? IS NOT NULL",
	} {
		t.Run(name, func(t *testing.T) {
			sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
				s.PutBatch(sitetest.Batch(), sitetest.Rows())
				p := s.Register(sitetest.Profile(1))
				admintest.Act(t, s, p, filing.Save, sitetest.Choices(1))
				last := admintest.Act(t, s, p, filing.Save, sitetest.Choices(2))
				admintest.Close(s)
				require.NoError(t, s.Ledger.Sync(t.Context()))
				admintest.Tamper(t, s, tampering, last.Digest[:])

				if strings.HasPrefix(name, "an earlier") {
					_, err := seal(t, s)
					require.ErrorContains(t, err, "--declare-damage")
					r, err := sealDeclaring(t, s, "坏盘")
					require.NoError(t, err)
					require.Contains(t, verify(t, s, r, "").Incidents[0], p.ExamNumber)
					return
				}
				r, err := sealDeclaring(t, s, "no reason excuses this")
				require.ErrorIs(t, err, ErrDiffers)
				require.ErrorContains(t, err, p.ExamNumber)
				left, _ := os.ReadDir(filepath.Dir(r.Folder))
				require.Empty(t, left)
			})
		})
	}
}

func TestReopening(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		p := s.Register(sitetest.Profile(1))
		early := receiptOf(p, admintest.Act(t, s, p, filing.Save, sitetest.Choices(1)))
		last := receiptOf(p, admintest.Act(t, s, p, filing.Save, sitetest.Choices(2)))
		admintest.Close(s)
		first, err := seal(t, s)
		require.NoError(t, err)
		checked := verify(t, s, first, p.ExamNumber)
		require.NoError(t, checked.Counted(last))
		require.ErrorContains(t, checked.Counted(early), "followed by revision 2")
		lost := last
		lost.Statement.Revision++
		require.ErrorContains(t, checked.Counted(lost), "LACKS THIS SAVE")

		w := s.SignIn(p)
		require.ErrorIs(t, s.Ledger.Append(t.Context(), w.Change(w.Read().Entry, "late")), ledger.ErrSealed)
		_, err = Reopen(t.Context(), admintest.Job(s), "benke", "停电")
		require.NoError(t, err)
		s.PutBatch(sitetest.Batch(), nil)
		again := receiptOf(p, admintest.Act(t, s, p, filing.Save, sitetest.Choices(3)))
		admintest.Close(s)

		second, err := seal(t, s)
		require.NoError(t, err)
		require.Equal(t, []any{2, first.Digest}, []any{second.Seal, second.Supersedes})
		require.NoError(t, verify(t, s, second, p.ExamNumber).Counted(again))
		require.ErrorContains(t, checked.Counted(again), "later seal")
	})
}

func TestTheResultOutlivesChangesToTheRoster(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	p := s.Register(sitetest.Profile(1))
	admintest.Act(t, s, p, filing.Save, sitetest.Choices(1))
	admintest.Close(s)
	first, err := seal(t, s)
	require.NoError(t, err)
	s.Correct(p, ledger.Remove)
	s.Register(sitetest.Profile(2))

	again, err := seal(t, s)
	require.NoError(t, err)
	require.True(t, again.Again)
	require.Equal(t, first.Digest, verify(t, s, again, "").Digest)

	path := filepath.Join(t.TempDir(), "forms.csv")
	_, err = export.Forms(t.Context(), admintest.Job(s), "benke", path, export.Options{})
	require.NoError(t, err)
	require.Equal(t, "封存1", admintest.ReadCSV(t, path)[0]["状态"])
	admintest.Tamper(t, s, "DELETE FROM documents WHERE document = 'form/benke'")
	_, err = export.Forms(t.Context(), admintest.Job(s), "benke", path, export.Options{})
	require.ErrorContains(t, err, "no longer holds what seal 1")
}

func TestAStoppedSealGoesOnUnderItsNumber(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	admintest.Close(s)
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	j := admintest.Job(s)
	j.Progress = func(step string, _, _ int64) {
		if step == "Checking every entry" {
			stop()
		}
	}
	_, err := Batch(ctx, j, "benke", Options{Folder: func(int) string { return t.TempDir() }})
	require.ErrorContains(t, err, "can be run again")
	r, err := seal(t, s)
	require.NoError(t, err)
	require.Equal(t, 1, r.Seal)
}

func TestVerifyFindsAnyAlteredFile(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	admintest.Act(t, s, s.Register(sitetest.Profile(1)), filing.Save, sitetest.Choices(1))
	admintest.Close(s)
	r, err := seal(t, s)
	require.NoError(t, err)
	_, err = result.Verify(os.DirFS(r.Folder), publicKeys(sitetest.Embedded(t)), "")
	require.ErrorIs(t, err, result.ErrSignature)

	for _, name := range []string{result.LinesFile, result.PlanFile, result.ManifestFile, result.SignatureFile} {
		path := filepath.Join(r.Folder, name)
		good, err := os.ReadFile(path)
		require.NoError(t, err)
		flipped := slices.Clone(good)
		flipped[len(good)-24] ^= 1
		for _, bad := range [][]byte{flipped, good[:len(good)-1], slices.Concat(good, good), nil} {
			require.NoError(t, os.WriteFile(path, bad, 0o600))
			_, err = result.Verify(os.DirFS(r.Folder), publicKeys(s), "")
			require.Error(t, err, name)
		}
		require.NoError(t, os.WriteFile(path, good, 0o600))
	}
	verify(t, s, r, "")
}
