//go:build stack

package restore_test

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-sql-driver/mysql"
	"github.com/goccy/go-yaml"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/invent"
	"zhiyuan/test/rig"
)

// twoShards writes a stack file with the first two shards, after any changes, and returns the whole stack too.
func twoShards(t *testing.T, st *rig.Stack, changes ...func(*config.Stack)) (path string, all *config.Stack) {
	t.Helper()
	all, err := config.LoadStack(st.Addresses())
	require.NoError(t, err)
	two := config.Stack{MySQL: all.MySQL, NameServers: all.NameServers, Shards: slices.Clone(all.Shards[:2])}
	for _, change := range changes {
		change(&two)
	}
	text, err := yaml.Marshal(two)
	require.NoError(t, err)
	path = filepath.Join(t.TempDir(), "stack.yaml")
	require.NoError(t, os.WriteFile(path, text, 0o600))
	return path, all
}

// database returns the name of a site's MySQL database.
func database(t *testing.T, configFile string) string {
	t.Helper()
	cfg, err := config.AsWritten(configFile)
	require.NoError(t, err)
	dsn, err := mysql.ParseDSN(cfg.MySQL)
	require.NoError(t, err)
	return dsn.DBName
}

func connect(t *testing.T, dsn string) *sql.DB {
	t.Helper()
	db, err := sql.Open("mysql", dsn)
	require.NoError(t, err)
	t.Cleanup(func() { _ = db.Close() })
	return db
}

func execute(t *testing.T, db *sql.DB, statement string) {
	t.Helper()
	_, err := db.ExecContext(t.Context(), statement)
	require.NoError(t, err)
}

func emptyRedis(st *rig.Stack, names ...string) {
	st.Wipe(names...)
	st.Start(names...)
}

// killOnceFilled kills a command as soon as the site's database has its tables.
func killOnceFilled(t *testing.T, site *rig.Site, server *sql.DB, configFile string, args ...string) {
	t.Helper()
	cmd := site.Command(args...)
	require.NoError(t, cmd.Start())
	defer func() {
		_ = cmd.Process.Kill()
		require.Error(t, cmd.Wait(), "it finished before it was killed")
	}()
	rig.Eventually(t, "MySQL to be filled", func() error {
		cfg, err := config.Load(filepath.Join(site.Dir, configFile))
		if err == nil {
			_, err = server.ExecContext(t.Context(), "SELECT 1 FROM "+cfg.Cluster.Namespace+".entries LIMIT 1")
		}
		return err
	})
}

func TestShardedGetsLaterChangesBack(t *testing.T) {
	st := rig.OpenStack(t)
	stackFile, stack := twoShards(t, st)
	server := connect(t, stack.MySQL)
	s := newSeason(t, "--stack", stackFile)
	before := slices.Clone(s.saved)
	s.underTraffic("backup", "b")
	refused(t, s.Site, "never overwritten", "restore", "b")

	s.enrol(10)
	s.saveAll()
	emptyRedis(st, "redis-0")
	s.saveAll()
	third := stack.Shards[2]
	s.Run("shard", "add", third.Name, "--redis", third.Redis, "--broker", third.Broker)
	s.saveAll()
	majors := rig.Province.Forms(s.ImportBatch(invent.MajorsBatch, 100))
	_, err := s.clients[0].Save(t.Context(), invent.MajorsBatch, 0, majors.Full(&s.clients[0].Profile, 1))
	require.NoError(t, err)

	// The node goes on serving without MySQL, and must not rebuild a Redis from the backup alone.
	execute(t, server, "DROP DATABASE "+database(t, filepath.Join(s.Dir, "zhiyuan.yaml")))
	s.saveAll()
	emptyRedis(st, "redis-1")
	killOnceFilled(t, s.Site, server, "zhiyuan.yaml", "restore", "b")
	out := string(s.Run("restore", "b"))
	require.Contains(t, out, fmt.Sprintf("Forms of %s were saved under plan version 1", invent.MajorsBatch))
	require.Regexp(t, third.Name+` .* active +341 +341 `, out)
	s.holds(s.saved)
	s.whole()

	emptyRedis(st, "redis-0", "redis-1", "redis-2")
	s.holds(s.saved)
	s.saveAll()
	refused(t, s.Site, "never overwritten", "restore", "b")

	// On other servers the same backup is only itself.
	s.node.Stop()
	s.clients = s.clients[:len(before)]
	s.Run("restore", "b", "--into", "new", "--stack", stackFile)
	s.Env = append(s.Env, "ZHIYUAN_CONFIG=new/zhiyuan.yaml")
	refused(t, s.Site, "cannot be replayed here", "restore", "b")
	s.serveFrom(s.Serve())
	s.holds(before)
	require.Equal(t, before[len(before)-1], s.saved[len(before)-1])
	s.whole()
}

func TestRedisMakesUpForALostLog(t *testing.T) {
	st := rig.OpenStack(t)
	stackFile, stack := twoShards(t, st)
	s := newSeason(t, "--stack", stackFile)
	s.Run("backup", "b")
	emptyRedis(st, "redis-0")
	s.enrol(10)
	s.saveAll()
	s.saveAll()
	s.node.Stop()

	execute(t, connect(t, stack.MySQL), "DROP DATABASE "+database(t, filepath.Join(s.Dir, "zhiyuan.yaml")))
	st.Wipe("broker-0")
	st.Start("broker-0")
	s.Run("restore", "b")
	require.Regexp(t, `: 0 repaired, 0 unresolved, [1-9]\d* signed gaps`, string(s.Run("reconcile")))
	emptyRedis(st, "redis-0")
	s.node.Start()
	s.holds(s.saved)
	require.Len(t, s.Export(batch), len(s.clients))
}
