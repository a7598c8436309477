package doctor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"
	"strings"
	"time"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/partition"
)

// maxSkew is far above what NTP leaves, and below what a candidate would notice at the deadline.
const maxSkew = time.Second

// layout is the shards, and the slots of each. Without MySQL, or before the first start, it has no slots.
type layout struct {
	shards []config.Shard
	slots  map[string][]ledger.Slot
}

func (r *Report) readLayout(ctx context.Context, db *records.DB, l *layout) {
	placements, mapErr := db.Placements(ctx)
	shards, err := db.Shards(ctx)
	if err := errors.Join(mapErr, err); err != nil {
		r.add(Failure, "slots", err, readTables)
		return
	}
	if len(placements) == 0 {
		r.add(Warning, "slots", "no node has started yet, so they have no homes", "zhiyuan serve")
		return
	}
	if err := db.UpToDate(ctx); err != nil {
		r.add(Failure, "recovery", err, "Keep a consumer and a reconciler running. If a replica was promoted: zhiyuan restore --promoted")
	}
	*l = layout{slots: map[string][]ledger.Slot{}}
	for _, s := range shards {
		if s.State != records.Off {
			l.shards = append(l.shards, config.Shard{Name: s.Name, Redis: s.Redis, Broker: s.Broker})
		}
	}
	for _, p := range placements {
		l.slots[p.Target] = append(l.slots[p.Target], p.Slot)
	}
}

func (r *Report) cluster(ctx context.Context, cfg config.Cluster, l layout) {
	var servers, nameServers []func(context.Context, *Report)
	open, names := make([]int, len(l.shards)), make([]string, len(l.shards))
	for i, s := range l.shards {
		servers = append(servers,
			func(ctx context.Context, r *Report) { open[i] = r.redis(ctx, cfg, s, l.slots[s.Name]) },
			func(ctx context.Context, r *Report) { names[i] = r.broker(ctx, cfg, s) })
	}
	r.together(ctx, servers...)

	names = slices.DeleteFunc(names, func(name string) bool { return name == "" })
	for _, addr := range cfg.NameServers {
		nameServers = append(nameServers, func(ctx context.Context, r *Report) { r.nameServer(ctx, addr, names) })
	}
	r.together(ctx, nameServers...)
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		r.add(Failure, "brokers", "two have the same brokerName: "+strings.Join(names, ", "), "Give each a name of its own.")
	}
	if cfg.RedisPassword == "" || cfg.BrokerSecret == "" {
		r.add(Warning, "passwords", "Redis or the brokers have none", "Give them the accounts that deploy/configure writes, and set cluster.redis_password and cluster.broker_secret.")
	}
	for _, s := range l.shards {
		if host := machine(s.Redis); host == machine(s.Broker) && !net.ParseIP(host).IsLoopback() {
			r.add(Warning, s.Name, "its Redis and its broker are both on "+host, "Move one of them: losing both together can lose saves.")
		}
	}
	if l.slots != nil {
		r.coverage(open)
	}
}

func machine(addr string) string {
	host, _, _ := net.SplitHostPort(addr)
	return host
}

func (r *Report) coverage(open []int) {
	closed := ledger.Slots
	for _, n := range open {
		closed -= n
	}
	if closed > 0 {
		r.add(Failure, "slots", fmt.Sprintf("%d of %d are not open, and their candidates are turned away", closed, ledger.Slots),
			"Mend any server that failed above, and keep a consumer and a reconciler running: they open the slots.")
	} else {
		r.ok("slots", "all %d are open", ledger.Slots)
	}
}

func (r *Report) serverFailed(name string, err error, file string) {
	if errors.Is(err, config.ErrUnsafe) {
		r.add(Failure, name, err, "Take the settings in deploy/servers/"+file+", and restart it.")
	} else {
		r.add(Failure, name, err, "Start it, and check the address, the password and the firewall. If it is gone for good: zhiyuan shard add --replace")
	}
}

// redis returns how many of the slots are open there.
func (r *Report) redis(ctx context.Context, cfg config.Cluster, s config.Shard, slots []ledger.Slot) int {
	name := s.Name + " redis"
	e, err := partition.ExamineRedis(ctx, cfg, s.Redis, slots)
	if err != nil {
		r.serverFailed(name, err, "redis.conf")
		return 0
	}
	r.ok(name, "%s evicts nothing, and serves %d of its %d slots", s.Redis, e.Open, len(slots))
	r.gauge(name+" memory", e.MemoryUsed, 0.9, "Give it more, or spread the candidates with: zhiyuan shard add")
	r.clock(name+" clock", e.Skew)
	return e.Open
}

func (r *Report) clock(name string, skew time.Duration) {
	found := fmt.Sprintf("%+.3f s from this machine's", skew.Seconds())
	if skew.Abs() > maxSkew {
		r.add(Failure, name, found, "Run NTP on both machines: this shard's deadlines go by its Redis's clock.")
	} else {
		r.ok(name, "%s", found)
	}
}

// broker returns the broker's name, if it answers.
func (r *Report) broker(ctx context.Context, cfg config.Cluster, s config.Shard) string {
	name, topic := s.Name+" broker", broker.NewTopic(cfg, s.Name, s.Broker)
	defer topic.Close()
	e, err := topic.Examine(ctx)
	if err != nil {
		r.serverFailed(name, err, "broker.properties")
		return ""
	}
	if err = topic.CheckSettings(ctx); err == nil {
		err = topic.CheckQueues(ctx)
	}
	switch {
	case errors.Is(err, broker.ErrNoTopic):
		r.add(Warning, name, err, "Start a node, which makes it: zhiyuan serve")
	case err != nil:
		r.serverFailed(name, err, "broker.properties")
	case e.Retention < season:
		r.add(Warning, name, fmt.Sprintf("it deletes its log after %.0f hours, and a restore replays that", e.Retention.Hours()), "Set fileReservedTime=8760.")
	default:
		r.ok(name, "%s flushes before it answers", s.Broker)
	}
	r.gauge(name+" disk", e.DiskUsed, 0.9, "Free some space: from 90% a broker refuses every save.")
	return e.Name
}

func (r *Report) nameServer(ctx context.Context, addr string, brokers []string) {
	name := "name server " + addr
	switch unknown, err := broker.Unregistered(ctx, addr, brokers); {
	case err != nil:
		r.add(Failure, name, err, "Start it, and check the address and the firewall. Running nodes go on, but a new one needs a name server.")
	case len(unknown) > 0:
		r.add(Failure, name, "it does not know "+strings.Join(unknown, ", "), "List it in those brokers' namesrvAddr. After a restart, give them ten seconds to register.")
	default:
		r.ok(name, "it knows every broker that answers")
	}
}
