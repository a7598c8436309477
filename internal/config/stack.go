package config

import (
	"crypto/rand"
	"fmt"
	"strings"

	"github.com/go-sql-driver/mysql"
)

// Stack lists the servers of a sharded site and their accounts, as deploy/local/stack writes them.
type Stack struct {
	MySQL         string   `yaml:"mysql"`
	MySQLReplica  string   `yaml:"mysql_replica"`
	NameServers   []string `yaml:"name_servers"`
	Elasticsearch string   `yaml:"elasticsearch"`
	Shards        []Shard  `yaml:"shards"`

	RedisUser     string `yaml:"redis_user"`
	RedisPassword string `yaml:"redis_password"`
	BrokerUser    string `yaml:"broker_user"`
	BrokerSecret  string `yaml:"broker_secret"`
}

// LoadStack reads a stack file.
func LoadStack(path string) (*Stack, error) {
	var s Stack
	return &s, decodeFile(path, &s)
}

// UseStack puts the site on those servers under a new namespace, which also
// names its database unless the stack does.
func (c *Config) UseStack(s *Stack) error {
	return c.UseStackAs(s, "zhiyuan_"+strings.ToLower(rand.Text()[:8]))
}

// UseStackAs is UseStack under a namespace that was chosen earlier.
func (c *Config) UseStackAs(s *Stack, namespace string) (err error) {
	c.SQLite, c.Elasticsearch = "", s.Elasticsearch
	c.Cluster = Cluster{
		Namespace: namespace, NameServers: s.NameServers, Shards: s.Shards,
		RedisUser: s.RedisUser, RedisPassword: s.RedisPassword, BrokerUser: s.BrokerUser, BrokerSecret: s.BrokerSecret,
	}
	if c.MySQL, err = withDatabase(s.MySQL, namespace); err != nil {
		return err
	}
	c.MySQLReplica, err = withDatabase(s.MySQLReplica, namespace)
	return err
}

func withDatabase(dsn, name string) (string, error) {
	if dsn == "" {
		return "", nil
	}
	cfg, err := parseDSN("the stack's MySQL address", dsn)
	if err != nil {
		return "", err
	}
	if cfg.DBName == "" {
		cfg.DBName = name
	}
	return cfg.FormatDSN(), nil
}

// parseDSN drops the driver's error, which can quote the password.
func parseDSN(setting, dsn string) (*mysql.Config, error) {
	cfg, err := mysql.ParseDSN(dsn)
	if err != nil {
		return nil, fmt.Errorf("%s must be USER:PASSWORD@tcp(HOST:PORT)/DATABASE, with any options after a ?", setting)
	}
	return cfg, nil
}
