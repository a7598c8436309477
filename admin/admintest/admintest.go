// Package admintest lets the tests of an operator's jobs act as operator and as candidate.
package admintest

import (
	"database/sql"
	"encoding/csv"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
)

// Job is the operator "王工" at work on the site.
func Job(s *sitetest.Site) job.Job { return job.Job{Site: s.Site, Operator: "王工"} }

// Text is a file with these lines.
func Text(lines ...string) intake.Source {
	return intake.Bytes("file.csv", []byte(strings.Join(lines, "\n")))
}

// Errors words a report's errors, a line each.
func Errors(r *intake.Report) string {
	var lines []string
	for _, p := range r.Errors {
		lines = append(lines, p.Error())
	}
	return strings.Join(lines, "\n")
}

// Act does to a form of the batch "benke" what a candidate's request would, and returns its entry.
func Act(t testing.TB, s *sitetest.Site, p sitetest.Person, act filing.Act, choices []filing.Choice) *ledger.Entry {
	t.Helper()
	w := s.SignIn(p)
	previous, now := w.Read().Entry, s.Ledger.Now(p.ID)
	form, err := s.Codec.Form(previous)
	require.NoError(t, err)
	form, err = form.Apply(filing.Request{Act: act, Choices: choices, Arrival: now}, s.Catalog.Snapshot().Batch("benke").Plan, &p.Profile)
	require.NoError(t, err)
	entry, err := s.Codec.FormEntry(dossier.Step{Candidate: p.ID, Previous: previous, Action: ledger.Action(act), Arrival: now}, sitetest.Form, form)
	require.NoError(t, err)
	require.NoError(t, s.Ledger.Append(t.Context(), ledger.Change{Entry: entry, Session: w.Session}))
	return entry
}

// Close moves the deadline of the batch "benke" into the past.
func Close(s *sitetest.Site) {
	b := *s.Catalog.Snapshot().Batch("benke").Batch
	b.Closes = time.Now().Add(-time.Minute)
	s.PutBatch(&b, nil)
}

// ReadCSV reads a written table with another parser than the product's, as one map a row.
func ReadCSV(t testing.TB, path string) (rows []map[string]string) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(string(text), "\ufeff"))).ReadAll()
	require.NoError(t, err)
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, header := range lines[0] {
			row[header] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// Tamper runs a statement on the site's database, as someone with access to it could.
func Tamper(t testing.TB, s *sitetest.Site, statement string, args ...any) {
	t.Helper()
	driver, address := "sqlite", s.Config.SQLite
	if s.Config.Sharded() {
		driver, address = "mysql", s.Config.MySQL
	}
	db, err := sql.Open(driver, address)
	require.NoError(t, err)
	defer db.Close()
	_, err = db.ExecContext(t.Context(), statement, args...)
	require.NoError(t, err)
}
