//go:build stack

package restore_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

func TestConvertKeepsEverything(t *testing.T) {
	stackFile, stack := twoShards(t, rig.OpenStack(t))
	s := newSeason(t)
	s.saveAll()
	c := s.clients[0]
	read := func(path string) (answer map[string]any) {
		require.NoError(t, c.Do(t.Context(), http.MethodGet, path, nil, &answer))
		return answer
	}
	const receiptPath = "/api/v1/forms/" + batch + "/revisions/1/receipt"
	receipt := read(receiptPath)
	refused(t, s.Site, "is in use", "convert", "--stack", stackFile)
	s.saveAll()
	s.node.Kill()

	killOnceFilled(t, s.Site, connect(t, stack.MySQL), "zhiyuan.yaml.partial", "convert", "--stack", stackFile)
	refused(t, s.Site, "zhiyuan.db: no such file", "reconcile")

	// Were the file put back and served, the copy would be stale.
	file := filepath.Join(s.Dir, "zhiyuan.db")
	require.NoError(t, os.Rename(file+".retired", file))
	refused(t, s.Site, "never overwritten", "convert", "--stack", stackFile)
	require.NoError(t, os.Rename(file, file+".retired"))

	s.Run("convert", "--stack", stackFile)
	refused(t, s.Site, "sharded already", "convert", "--stack", stackFile)
	s.node.Start()
	s.holds(s.saved)
	require.Equal(t, receipt, read(receiptPath))
	s.saveAll()
	s.whole()
}
