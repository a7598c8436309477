package config_test

import (
	"cmp"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/config"
)

const (
	embedded = "sqlite: zhiyuan.db\n"
	cluster  = `cluster:
  namespace: site
  name_servers: ["n:1"]
  shards:
    - {name: a, redis: "r:1", broker: "b:1"}
    - {name: b, redis: "r:2", broker: "b:2"}
`
	sharded = "mysql: user:hunter2@tcp(m:1)/site\n" + cluster
)

func load(t *testing.T, text string) (config.Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "zhiyuan.yaml")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return config.Load(path)
}

// eachSetting calls fn with every setting's name in the file, and its variable.
func eachSetting(of reflect.Type, name, variable string, fn func(name, variable string)) {
	for field := range of.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch prefix := field.Tag.Get("envPrefix"); {
		case prefix == "":
			fn(name+key, variable+cmp.Or(field.Tag.Get("env"), "?"))
		case field.Type.Kind() == reflect.Slice:
			eachSetting(field.Type.Elem(), name+key+".0.", variable+prefix+"0_", fn)
		default:
			eachSetting(field.Type, name+key+".", variable+prefix, fn)
		}
	}
}

func TestEverySettingHasAVariableAndIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/configuration.md")
	require.NoError(t, err)
	eachSetting(reflect.TypeFor[config.Config](), "", "ZHIYUAN_", func(name, variable string) {
		assert.Equal(t, "ZHIYUAN_"+strings.ToUpper(strings.ReplaceAll(name, ".", "_")), variable)
		row := "| `" + name + "` | `" + variable + "` |"
		assert.True(t, strings.Contains(string(manual), row), "docs/configuration.md needs a row that starts %s", row)
	})
}

func TestTheEnvironmentWins(t *testing.T) {
	for name, value := range map[string]string{
		"LIMITS_PER_ADDRESS": "0", "SESSION_LIFETIME": "90m", "LOG_LEVEL": "debug", "TRUSTED_PROXIES": "10.0.0.0/8,::1/128",
		"CLUSTER_SHARDS_1_REDIS": "r:9", "KEYS": "/etc/keys.json",
	} {
		t.Setenv("ZHIYUAN_"+name, value)
	}
	c, err := load(t, sharded+"limits: {per_address: 5, per_route: 7}\n")
	require.NoError(t, err)
	assert.Equal(t, config.Limits{PerCandidate: config.Default().Limits.PerCandidate, PerRoute: 7, MaxDelay: config.Default().Limits.MaxDelay}, c.Limits)
	assert.Equal(t, 90*time.Minute, c.SessionLifetime)
	assert.Equal(t, slog.LevelDebug, c.Log.Level)
	assert.Equal(t, []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8"), netip.MustParsePrefix("::1/128")}, c.TrustedProxies)
	assert.Equal(t, []config.Shard{{Name: "a", Redis: "r:1", Broker: "b:1"}, {Name: "b", Redis: "r:9", Broker: "b:2"}}, c.Cluster.Shards)
	assert.Equal(t, "/etc/keys.json", c.Keys)

	t.Setenv("ZHIYUAN_LIMITS_PER_ROUTE", "many")
	_, err = load(t, embedded)
	assert.ErrorContains(t, err, "many")
}

func TestASavedFileIsPrivateAndReadsBack(t *testing.T) {
	c, dir := config.Default(), t.TempDir()
	require.NoError(t, c.UseStack(&config.Stack{
		MySQL: "user:p#ss: 'w@tcp(m:1)/", NameServers: []string{"n:1"}, Shards: []config.Shard{{Name: "a", Redis: "[::1]:1", Broker: "b:1"}},
	}))
	assert.True(t, strings.HasSuffix(c.MySQL, "/"+c.Cluster.Namespace))
	c.TrustedProxies, c.Cluster.RedisPassword = []netip.Prefix{netip.MustParsePrefix("10.0.0.0/8")}, "0123"
	path := filepath.Join(dir, "zhiyuan.yaml")
	require.NoError(t, c.Save(path))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.EqualValues(t, 0o600, info.Mode().Perm())

	back, err := config.Load(path)
	require.NoError(t, err)
	c.Keys = filepath.Join(dir, c.Keys)
	assert.Equal(t, c, back)
}

func TestErrorsNameTheSettingAndNoPassword(t *testing.T) {
	for text, want := range map[string]string{
		"":                                           "either sqlite",
		embedded + sharded:                           "either sqlite",
		embedded + cluster:                           "cluster needs mysql",
		embedded + "listen: 8080\n":                  "listen must be HOST:PORT",
		embedded + "tls: {key: k.pem}\n":             "both certificate and key",
		embedded + "session_lifetime: 1s\n":          "session_lifetime",
		embedded + "log: {format: xml}\n":            "log.format",
		embedded + "limits: {per_route: -1}\n":       "limits",
		sharded + "lissen: x\n":                      "lissen",
		sharded + "  redis_password: \"hunter2\n":    "[8:",
		sharded + "  redis_password: [hunter2]\n":    "[8:",
		sharded + "  redis_password: *hunter2\n":     "[8:",
		sharded + "  redis_password: @hunter2\n":     "[8:",
		sharded + "mysql_replica: hunter2\n":         "mysql_replica must",
		"mysql: user:hunter2/x@tcp(m:1)\n" + cluster: "mysql must",

		strings.Replace(sharded, "r:2", "r:1", 1):                  `"r:1" belongs to two shards`,
		strings.Replace(sharded, "r:2", "redis://:hunter2@r:2", 1): "the redis of b must be HOST:PORT",
		strings.Replace(sharded, "r:2", "hunter2@r:2", 1):          "the redis of b must be HOST:PORT",
	} {
		if _, err := load(t, text); assert.ErrorContains(t, err, want, text) {
			assert.ErrorContains(t, err, "zhiyuan.yaml")
			assert.NotContains(t, err.Error(), "hunter2")
		}
	}
	err := new(config.Config).UseStack(&config.Stack{MySQL: "user:hunter2/x@tcp(m:1)"})
	require.Error(t, err)
	assert.NotContains(t, err.Error(), "hunter2")
}
