//go:build stack

package front_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

func promtool(t *testing.T, input string, args ...string) {
	t.Helper()
	cmd := exec.Command("promtool", args...)
	cmd.Dir, cmd.Stdin = filepath.Join(rig.Root(), "deploy", "prometheus"), strings.NewReader(input)
	out, err := cmd.CombinedOutput()
	assert.NoError(t, err, string(out))
}

func source(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(rig.Root(), path))
	require.NoError(t, err)
	return string(text)
}

func TestEveryAlertFiresAndIsExplained(t *testing.T) {
	promtool(t, "", "check", "config", "prometheus.yml")
	promtool(t, "", "test", "rules", "alerts_test.yml")
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(source(t, "deploy/prometheus/alerts.yml"), -1) {
		assert.Contains(t, source(t, "deploy/prometheus/alerts_test.yml"), "alertname: "+alert[1]+"\n")
		assert.Contains(t, source(t, "docs/monitoring.md"), "`"+alert[1]+"`")
	}
}

func TestMetrics(t *testing.T) {
	stack := rig.OpenStack(t)
	s := rig.NewSite(t, "--stack", stack.Addresses())
	nodes, clients := province(t, s, 1, 40)
	private, b := s.Process("serve").URL, browser{http.DefaultClient}
	watched := s.Serve("--role", "student", "--metrics-listen", strings.TrimPrefix(private, "http://"))
	await := func(pattern string) (metrics string) {
		rig.Eventually(t, pattern, func() error {
			if metrics = b.get(private + "/metrics").body; !regexp.MustCompile(`(?m)^` + pattern + `$`).MatchString(metrics) {
				return fmt.Errorf("the metrics are\n%s", metrics)
			}
			return nil
		})
		return metrics
	}

	// The only consumer stops, so these stay in the logs.
	nodes[0].Stop()
	for _, c := range clients {
		require.Equal(t, http.StatusOK, b.do(http.MethodPut, watched.URL+form, c.Token, emptyForm(0)).status)
	}
	b.do("BREW", watched.URL+"/typed-by-a-client", "", "")
	await(`zhiyuan_requests_total{method="PUT",route="/api/v1/forms/:batch",status="200"} 40`)
	await(`zhiyuan_shard_broker_disk_ratio{shard="shard-0"} 0\.\d+`)
	metrics := await(`zhiyuan_shard_backlog{shard="shard-0"} [1-9]\d*`)
	assert.NotRegexp(t, "BREW|typed-by|benke", metrics)
	promtool(t, metrics, "check", "metrics")

	for _, path := range []string{"deploy/prometheus/alerts.yml", "deploy/grafana/zhiyuan.json", "docs/monitoring.md"} {
		names := regexp.MustCompile(`\b(zhiyuan|process|go)_\w+`).FindAllString(source(t, path), -1)
		assert.NotEmpty(t, names)
		for _, name := range names {
			assert.Regexp(t, `(?m)^(# TYPE )?`+name+`[ {]`, metrics, "%s names %s", path, name)
		}
	}

	assert.Contains(t, b.get(private+"/debug/pprof/").body, "goroutine")
	assert.NotContains(t, b.get(watched.URL+"/debug/pprof/").body, "goroutine")
	assert.NotContains(t, b.get(watched.URL+"/metrics").body, "zhiyuan_")

	stack.Kill("redis-0")
	await(`zhiyuan_shard_breaker_open{server="redis",shard="shard-0"} 1`)
	await(`zhiyuan_shard_breaker_open{server="redis",shard="shard-1"} 0`)
	stack.Start("redis-0")
	await(`zhiyuan_shard_closed_slots{shard="shard-0"} 256`)
}
