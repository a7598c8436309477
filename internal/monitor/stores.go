package monitor

import (
	"context"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"zhiyuan/internal/site"
	"zhiyuan/partition"
)

// patience is for each store, so that a scrape ends in time when they hang.
const patience = 2 * time.Second

func ofShard(name, help string, labels ...string) *prometheus.Desc {
	return prometheus.NewDesc("zhiyuan_shard_"+name, help, append([]string{"shard"}, labels...), nil)
}

var (
	databaseUp = prometheus.NewDesc("zhiyuan_database_up", "1 if SQL answers.", nil, nil)
	drift      = prometheus.NewDesc("zhiyuan_drift", "Findings of damage that are unresolved.", nil, nil)

	backlog     = ofShard("backlog", "Messages in the log that are not yet in MySQL.")
	messages    = ofShard("messages_total", "Messages that the log has taken.")
	logBroken   = ofShard("log_broken", "1 from a broker's loss of messages until MySQL is repaired from Redis.")
	unsettled   = ofShard("unsettled", "Entries that have stayed staged for longer than a save takes.")
	breakerOpen = ofShard("breaker_open", "1 while this node sends the server no requests.", "server")
	closedSlots = ofShard("closed_slots", "Slots of the shard that are not open.")
	diskUsed    = ofShard("broker_disk_ratio", "Share in use of the broker's disk.")
)

// stores asks the stores at each scrape, and leaves out what it cannot learn.
type stores struct {
	site *site.Site

	mu sync.Mutex
	// stored is each cursor as last read. The backlog matters most while MySQL is away.
	stored map[string]int64
}

func (*stores) Describe(out chan<- *prometheus.Desc) {
	for _, d := range []*prometheus.Desc{databaseUp, drift, backlog, messages, logBroken, unsettled, breakerOpen, closedSlots, diskUsed} {
		out <- d
	}
}

func (s *stores) Collect(out chan<- prometheus.Metric) {
	var shards []partition.Vitals
	if s.site.Cluster != nil {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		shards = s.site.Cluster.Vitals(ctx)
	}
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	findings, err := s.site.DB.CountOpenFindings(ctx)
	gauge(out, databaseUp, oneIf(err == nil))
	if err == nil {
		gauge(out, drift, findings)
	}
	for _, v := range shards {
		s.collectShard(ctx, out, v)
	}
}

func (s *stores) collectShard(ctx context.Context, out chan<- prometheus.Metric, v partition.Vitals) {
	gauge(out, breakerOpen, oneIf(!v.RedisServes), v.Shard, "redis")
	gauge(out, breakerOpen, oneIf(!v.BrokerServes), v.Shard, "broker")
	gauge(out, unsettled, v.Unsettled, v.Shard)
	gauge(out, diskUsed, v.DiskUsed, v.Shard)
	if v.OpenSlots >= 0 {
		gauge(out, closedSlots, v.Slots-v.OpenSlots, v.Shard)
	}

	cursor, err := s.site.DB.Cursor(ctx, v.Shard)
	s.mu.Lock()
	defer s.mu.Unlock()
	if err == nil {
		s.stored[v.Shard] = cursor.NextOffset
		gauge(out, logBroken, oneIf(cursor.Broken()), v.Shard)
	}
	if v.Messages < 0 {
		return
	}
	out <- prometheus.MustNewConstMetric(messages, prometheus.CounterValue, float64(v.Messages), v.Shard)
	if stored, known := s.stored[v.Shard]; known {
		gauge(out, backlog, max(0, v.Messages-stored), v.Shard)
	}
}

// gauge leaves out a negative value, which stands for an unknown one.
func gauge[N int | int64 | float64](out chan<- prometheus.Metric, d *prometheus.Desc, value N, labels ...string) {
	if value >= 0 {
		out <- prometheus.MustNewConstMetric(d, prometheus.GaugeValue, float64(value), labels...)
	}
}

func oneIf(b bool) int {
	if b {
		return 1
	}
	return 0
}
