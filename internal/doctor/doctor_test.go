package doctor

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
	"zhiyuan/internal/sitetest"
)

// troubles returns the checks that are not OK, apart from this machine's disk.
func troubles(t *testing.T, r Report) map[string]Verdict {
	t.Helper()
	found := map[string]Verdict{}
	for _, c := range r {
		assert.Equal(t, c.Verdict == OK, c.Remedy == "", "the remedy of %+v", c)
		if c.Verdict != OK && c.Name != "disk" {
			found[c.Name] = c.Verdict
		}
	}
	return found
}

func byHand(statement string) func(*testing.T, string) error {
	return func(t *testing.T, dir string) error {
		db, err := sql.Open("sqlite", filepath.Join(dir, site.SQLiteFile))
		require.NoError(t, err)
		defer db.Close()
		_, err = db.Exec(statement)
		return err
	}
}

func overwrite(name, content string) func(*testing.T, string) error {
	return func(_ *testing.T, dir string) error {
		return os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600)
	}
}

func remove(name string) func(*testing.T, string) error {
	return func(_ *testing.T, dir string) error { return os.Remove(filepath.Join(dir, name)) }
}

func TestABrokenSiteIsReportedOn(t *testing.T) {
	for name, c := range map[string]struct {
		damage func(t *testing.T, dir string) error
		want   map[string]Verdict
	}{
		"new":              {byHand("SELECT 1"), map[string]Verdict{"batches": Warning}},
		"misspelt setting": {overwrite(site.ConfigFile, "sqllite: x"), map[string]Verdict{"configuration": Failure}},
		"no keys":          {remove("keys.json"), map[string]Verdict{"keys": Failure, "batches": Warning}},
		"no database":      {remove(site.SQLiteFile), map[string]Verdict{"database": Failure}},
		"not a database":   {overwrite(site.SQLiteFile, "a letter that was saved over it"), map[string]Verdict{"database": Failure}},
		"emptied database": {overwrite(site.SQLiteFile, ""), map[string]Verdict{"schema": Failure}},
		"newer schema":     {byHand("INSERT INTO schema_versions (version_id, is_applied) VALUES (9999, 1)"), map[string]Verdict{"schema": Failure}},
		"older schema":     {byHand("DELETE FROM schema_versions WHERE version_id = 10"), map[string]Verdict{"schema": Warning}},
		"newer entry key":  {byHand("UPDATE settings SET value = '2' WHERE name = 'entry_keys'"), map[string]Verdict{"database keys": Failure, "batches": Warning}},
		"a copy of MySQL":  {byHand("REPLACE INTO settings (name, value) VALUES ('server_id', '1')"), map[string]Verdict{"database origin": Failure, "batches": Warning}},
		"another site's keys": {func(t *testing.T, dir string) error {
			require.NoError(t, remove("keys.json")(t, dir))
			return keys.Generate().Save(filepath.Join(dir, "keys.json"))
		}, map[string]Verdict{"database keys": Failure, "batches": Warning}},
		"keys open to all": {func(_ *testing.T, dir string) error {
			return os.Chmod(filepath.Join(dir, "keys.json"), 0o644)
		}, map[string]Verdict{"keys": Warning, "batches": Warning}},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			path, err := site.Create(t.Context(), dir, config.Default(), nil)
			require.NoError(t, err)
			require.NoError(t, c.damage(t, dir))
			assert.Equal(t, c.want, troubles(t, Examine(t.Context(), path)))
			assert.Equal(t, c.want, troubles(t, Examine(t.Context(), path)), "the first look changed something")
		})
	}
}

func TestABatchWithoutAPlanFailsOnceItOpens(t *testing.T) {
	s := sitetest.Embedded(t)
	batch := invent.Batch(invent.GroupsBatch, time.Now())
	examineAfter := func(change func(*records.Tx) error) map[string]Verdict {
		require.NoError(t, s.DB.Write(t.Context(), change))
		return troubles(t, Examine(t.Context(), s.Path))
	}
	opening := func(in time.Duration) func(*records.Tx) error {
		batch.Opens = time.Now().Add(in)
		return func(tx *records.Tx) error { return tx.PutBatch(batch) }
	}
	assert.Equal(t, map[string]Verdict{"batch benke": Warning}, examineAfter(opening(time.Hour)))
	assert.Equal(t, map[string]Verdict{"batch benke": Failure}, examineAfter(opening(-time.Hour)))
	assert.Empty(t, examineAfter(func(tx *records.Tx) error { return tx.PutPlan(batch.Code, 0, invent.Province(1).Plan(batch, 3).Rows) }))
}

func TestClocksAndGaugesAreJudged(t *testing.T) {
	var r Report
	r.clock("close", 200*time.Millisecond)
	r.clock("ahead", 2*time.Second)
	r.clock("behind", -2*time.Second)
	r.gauge("half", 0.5, 0.9, "free some")
	r.gauge("filling", 0.8, 0.9, "free some")
	r.gauge("full", 0.9, 0.9, "free some")
	assert.Equal(t, map[string]Verdict{"ahead": Failure, "behind": Failure, "filling": Warning, "full": Failure}, troubles(t, r))
}
