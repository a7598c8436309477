package partition

import (
	"context"
	"errors"
	"fmt"
	"net"
	"sync"
	"sync/atomic"
	"time"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/config"
	"zhiyuan/internal/repeat"
)

const (
	probeInterval = 250 * time.Millisecond
	// A broker's settings are a long answer, so a healthy one is asked for them less often.
	settingsInterval = 10 * time.Second
	// startPatience bounds how long a new node holds back its readiness for shards that are opening.
	startPatience = 30 * time.Second
)

func (s *shard) startProbes(c *Cluster) {
	ctx, stop := context.WithCancel(context.Background())
	s.stop = stop
	watch := func(server string, b *breaker, check, revive func() error) {
		s.probed.Add(1)
		probed := sync.OnceFunc(s.probed.Done)
		s.probing.Go(func() {
			repeat.Every(ctx, c.log, "reaching the "+server+" of "+s.name, probeInterval, 0, func(context.Context) error {
				defer probed()
				return b.probe(check, revive)
			})
		})
	}
	watch("Redis", s.redisHealth, func() error { return s.checkRedis(ctx) }, func() error { return s.reviveRedis(ctx) })

	var settingsChecked time.Time
	watch("broker", s.brokerHealth, func() error {
		if time.Since(settingsChecked) < settingsInterval {
			_, err := s.topic.End(ctx)
			return err
		}
		settingsChecked = time.Now()
		return s.topic.CheckSettings(ctx)
	}, func() error { return s.reviveBroker(ctx, c) })
}

// checkRedis reads the shard's clock, and the settings that the promises rest on.
func (s *shard) checkRedis(ctx context.Context) error {
	p, asked := s.redis.Pipeline(), time.Now()
	now, memory, replication := p.Time(ctx), p.InfoMap(ctx, "memory"), p.InfoMap(ctx, "replication")
	if _, err := p.Exec(ctx); err != nil {
		return fmt.Errorf("the Redis at %s: %w", s.redisAddr, err)
	}
	s.clock.set(now.Val(), asked)
	if policy := memory.Item("Memory", "maxmemory_policy"); policy != "noeviction" {
		return fmt.Errorf("%w: the Redis at %s has maxmemory-policy %s, so it may drop candidates; set noeviction", config.ErrUnsafe, s.redisAddr, policy)
	}
	if replication.Item("Replication", "role") != "master" {
		return fmt.Errorf("%w: the Redis at %s is a replica, so it may serve old forms", config.ErrUnsafe, s.redisAddr)
	}
	return nil
}

// reviveRedis adopts it again, as a connection can outlive its scripts.
func (s *shard) reviveRedis(ctx context.Context) error {
	conn := s.redis.Conn()
	if err := errors.Join(s.adopt(ctx, conn), conn.Close()); err != nil {
		return fmt.Errorf("the Redis at %s: %w", s.redisAddr, err)
	}
	return s.checkRedis(ctx)
}

// reviveBroker ends with a real send, since a broker with a full disk answers everything else.
func (s *shard) reviveBroker(ctx context.Context, c *Cluster) error {
	if err := s.topic.Prepare(ctx); err != nil {
		return err
	}
	message, err := broker.EncodeMarker(broker.Marker{}, c.keys)
	if err != nil {
		return err
	}
	return s.sender.Send(ctx, message)
}

// CheckSettings returns every config.ErrUnsafe of the servers that answer. A
// shard with one takes no requests, whether or not anybody calls this.
func (c *Cluster) CheckSettings(ctx context.Context) error {
	causes := []error{c.db.CheckSettings(ctx)}
	for _, s := range c.routes().serving() {
		causes = append(causes, s.redisHealth.err(), s.brokerHealth.err())
	}
	var unsafe []error
	for _, cause := range causes {
		if errors.Is(cause, config.ErrUnsafe) {
			unsafe = append(unsafe, cause)
		}
	}
	return errors.Join(unsafe...)
}

// Ready implements ledger.Ledger. One shard in service is enough, or a sick shard would
// take every node out of its load balancer. A new node first waits for those that are opening.
func (c *Cluster) Ready(ctx context.Context) error {
	r, starting := c.routes(), !c.started.Load() && time.Since(c.opened) < startPatience
	var serving, opening atomic.Bool
	err := eachShard(r.serving(), func(s *shard) error {
		err := s.available()
		if err == nil && starting {
			err = s.allOpen(r.targeting(s))
		}
		if _, away := errors.AsType[net.Error](err); err == nil {
			serving.Store(true)
		} else if !away {
			opening.Store(true)
		}
		return err
	})
	if !serving.Load() || starting && opening.Load() {
		return unavailable(errors.Join(err, ctx.Err()))
	}
	c.started.Store(true)
	return nil
}
