package records

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/keys"
)

// made makes a database, runs the statements on it and closes it.
func made(t *testing.T, path string, ring *keys.Ring, statements ...string) string {
	t.Helper()
	require.NoError(t, CreateSQLite(path))
	db, err := OpenSQLite(t.Context(), path, ring)
	require.NoError(t, err, path)
	for _, statement := range statements {
		require.NoError(t, db.writer.orm.Exec(statement).Error)
	}
	require.NoError(t, db.Close())
	return path
}

// A later release may also fill a gap in the numbers.
func TestANewerSchemaIsRefused(t *testing.T) {
	for _, version := range []string{"9999", "9"} {
		ring := keys.Generate()
		path := made(t, filepath.Join(t.TempDir(), "db"), ring, "INSERT INTO schema_versions (version_id, is_applied) VALUES ("+version+", 1)")
		_, err := OpenSQLite(t.Context(), path, ring)
		assert.ErrorContains(t, err, "schema version "+version+",")
	}
}

func TestAnotherSitesKeysAreRefused(t *testing.T) {
	_, err := OpenSQLite(t.Context(), made(t, filepath.Join(t.TempDir(), "db"), keys.Generate()), keys.Generate())
	assert.ErrorContains(t, err, "another key file")
}

func TestOnlyAnExistingDatabaseIsOpened(t *testing.T) {
	path := filepath.Join(t.TempDir(), "db")
	_, err := OpenSQLite(t.Context(), path, keys.Generate())
	require.ErrorIs(t, err, os.ErrNotExist)
	assert.NoFileExists(t, path)

	require.NoError(t, os.WriteFile(path, []byte("a file that is something else"), 0o600))
	require.ErrorIs(t, CreateSQLite(path), os.ErrExist)
	_, err = OpenSQLite(t.Context(), path, keys.Generate())
	assert.ErrorContains(t, err, "not a database")
}

func TestOddPathsOpenThatFileDurablyAndPrivately(t *testing.T) {
	t.Chdir(t.TempDir())
	ring := keys.Generate()
	for _, path := range []string{"志愿 2027.db", "a?mode=memory&b#c", "100%41+;.db", "file:x"} {
		db, err := OpenSQLite(t.Context(), made(t, path, ring, "INSERT INTO settings VALUES ('kept', 'yes')"), ring)
		require.NoError(t, err, path)
		kept, err := db.Setting(t.Context(), "kept")
		require.NoError(t, err, path)
		var synchronous, journal string
		require.NoError(t, db.writer.sql.QueryRow("SELECT * FROM pragma_synchronous, pragma_journal_mode").Scan(&synchronous, &journal))
		assert.Equal(t, []string{"yes", "2", "wal"}, []string{kept, synchronous, journal}, path)
		for _, file := range []string{path, path + "-wal"} {
			info, err := os.Stat(file)
			require.NoError(t, err)
			assert.EqualValues(t, 0o600, info.Mode().Perm(), file)
		}
		require.NoError(t, db.Close())
	}
}
