//go:build stack

// Package front_test runs what deploy/ puts in front of a site and beside it: nginx, keepalived and Prometheus's rules.
package front_test

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

const form = "/api/v1/forms/benke"

func TestMain(m *testing.M) { rig.Main(m) }

type answer struct {
	status int
	header http.Header
	body   string
}

type browser struct{ *http.Client }

func through(n *rig.Nginx) browser {
	return browser{&http.Client{Transport: &http.Transport{TLSClientConfig: n.TLS, MaxIdleConnsPerHost: 64}}}
}

func (b browser) do(method, url, token, body string) answer {
	r, _ := http.NewRequest(method, url, strings.NewReader(body))
	r.Header.Set("Authorization", "Bearer "+token)
	res, err := b.Do(r)
	if err != nil {
		return answer{body: err.Error()}
	}
	defer res.Body.Close()
	content, err := io.ReadAll(res.Body)
	if err != nil {
		return answer{body: err.Error()}
	}
	if res.Uncompressed {
		res.Header.Set("Content-Encoding", "gzip")
	}
	return answer{res.StatusCode, res.Header, string(content)}
}

func (b browser) get(url string) answer { return b.do(http.MethodGet, url, "", "") }

func emptyForm(base int) string { return fmt.Sprintf(`{"base_revision":%d,"choices":[]}`, base) }

// province starts nodes, and returns candidates who are signed in.
func province(t *testing.T, s *rig.Site, nodeCount, candidates int) (nodes []*rig.Process, clients []*rig.Client) {
	t.Helper()
	s.Env = append(s.Env, "ZHIYUAN_TRUSTED_PROXIES=127.0.0.1/32")
	for range nodeCount {
		nodes = append(nodes, s.Serve())
	}
	s.ImportBatch("benke", 5)
	clients = s.ImportCandidates(candidates, nodes[0])
	rig.Each(t, clients, func(ctx context.Context, _ int, c *rig.Client) error { return rig.Insist(ctx, c.Activate) })
	return nodes, clients
}

func TestARollingRestartFailsNoRequest(t *testing.T) {
	s := rig.NewSite(t, "--stack", rig.OpenStack(t).Addresses())
	nodes, clients := province(t, s, 4, 24)
	nginx := s.Nginx(nodes)
	b := through(nginx)

	var (
		traffic sync.WaitGroup
		rounds  atomic.Int64
	)
	ctx, stop := context.WithCancel(t.Context())
	defer traffic.Wait()
	defer stop()
	for _, c := range clients {
		traffic.Go(func() {
			ok := func(a answer) bool { return assert.Equal(t, http.StatusOK, a.status, a.body) }
			for base := 0; ctx.Err() == nil; base++ {
				signedIn := b.do(http.MethodPost, nginx.URL+"/api/v1/session", "", fmt.Sprintf(`{"id_number":%q,"key":%q}`, c.Profile.IDNumber, c.Key()))
				var session struct{ Token string }
				_ = json.Unmarshal([]byte(signedIn.body), &session) // without a token the save fails
				saved := b.do(http.MethodPut, nginx.URL+form, session.Token, emptyForm(base))
				read := b.do(http.MethodGet, nginx.URL+form, session.Token, "")
				if !ok(signedIn) || !ok(saved) || !ok(read) || !assert.Contains(t, read.body, fmt.Sprintf(`"revision":%d,`, base+1)) {
					return
				}
				rounds.Add(1)
			}
		})
	}
	someTraffic := func() {
		enough := rounds.Load() + int64(2*len(clients))
		require.Eventually(t, func() bool { return t.Failed() || rounds.Load() > enough }, rig.Patience, time.Millisecond)
	}
	for _, node := range nodes {
		someTraffic()
		node.Stop()
		someTraffic()
		node.Start()
	}
	someTraffic()
}

func TestAShardsCandidatesShareTheirNodes(t *testing.T) {
	s := rig.NewSite(t, "--stack", rig.OpenStack(t).Addresses())
	nodes, clients := province(t, s, 4, 24)
	nginx := s.Nginx(nodes, "proxy_read_timeout 20s;", "add_header Node $upstream_addr;")
	b, used := through(nginx), map[string]bool{}
	for _, c := range clients {
		pools := map[int]bool{}
		for range 6 {
			at := b.do(http.MethodGet, nginx.URL+form, c.Token, "").header.Get("Node")
			for i, node := range nodes {
				if node.URL == "http://"+at {
					pools[i%2], used[at] = true, true
				}
			}
		}
		assert.Len(t, pools, 1)
	}
	assert.Len(t, used, len(nodes))
}

