package partition

import (
	"cmp"
	"context"
	"strconv"
	"time"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
)

// Examination is how a shard's Redis stands.
type Examination struct {
	// Skew is how far its clock is ahead of this machine's.
	Skew time.Duration
	// MemoryUsed is the share of its limit, or else of its machine's memory, that it takes.
	MemoryUsed float64
	// Open counts those of the slots asked about that it serves.
	Open int
}

// ExamineRedis changes nothing, unlike a node, which erases an old snapshot on connecting.
// A setting that breaks the promises is a config.ErrUnsafe.
func ExamineRedis(ctx context.Context, cfg config.Cluster, addr string, slots []ledger.Slot) (e Examination, err error) {
	s := &shard{redisAddr: addr, keys: newKeyspace(cfg.Namespace), redisHealth: &breaker{}, redis: redis.NewClient(redisOptions(cfg, addr))}
	defer s.redis.Close()
	if err := s.checkRedis(ctx); err != nil {
		return e, err
	}
	e.Skew = time.Until(s.clock.now().Round(0))

	info := s.redis.InfoMap(ctx)
	if err := info.Err(); err != nil {
		return e, err
	}
	memory := func(field string) float64 {
		n, _ := strconv.ParseFloat(info.Item("Memory", field), 64)
		return n
	}
	e.MemoryUsed = memory("used_memory") / cmp.Or(memory("maxmemory"), memory("total_system_memory"))

	run, err := s.redis.MGet(ctx, s.keys.run).Result()
	if err != nil || run[0] != info.Item("Server", "run_id") {
		return e, err
	}
	closed, err := s.slotsWhere(slots, notOpen)
	e.Open = len(slots) - len(closed)
	return e, err
}
