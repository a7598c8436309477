package config

import (
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"
	"time"
)

// ErrUnsafe marks a server's setting under which the promises cannot be kept.
var ErrUnsafe = errors.New("unsafe setting")

// plainName is what Redis keys, topics and index names can all hold.
var plainName = regexp.MustCompile(`^[a-z0-9][a-z0-9_-]{0,39}$`)

type problems []error

func (p *problems) require(ok bool, format string, args ...any) {
	if !ok {
		*p = append(*p, fmt.Errorf(format, args...))
	}
}

func (p *problems) address(setting, value string) {
	if strings.Contains(value, "@") {
		p.require(false, "%s must be HOST:PORT, without a user or password", setting)
		return
	}
	_, _, err := net.SplitHostPort(value)
	p.require(err == nil, "%s must be HOST:PORT, not %q", setting, value)
}

// Validate reports every setting that is wrong.
func (c *Config) Validate() error {
	var p problems
	p.require(c.Name != "", "name is missing")
	p.address("listen", c.Listen)
	p.require((c.TLS.Certificate == "") == (c.TLS.Key == ""), "tls needs both certificate and key")
	p.require(c.Keys != "", "keys is missing")
	p.require((c.SQLite == "") != (c.MySQL == ""), "set either sqlite (embedded) or mysql (sharded)")
	p.require(c.SessionLifetime >= time.Minute, "session_lifetime must be at least 1m")
	p.require(c.CodeLifetime >= time.Minute, "code_lifetime must be at least 1m")
	p.require(c.Log.Format == "text" || c.Log.Format == "json", "log.format must be text or json, not %q", c.Log.Format)
	p.require(min(c.Limits.PerAddress, c.Limits.PerCandidate, c.Limits.PerRoute) >= 0, "limits must not be negative; 0 is no limit")
	p.require(c.Limits.MaxDelay == 0 || c.Limits.MaxDelay >= 100*time.Millisecond, "limits.max_delay must be at least 100ms, or 0s to shed nothing")
	if c.MetricsListen != "" {
		p.address("metrics_listen", c.MetricsListen)
	}
	_, primaryErr := parseDSN("mysql", c.MySQL)
	_, replicaErr := parseDSN("mysql_replica", c.MySQLReplica)
	p = append(p, primaryErr, replicaErr)
	c.Console.validate(&p)
	c.Gateway.validate(&p)
	if c.Sharded() {
		c.Cluster.validate(&p)
	} else {
		p.require(len(c.Cluster.Shards) == 0, "cluster needs mysql")
	}
	return errors.Join(p...)
}

func (c *Cluster) validate(p *problems) {
	p.require(plainName.MatchString(c.Namespace), "cluster.namespace must be 1 to 40 of a-z, 0-9, - and _")
	p.require(len(c.NameServers) > 0, "cluster.name_servers is missing")
	for _, addr := range c.NameServers {
		p.address("each of cluster.name_servers", addr)
	}
	p.require(len(c.Shards) > 0, "cluster.shards is missing")
	*p = append(*p, ValidateShards(c.Shards))
}

// ValidateShards checks that each shard has a name and servers of its own.
func ValidateShards(shards []Shard) error {
	var p problems
	used := map[string]bool{}
	for _, s := range shards {
		p.require(plainName.MatchString(s.Name), "shard name %q must be 1 to 40 of a-z, 0-9, - and _", s.Name)
		p.address("the redis of "+s.Name, s.Redis)
		p.address("the broker of "+s.Name, s.Broker)
		for _, own := range []string{s.Name, s.Redis, s.Broker} {
			p.require(!used[own] || strings.Contains(own, "@"), "%q belongs to two shards", own)
			used[own] = true
		}
	}
	return errors.Join(p...)
}
