//go:build stack

package e2e_test

import (
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/invent"
	"zhiyuan/test/rig"
)

func TestShardedSealHoldsTheLastSaves(t *testing.T) {
	sealHoldsTheLastSaves(t, rig.NewSite(t, "--stack", rig.OpenStack(t).Addresses()))
}

func TestSealRefusesWhileAShardIsAway(t *testing.T) {
	stack := rig.OpenStack(t)
	site := rig.NewSite(t, "--stack", stack.Addresses())
	site.ImportBatch(invent.GroupsBatch, 10)
	closeAt(t, site, time.Now().Add(-time.Minute))
	stack.Kill("redis-1")
	out, err := site.Command("seal", invent.GroupsBatch, "--out", "result").CombinedOutput()
	require.Error(t, err)
	require.Regexp(t, `(?m)^zhiyuan: .*shard-1`, string(out))
	require.NoDirExists(t, filepath.Join(site.Dir, "result"))

	stack.Start("redis-1")
	require.Contains(t, string(site.Run("seal", invent.GroupsBatch, "--out", "result")), "seal 1")
}
