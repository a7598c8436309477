package e2e_test

import (
	"encoding/json"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
	"zhiyuan/test/rig"
)

func TestANodeRemovesTheShadowsOfAKilledRehearsal(t *testing.T) {
	s := rig.NewSite(t)
	node := s.Serve()
	s.ImportBatch("benke", 20)
	rehearse := []string{"rehearse", "--url", node.URL, "--batch", "benke", "--candidates", "50", "--rate", "50", "--spike", "2"}
	inside := sitetest.Open(t, filepath.Join(s.Dir, "zhiyuan.yaml"))
	present := func(want bool) func() error {
		return func() error {
			view, err := inside.Ledger.Read(t.Context(), inside.Keys.Candidate("SHADOW-00000000", "SHADOW-00000000"), ledger.Profile)
			require.NoError(t, err)
			if _, err := inside.Codec.Profile(view.Versions[0].Entry); (err == nil) != want {
				return errors.New("not yet")
			}
			return nil
		}
	}
	killed := s.Command(rehearse...)
	require.NoError(t, killed.Start())
	rig.Eventually(t, "the shadows to come", present(true))
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())
	node.Stop()
	node.Start()
	rig.Eventually(t, "the shadows to go", present(false))

	var report struct{ Acknowledged, Lost int }
	require.NoError(t, json.Unmarshal(s.Run(append(rehearse, "--duration", "1s", "--json")...), &report))
	assert.Positive(t, report.Acknowledged)
	assert.Zero(t, report.Lost)
	assert.Empty(t, s.Export("benke"))
}
