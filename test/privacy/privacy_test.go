//go:build stack

package privacy_test

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/gateway/gatewaytest"
	"zhiyuan/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

type object = map[string]any

func TestNoStoreOrLogHoldsASecret(t *testing.T) {
	stack, sms := rig.OpenStack(t), gatewaytest.Start(t)
	site := rig.NewSite(t, "--stack", stack.Addresses())
	metrics := strings.TrimPrefix(site.Process("serve").URL, "http://") // only for a free address
	site.Env = append(site.Env, "ZHIYUAN_LOG_LEVEL=debug",
		"ZHIYUAN_GATEWAY_URL="+sms.Config.URL, "ZHIYUAN_GATEWAY_SECRET="+sms.Config.Secret, "ZHIYUAN_GATEWAY_GATHER=0s")
	node := site.Serve("--metrics-listen", metrics)
	cfg, err := config.Load(filepath.Join(site.Dir, "zhiyuan.yaml"))
	require.NoError(t, err)

	planted := secrets{}
	planted.plant("the gateway's secret", []byte(sms.Config.Secret))
	plantKeyFile(t, planted, files(t, site.Dir, "keys.json"))
	plan, clients := site.ImportBatch("benke", 60), site.ImportCandidates(4, node)
	for i, c := range clients {
		use(t, planted, c, sms, rig.Province.Forms(plan).Full(&c.Profile, i))
	}
	sms.Await(t, gateway.FormSaved)

	// This gateway's refusals quote what it was sent.
	sms.Down.Store(true)
	last := clients[len(clients)-1]
	_, err = last.Save(t.Context(), "benke", 1, []filing.Choice{})
	require.NoError(t, err)
	index := func() []byte { return fetch(t, cfg.Elasticsearch+"/"+cfg.Cluster.Namespace+"*/_search?size=1000") }
	rig.Eventually(t, "the gateway's refusal, the index and the events", func() error {
		if !strings.Contains(node.Output(), "gateway answered 502") || !bytes.Contains(index(), []byte(last.Profile.ExamNumber)) ||
			!bytes.Contains(mysqlDump(t, cfg.MySQL), []byte("save_refused")) {
			return errors.New("not yet")
		}
		return nil
	})
	site.Run("reconcile")
	site.Run("backup", "backup")

	// Each place must also show something that is meant to be there, or an empty one would pass. A form is only ever stored compressed.
	const inAForm = `"state":"abandoned"`
	for place, p := range map[string]struct {
		data  []byte
		shows string
	}{
		"the node's log":     {[]byte(node.Output()), "serving"},
		"the servers' logs":  {files(t, stack.Dir, "logs/*.log"), "Redis"},
		"the metrics":        {fetch(t, "http://"+metrics+"/metrics"), "/api/v1/session"},
		"Redis":              {redisContents(t, cfg.Cluster), inAForm},
		"the brokers' files": {brokerMessages(t, stack.Dir, cfg.Cluster.Namespace), inAForm},
		"the index":          {index(), last.Profile.ExamNumber},
		"MySQL":              {mysqlDump(t, cfg.MySQL), inAForm},
		"a backup":           {files(t, site.Dir, "backup/data.sqlite"), inAForm},
	} {
		assert.Empty(t, planted.in(p.data), place)
		assert.NotEmpty(t, secrets{p.shows: p.shows}.in(p.data), "%s must show %s", place, p.shows)
	}
	assert.Equal(t, []string{"a phone number", "an ID number", "an activation code", "one of the site's keys"},
		planted.in(files(t, site.Dir, "*.csv", "keys.json")), "the operator's own files do hold them")
}

func plantKeyFile(t *testing.T, planted secrets, text []byte) {
	t.Helper()
	var file struct {
		Lookup                                                             []byte
		Entry, Encryption, Credential, Activation, Session, Audit, Signing [1][]byte
	}
	require.NoError(t, json.Unmarshal(text, &file))
	for _, key := range [][1][]byte{{file.Lookup}, file.Entry, file.Encryption, file.Credential, file.Activation, file.Session, file.Audit, file.Signing} {
		require.Len(t, key[0], 32)
		planted.plant("one of the site's keys", key[0])
	}
}

// use does what a candidate does, mistakes included, and plants every secret that passes.
func use(t *testing.T, planted secrets, c *rig.Client, sms *gatewaytest.Gateway, choices []filing.Choice) {
	t.Helper()
	ctx, id := t.Context(), c.Profile.IDNumber
	require.NotEmpty(t, c.Profile.Phone)
	key, _ := hex.DecodeString(c.Key())
	planted.plant("an ID number", []byte(id))
	planted.plant("a phone number", []byte(c.Profile.Phone))
	planted.plant("a password's key", key)
	planted.plant("a password's key", []byte(c.Key()))
	planted.plant("an activation code", []byte(c.Code))
	planted.plant("an activation code", []byte(strings.ReplaceAll(c.Code, "-", "")))

	var code object
	require.NoError(t, c.Do(ctx, http.MethodPost, "/api/v1/activation/phone-code", object{"id_number": id, "code": c.Code}, &code))
	code["answer"] = sms.Await(t, gateway.ActivationCode).Values["code"]
	planted.plant("a code from the phone", fmt.Append(nil, code["answer"]))
	require.NoError(t, c.Do(ctx, http.MethodPost, "/api/v1/activation", object{"id_number": id, "code": c.Code, "key": c.Key(), "phone_code": code}, nil))
	require.NoError(t, c.SignIn(ctx))
	planted.plant("a token", []byte(c.Token))
	_, err := c.Save(ctx, "benke", 0, choices)
	require.NoError(t, err)
	require.NoError(t, c.Do(ctx, http.MethodPost, "/api/v1/captcha", object{"id_number": id}, nil))

	for path, body := range map[string]object{
		"/api/v1/session":          {"id_number": id, "key": strings.Repeat("0", 64)},
		"/api/v1/activation":       {"id_number": id, "code": c.Profile.Phone, "key": c.Key()},
		"/api/v1/reset":            {"id_number": id, "key": c.Key(), "phone_code": code},
		"/api/v1/reset/phone-code": {id: c.Code},
		"/api/v1/" + id:            {"key": c.Key()},
	} {
		require.True(t, rig.Refused(c.Do(ctx, http.MethodPost, path, body, nil)), path)
	}
	_, err = c.Save(ctx, "benke", 1, []filing.Choice{{College: id}})
	require.True(t, rig.Refused(err))
}
