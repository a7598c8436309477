// Recovery times how long a large site takes to put itself right, under traffic.
//
// Run it in the folder of a four-shard site on the local stack, filled by bench/files, while
// "zhiyuan serve" runs there. It destroys a Redis and a broker of that stack.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"time"

	"zhiyuan/internal/config"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
)

var (
	count   = flag.Int("n", 1_000_000, "the site's candidates")
	address = flag.String("url", "http://127.0.0.1:8080", "the node that gets the traffic")
	script  = flag.String("stack", "deploy/local/stack", "the stack's script")
)

func main() {
	flag.Parse()
	if err := run(context.Background()); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) (err error) {
	// This process plays no role, so the repairs are the serving node's own.
	s, err := site.OpenFolder(ctx, ".")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, s.Close()) }()

	steps := map[string]func(context.Context, *site.Site) error{"redis": loseRedis, "broker": loseBroker, "grow": grow}
	for _, name := range flag.Args() {
		if steps[name] == nil {
			return errors.New("usage: recovery [flags] [redis] [broker] [grow]")
		}
		if err := await(ctx, s); err != nil {
			return err
		}
		stop := startTraffic(ctx, s)
		repeat.Rest(ctx, 2*time.Second)
		if err := errors.Join(steps[name](ctx, s), stop()); err != nil {
			return err
		}
	}
	return nil
}

func stack(ctx context.Context, args ...string) error {
	if out, err := exec.CommandContext(ctx, *script, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("stack %v: %w\n%s", args, err, out)
	}
	return nil
}

// await returns once every slot is open and no log is broken.
func await(ctx context.Context, s *site.Site) error {
	return repeat.Until(ctx, 100*time.Millisecond, 10*time.Minute, func(ctx context.Context) error {
		for _, shard := range s.Cluster.Statuses(ctx) {
			if shard.Open != shard.Slots || shard.Broken || shard.Trouble != "" {
				return fmt.Errorf("%+v", shard)
			}
		}
		return nil
	})
}

func loseRedis(ctx context.Context, s *site.Site) error {
	if err := stack(ctx, "wipe", "redis-0"); err != nil {
		return err
	}
	started := time.Now()
	err := errors.Join(stack(ctx, "start", "redis-0"), await(ctx, s))
	fmt.Printf("every slot of shard-0 was open %.1f s after its empty Redis was started\n", time.Since(started).Seconds())
	return err
}

func loseBroker(ctx context.Context, s *site.Site) error {
	before, err := s.DB.Cursor(ctx, "shard-1")
	if err = errors.Join(err, stack(ctx, "wipe", "broker-1")); err != nil {
		return err
	}
	started := time.Now()
	if err := stack(ctx, "start", "broker-1"); err != nil {
		return err
	}
	err = repeat.Until(ctx, 100*time.Millisecond, 10*time.Minute, func(ctx context.Context) error {
		now, err := s.DB.Cursor(ctx, "shard-1")
		if err == nil && now.Mended == before.Mended {
			err = errors.New("the log is not mended")
		}
		return err
	})
	fmt.Printf("shard-1 was whole %.1f s after its empty broker was started\n", time.Since(started).Seconds())
	return err
}

func grow(ctx context.Context, s *site.Site) error {
	if err := stack(ctx, "start", "redis-4", "broker-4"); err != nil {
		return err
	}
	servers, err := config.LoadStack(os.Getenv("ZHIYUAN_STACK") + "/stack.yaml")
	if err != nil {
		return err
	}
	started := time.Now()
	if err := s.Cluster.Add(ctx, servers.Shards[4], false); err != nil {
		return err
	}
	err = s.Cluster.AwaitBalance(ctx, func(int) {})
	fmt.Printf("shard-4 had its %d slots after %.1f s\n", s.Cluster.Statuses(ctx)[4].Open, time.Since(started).Seconds())
	return err
}
