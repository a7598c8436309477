//go:build stack

package records

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/keys"
)

func TestACopyIsExactAndOfOneMoment(t *testing.T) {
	ctx, ring, dir := t.Context(), keys.Generate(), t.TempDir()
	openFile := func(name string) *DB {
		db, err := OpenSQLite(ctx, filepath.Join(dir, name), ring)
		require.NoError(t, err)
		t.Cleanup(func() { require.NoError(t, db.Close()) })
		return db
	}
	require.NoError(t, CreateSQLite(filepath.Join(dir, "first")))
	first := openFile("first")
	require.NoError(t, first.Write(ctx, func(tx *Tx) error {
		return tx.orm.Exec(`INSERT INTO seals VALUES ('007', 1, '', NULL, x''), ('𠮷''\', -9223372036854775807, 'a ', x'00ff275c', x'3132')`).Error
	}))

	stack, err := config.LoadStack(filepath.Join(os.Getenv("ZHIYUAN_STACK"), "stack.yaml"))
	require.NoError(t, err)
	dsn := stack.MySQL + "copy_" + rand.Text()
	side, err := OpenSide(ctx, dsn, ring)
	require.NoError(t, err)
	defer func() { require.NoError(t, side.Close()) }()
	require.NoError(t, side.Fill(ctx, first, func(int64) {}))
	_, err = OpenMySQL(ctx, dsn, ring)
	require.ErrorContains(t, err, "Unknown database", "it can be seen before it is published")

	// An early table has a row, so this write comes while the copy is under way, and before it reads seals.
	require.NoError(t, side.Audit(ctx, AuditRecord{}))
	_, err = side.Dump(ctx, filepath.Join(dir, "second"), func(int64) { require.NoError(t, side.PutSeal(ctx, Seal{Batch: "late", Number: 1})) })
	require.NoError(t, err)

	seals := func(db *DB) (rows []string) {
		const query = "SELECT quote(batch) || quote(number) || quote(state) || quote(manifest) || quote(signature) FROM seals ORDER BY batch"
		require.NoError(t, db.read(ctx).Raw(query).Scan(&rows).Error)
		return rows
	}
	require.Len(t, seals(first), 2)
	require.Equal(t, seals(first), seals(openFile("second")))
}
