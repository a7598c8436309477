package e2e_test

import (
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/test/rig"
)

func TestEmbeddedConsoleFromTheCommandLine(t *testing.T) {
	const root = "/api/v1/console"
	probe, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	site, apart := rig.NewSite(t), probe.Addr().String()
	site.Env = append(site.Env, "ZHIYUAN_CONSOLE_LISTEN="+apart)
	require.NoError(t, probe.Close())
	node := site.Serve()
	site.ImportBatch(invent.GroupsBatch, 5)
	site.ImportCandidates(20, node)

	chief := &rig.Client{URL: "http://" + apart}
	get := func(c *rig.Client, path string, answer any) error {
		return c.Do(t.Context(), http.MethodGet, root+path, nil, answer)
	}
	require.NoError(t, get(chief, "/site", new(any)))
	require.Error(t, get(&rig.Client{URL: node.URL}, "/site", new(any)), "the candidates' address has no console")
	require.Error(t, chief.Do(t.Context(), http.MethodGet, "/api/v1/site", nil, new(any)), "nor the console's a candidate's route")

	activate := func(printed []byte) {
		var answer struct{ Secret, Token string }
		body := map[string]any{"login": "chief", "invitation": string(regexp.MustCompile(`\w{4}-\w{4}-\w{4}`).Find(printed))}
		require.NoError(t, chief.Do(t.Context(), http.MethodPost, root+"/enrolment", body, &answer))
		body["key"] = keys.PasswordKey{1}
		body["otp"], err = totp.GenerateCode(answer.Secret, time.Now())
		require.NoError(t, err)
		require.NoError(t, chief.Do(t.Context(), http.MethodPost, root+"/session", body, &answer))
		chief.Token = answer.Token
	}
	activate(site.Run("staff", "invite", "chief", "--name", "主任", "--role", "province"))
	assert.Contains(t, string(site.Run("reindex")), "up to date")
	var page struct{ Total int }
	require.NoError(t, get(chief, "/batches/"+invent.GroupsBatch+"/candidates", &page))
	assert.Equal(t, 20, page.Total)

	require.NoError(t, os.WriteFile(filepath.Join(site.Dir, "staff.csv"), []byte("账号,姓名,角色,区县\nwang,王芳,区县招办,东区\n"), 0o600))
	assert.Contains(t, string(site.Run("import", "staff", "staff.csv")), "the invitations are in")
	site.Run("staff", "disable", "chief", "--reason", "休假")
	assert.Regexp(t, `chief +province +disabled.*\nwang +district +invited`, string(site.Run("staff", "list")))
	require.Error(t, chief.Do(t.Context(), http.MethodPost, root+"/audit/check", nil, new(any)))
	site.Run("staff", "enable", "chief", "--reason", "返岗")
	activate(site.Run("staff", "reset", "chief", "--reason", "换了手机"))
	require.NoError(t, get(chief, "/me", new(any)))
	node.Stop()
}
