//go:build stack

package restore_test

import (
	"fmt"
	"path/filepath"
	"slices"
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
	onReplica := append(slices.Clone(s.Env), "ZHIYUAN_MYSQL="+stack.MySQLReplica+name)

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

// Behind one address, a failover can come between a rebuild's fence and its load.
func TestALoadStopsIfItsFenceIsGone(t *testing.T) {
	st := rig.OpenStack(t)
	stackFile, stack := twoShards(t, st)
	site := rig.NewSite(t, "--stack", stackFile)
	site.Serve()
	db := connect(t, stack.MySQL+database(t, filepath.Join(site.Dir, "zhiyuan.yaml")))
	awaitFence := func(epoch int) {
		rig.Eventually(t, fmt.Sprint("fence ", epoch), func() error {
			return db.QueryRowContext(t.Context(), "SELECT fence FROM slots WHERE fence = ? LIMIT 1", epoch).Scan(new(int))
		})
	}

	blocker := connect(t, stack.MySQL+database(t, filepath.Join(site.Dir, "zhiyuan.yaml")))
	execute(t, blocker, "LOCK TABLES lookups WRITE")
	emptyRedis(st, "redis-0")
	awaitFence(2)
	execute(t, db, "UPDATE slots SET fence = 1")
	execute(t, blocker, "UNLOCK TABLES")
	awaitFence(3)
}
