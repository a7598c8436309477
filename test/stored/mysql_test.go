//go:build stack

package stored_test

import (
	"database/sql"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
	"zhiyuan/test/rig"
)

func TestMySQLOpens(t *testing.T) { eachVersion(t, version.mysqlOpens) }

// mysqlOpens migrates the dump in MySQL, and then serves a copy, since the shards that it names are long gone.
func (v version) mysqlOpens(t *testing.T) {
	var cfg config.Config
	require.NoError(t, cfg.UseStack(sitetest.Stack(t)))
	require.NoError(t, records.CreateMySQL(t.Context(), cfg.MySQL))
	loader, err := sql.Open("mysql", cfg.MySQL+"?multiStatements=true")
	require.NoError(t, err)
	defer loader.Close()
	_, err = loader.ExecContext(t.Context(), string(v.read(t, "mysql.sql")))
	require.NoError(t, err)

	db, err := records.OpenMySQL(t.Context(), cfg.MySQL, v.keys(t))
	require.NoError(t, err)
	defer db.Close()
	site := rig.Empty(t)
	path := filepath.Join(site.Dir, "zhiyuan.db")
	_, err = db.Dump(t.Context(), path, func(int64) {})
	require.NoError(t, err)
	copied, err := records.OpenSQLite(t.Context(), path, v.keys(t))
	require.NoError(t, err)
	require.NoError(t, errors.Join(copied.LeaveServers(t.Context()), copied.Close()))
	v.serves(t, site)
}
