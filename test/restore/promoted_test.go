//go:build stack

package restore_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

func TestPromotedReplicaCatchesUp(t *testing.T) {
	st := rig.OpenStack(t)
	st.Borrow("mysql-replica")
	stackFile, stack := twoShards(t, st)
	replica := connect(t, stack.MySQLReplica)
	s := newSeason(t, "--stack", stackFile)
	name := database(t, filepath.Join(s.Dir, "zhiyuan.yaml"))
	registered := func() (n int) {
		_ = replica.QueryRowContext(t.Context(), "SELECT COUNT(*) FROM "+name+".candidates").Scan(&n) // 0 until it has the table
		return n
	}
	replicated := len(s.clients)
	require.Eventually(t, func() bool { return registered() == replicated }, rig.Patience, rig.Patience/6000)
	onReplica := append(s.Env[:len(s.Env):len(s.Env)], "ZHIYUAN_MYSQL="+stack.MySQLReplica+name)

	execute(t, replica, "STOP REPLICA IO_THREAD")
	s.enrol(10)
	emptyRedis(st, "redis-0")
	s.saveAll()
	s.whole()
	st.Kill("mysql")
	s.saveAll()
	emptyRedis(st, "redis-1")
	require.Equal(t, replicated, registered(), "the replica does not lag")

	s.Env = onReplica
	refused(t, s.Site, "still a replica", "restore", "--promoted")
	execute(t, replica, "STOP REPLICA")
	execute(t, replica, "RESET REPLICA ALL")
	require.Contains(t, string(s.Run("restore", "--promoted")), batch)
	require.Equal(t, len(s.clients), registered())

	s.node.Kill()
	emptyRedis(st, "redis-0")
	s.node.Start()
	s.holds(s.saved)
	s.saveAll()
	s.whole()
}
