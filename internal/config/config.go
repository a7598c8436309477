// Package config reads a site's one configuration file, and the environment over it.
package config

import (
	"fmt"
	"log/slog"
	"net/netip"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
	"github.com/goccy/go-yaml"
)

// Config is every setting. Each also has an environment variable, which wins:
// limits.per_address is ZHIYUAN_LIMITS_PER_ADDRESS.
type Config struct {
	// Name heads the candidates' pages.
	Name string `yaml:"name" env:"NAME"`
	// URL is the address that activation cards give for the site.
	URL    string `yaml:"url,omitempty" env:"URL"`
	Listen string `yaml:"listen" env:"LISTEN"`
	TLS    TLS    `yaml:"tls,omitempty" envPrefix:"TLS_"`
	// TrustedProxies are the networks whose X-Forwarded-For is believed.
	TrustedProxies []netip.Prefix `yaml:"trusted_proxies,omitempty" env:"TRUSTED_PROXIES"`
	// MetricsListen, if set, is the private address of the metrics and profiles.
	MetricsListen string `yaml:"metrics_listen,omitempty" env:"METRICS_LISTEN"`

	Keys string `yaml:"keys" env:"KEYS"`
	// Exactly one of SQLite and MySQL is set. MySQL means the sharded backing.
	SQLite        string  `yaml:"sqlite,omitempty" env:"SQLITE"`
	MySQL         string  `yaml:"mysql,omitempty" env:"MYSQL"`
	MySQLReplica  string  `yaml:"mysql_replica,omitempty" env:"MYSQL_REPLICA"`
	Cluster       Cluster `yaml:"cluster,omitempty" envPrefix:"CLUSTER_"`
	Elasticsearch string  `yaml:"elasticsearch,omitempty" env:"ELASTICSEARCH"`

	SessionLifetime time.Duration `yaml:"session_lifetime" env:"SESSION_LIFETIME"`
	// CodeLifetime is how long a new activation code can be used.
	CodeLifetime time.Duration `yaml:"code_lifetime" env:"CODE_LIFETIME"`
	Log          Log           `yaml:"log" envPrefix:"LOG_"`
	Limits       Limits        `yaml:"limits" envPrefix:"LIMITS_"`
	Gateway      Gateway       `yaml:"gateway" envPrefix:"GATEWAY_"`
	Console      Console       `yaml:"console" envPrefix:"CONSOLE_"`
}

// TLS names a certificate chain and its key, in PEM files.
type TLS struct {
	Certificate string `yaml:"certificate" env:"CERTIFICATE"`
	Key         string `yaml:"key" env:"KEY"`
}

// Cluster describes the Redis and RocketMQ side of a sharded site.
type Cluster struct {
	// Namespace starts every Redis key and topic, so that sites can share servers.
	Namespace   string   `yaml:"namespace" env:"NAMESPACE"`
	NameServers []string `yaml:"name_servers" env:"NAME_SERVERS"`
	// Shards are those of the first start. From then on the list is kept in MySQL.
	Shards []Shard `yaml:"shards" envPrefix:"SHARDS_"`

	RedisUser     string `yaml:"redis_user,omitempty" env:"REDIS_USER"`
	RedisPassword string `yaml:"redis_password,omitempty" env:"REDIS_PASSWORD"`
	BrokerUser    string `yaml:"broker_user,omitempty" env:"BROKER_USER"`
	BrokerSecret  string `yaml:"broker_secret,omitempty" env:"BROKER_SECRET"`
}

// Shard is one Redis and one broker.
type Shard struct {
	Name   string `yaml:"name" env:"NAME"`
	Redis  string `yaml:"redis" env:"REDIS"`
	Broker string `yaml:"broker" env:"BROKER"`
}

// Limits are in requests a second, on each node. 0 is no limit.
type Limits struct {
	PerAddress   int `yaml:"per_address" env:"PER_ADDRESS"`
	PerCandidate int `yaml:"per_candidate" env:"PER_CANDIDATE"`
	PerRoute     int `yaml:"per_route" env:"PER_ROUTE"`
	// MaxDelay is how slow a node's answers may get before it sheds load.
	MaxDelay time.Duration `yaml:"max_delay" env:"MAX_DELAY"`
}

// Log says how much goes to standard error, as text or json.
type Log struct {
	Level  slog.Level `yaml:"level" env:"LEVEL"`
	Format string     `yaml:"format" env:"FORMAT"`
}

// Default returns the settings that a file may leave out.
func Default() Config {
	return Config{
		Name:            "高考志愿填报",
		Listen:          "127.0.0.1:8080",
		Keys:            "keys.json",
		SessionLifetime: 4 * time.Hour,
		CodeLifetime:    90 * 24 * time.Hour,
		Console:         Console{Idle: 30 * time.Minute},
		Log:             Log{Level: slog.LevelInfo, Format: "text"},
		Gateway:         Gateway{Gather: 10 * time.Minute, Remind: 24 * time.Hour},
		// A school of 3,000 shares one address, and a page opens with about six requests.
		Limits: Limits{PerAddress: 6000, PerCandidate: 50, PerRoute: 50_000, MaxDelay: 3 * time.Second},
	}
}

// Load reads and validates a configuration. Its paths are relative to the file.
func Load(path string) (Config, error) {
	c, err := AsWritten(path)
	if err != nil {
		return c, err
	}
	if err := env.ParseWithOptions(&c, env.Options{Prefix: "ZHIYUAN_"}); err != nil {
		return c, fmt.Errorf("a ZHIYUAN_ environment variable: %w", err)
	}
	for _, p := range []*string{&c.Keys, &c.SQLite, &c.TLS.Certificate, &c.TLS.Key} {
		if *p != "" && !filepath.IsAbs(*p) {
			*p = filepath.Join(filepath.Dir(path), *p)
		}
	}
	if err := c.Validate(); err != nil {
		return c, fmt.Errorf("%s: %w", path, err)
	}
	return c, nil
}

// AsWritten reads a configuration in order to rewrite it: without the environment, and with its paths as they are.
func AsWritten(path string) (Config, error) {
	c := Default()
	err := decodeFile(path, &c)
	return c, err
}

func decodeFile(path string, v any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := yaml.UnmarshalWithOptions(text, v, yaml.Strict()); err != nil {
		// Without the source lines, which may hold passwords.
		message := yaml.FormatError(err, false, false)
		if place, _, alias := strings.Cut(message, "could not find alias"); alias {
			message = place + "a value that starts with * needs quotes"
		}
		return fmt.Errorf("%s: %s", path, message)
	}
	return nil
}

// Save writes the configuration, readable by its owner alone.
func (c *Config) Save(path string) error {
	text, err := yaml.Marshal(c)
	if err != nil {
		return err
	}
	return os.WriteFile(path, text, 0o600)
}

// Sharded reports whether the site runs on Redis, RocketMQ and MySQL.
func (c *Config) Sharded() bool { return c.MySQL != "" }

// Logger makes the logger that the settings describe.
func (l Log) Logger() *slog.Logger {
	options := &slog.HandlerOptions{Level: l.Level}
	if l.Format == "json" {
		return slog.New(slog.NewJSONHandler(os.Stderr, options))
	}
	return slog.New(slog.NewTextHandler(os.Stderr, options))
}