func TestNginx(t *testing.T) {
	s := rig.NewSite(t)
	nodes, clients := province(t, s, 1, 1)
	nginx, token := s.Nginx(nodes, "max_conns=512", "max_conns=1", "max_conns=64", "max_conns=1"), clients[0].Token
	b := through(nginx)

	t.Run("serves the pages as a node does", func(t *testing.T) {
		asset := regexp.MustCompile(`/assets/[^"]+\.js`).FindString(b.get(nginx.URL).body)
		for _, path := range []string{"/", "/batches/benke", asset} {
			want, got := b.get(nodes[0].URL+path), b.get(nginx.URL+path)
			assert.Equal(t, want.body, got.body)
			names := []string{"Cache-Control", "Content-Encoding", "Vary", "X-Content-Type-Options"}
			if path != asset {
				names = append(names, "Content-Security-Policy", "Referrer-Policy", "Cross-Origin-Opener-Policy")
			}
			for _, name := range names {
				assert.Equal(t, want.header.Get(name), got.header.Get(name), "%s of %s", name, path)
			}
		}
		missing := b.get(nginx.URL + "/assets/gone.js")
		assert.Equal(t, http.StatusNotFound, missing.status)
		assert.Empty(t, missing.header.Get("Cache-Control"))
	})

	t.Run("keeps the console apart", func(t *testing.T) {
		for _, path := range []string{"/console/", "/api/v1/console/site", "/api/v1/%63onsole/site"} {
			assert.Equal(t, http.StatusNotFound, b.get(nginx.URL+path).status, path)
			assert.Equal(t, http.StatusOK, b.get(nginx.ConsoleURL+path).status, path)
		}
		assert.Equal(t, http.StatusNotFound, b.get(nginx.ConsoleURL+"/api/v1/site").status)
	})

	t.Run("refuses a large body as a node does", func(t *testing.T) {
		assert.Contains(t, b.do(http.MethodPut, nginx.URL+form, token, strings.Repeat(" ", 5<<20+1)).body, `"too_large"`)
	})

	t.Run("refuses beyond a node's queue, and has the save recorded", func(t *testing.T) {
		nodes[0].Signal(syscall.SIGSTOP)
		_, err := syscall.Wait4(nodes[0].PID(), nil, syscall.WUNTRACED, nil)
		require.NoError(t, err)
		answers := make(chan answer)
		for range 3 {
			go func() { answers <- b.do(http.MethodGet, nginx.URL+form, token, "") }()
		}
		refusals := []answer{<-answers}
		for range 2 {
			go func() { answers <- b.do(http.MethodPut, nginx.URL+form, token, emptyForm(0)) }()
		}
		refusals = append(refusals, <-answers)
		nodes[0].Signal(syscall.SIGCONT)
		for range 3 {
			if a := <-answers; a.status != http.StatusOK {
				refusals = append(refusals, a)
			}
		}
		require.Len(t, refusals, 3)
		for _, a := range refusals {
			assert.Equal(t, http.StatusServiceUnavailable, a.status)
			assert.Equal(t, "1", a.header.Get("Retry-After"))
			assert.Contains(t, a.body, `"code":"busy"`)
		}
		require.Eventually(t, func() bool {
			return strings.Contains(b.do(http.MethodGet, nginx.URL+"/api/v1/history", token, "").body, `"busy"`)
		}, rig.Patience, 50*time.Millisecond)
		assert.Contains(t, b.do(http.MethodGet, nginx.URL+form, token, "").body, `"revision":0`)
	})
}

func TestKeepalivedAcceptsItsConfiguration(t *testing.T) {
	text, err := os.ReadFile(filepath.Join(rig.Root(), "deploy", "nginx", "keepalived.conf"))
	require.NoError(t, err)
	// It looks for the interface, and refuses loopback.
	interfaces, err := filepath.Glob("/sys/class/net/[^l]*/address")
	require.NoError(t, err)
	require.NotEmpty(t, interfaces)
	path := filepath.Join(t.TempDir(), "keepalived.conf")
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(text), "eth0", filepath.Base(filepath.Dir(interfaces[0])), 1)), 0o600))
	out, err := exec.Command(rig.SystemCommand("keepalived"), "--config-test", "--use-file", path).CombinedOutput()
	assert.NoError(t, err, string(out))
}
