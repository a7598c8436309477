package e2e_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/invent"
	"zhiyuan/internal/result"
	"zhiyuan/test/rig"
)

func TestEmbeddedSealHoldsTheLastSaves(t *testing.T) { sealHoldsTheLastSaves(t, rig.NewSite(t)) }

func put(t *testing.T, site *rig.Site, name, content string) string {
	t.Helper()
	require.NoError(t, os.WriteFile(filepath.Join(site.Dir, name), []byte(content), 0o600))
	return name
}

func closeAt(t *testing.T, site *rig.Site, deadline time.Time) {
	t.Helper()
	site.Run("import", "batches", put(t, site, "close.yaml", fmt.Sprintf("batches: [{code: %s, closes: %s}]", invent.GroupsBatch, deadline.Format(time.RFC3339Nano))))
}

func receiptFile(t *testing.T, site *rig.Site, f *filer, revision uint32) string {
	t.Helper()
	var answer struct{ Text string }
	require.NoError(t, f.Do(t.Context(), http.MethodGet, fmt.Sprintf("/api/v1/forms/%s/revisions/%d/receipt", f.batch, revision), nil, &answer))
	return filepath.Join(site.Dir, put(t, site, fmt.Sprint("receipt-", revision), answer.Text))
}

// sealHoldsTheLastSaves has everybody save until they are refused, while the operator tries again and again to seal.
func sealHoldsTheLastSaves(t *testing.T, site *rig.Site) {
	node := site.Serve()
	forms := rig.Province.Forms(site.ImportBatch(invent.GroupsBatch, 100))
	clients := site.ImportCandidates(40, node)
	filers := make([]*filer, len(clients))
	rig.Each(t, clients, func(ctx context.Context, i int, c *rig.Client) error {
		filers[i] = &filer{Client: c, t: t, batch: invent.GroupsBatch, forms: forms}
		return errors.Join(rig.Insist(ctx, c.Activate), rig.Insist(ctx, filers[i].save), rig.Insist(ctx, filers[i].save))
	})
	var traffic sync.WaitGroup
	for _, f := range filers {
		traffic.Go(func() {
			var err error
			for !rig.Refused(err) && t.Context().Err() == nil {
				err = f.save(t.Context())
			}
			assert.Equal(t, http.StatusForbidden, rig.Status(err), "%v", err)
		})
	}
	t.Cleanup(traffic.Wait)
	closeAt(t, site, time.Now().Add(2*time.Second))
	rig.Eventually(t, "the seal", func() error {
		out, err := site.Command("seal", invent.GroupsBatch, "--out", "result").CombinedOutput()
		if err != nil {
			require.Contains(t, string(out), "only after that deadline")
		}
		return err
	})
	traffic.Wait()

	text, err := os.ReadFile(filepath.Join(site.Dir, "result", result.LinesFile))
	require.NoError(t, err)
	lines, exported := strings.Split(strings.TrimSpace(string(text)), "\n"), site.Export(invent.GroupsBatch)
	require.Len(t, lines, len(filers))
	sealed := map[string]rig.Form{}
	for _, text := range lines {
		var line result.Line
		require.NoError(t, json.Unmarshal([]byte(text), &line))
		require.Equal(t, result.Filed, line.Outcome)
		sealed[line.ExamNumber] = rig.Form{Revision: line.Revision, Choices: line.Choices}
	}
	require.Equal(t, sealed, exported)
	for _, f := range filers {
		require.NoError(t, f.check(sealed[f.Profile.ExamNumber]))
	}

	// Elsewhere, with only the public key.
	offline, f := rig.Empty(t), filers[0]
	verify := []string{"verify", filepath.Join(site.Dir, "result"), "--key", put(t, offline, "key.pem", string(site.Run("public-key"))), "--receipt"}
	last := receiptFile(t, site, f, sealed[f.Profile.ExamNumber].Revision)
	require.Contains(t, string(offline.Run(append(verify, last)...)), "is the one that counted")
	out, err := offline.Command(append(verify, receiptFile(t, site, f, 1))...).CombinedOutput()
	require.Error(t, err)
	require.Contains(t, string(out), "is not the one that counted")
	node.Stop()
}
