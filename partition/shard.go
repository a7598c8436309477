package partition

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/coalesce"
	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

const redisTimeout = 3 * time.Second

// The client logs through a global. Whatever matters of that also comes back as an error.
func init() { logging.Disable() } //nolint:gochecknoinits // it must be set before any client runs

// shard is this node's connections to one Redis and one broker.
type shard struct {
	name, redisAddr, brokerAddr string
	keys                        *keyspace

	redis  *redis.Client
	topic  *broker.Topic
	sender *broker.Sender
	clock  clock

	redisHealth, brokerHealth *breaker

	commands *coalesce.Queue[redis.Cmder]
	saves    *coalesce.Queue[*save]

	// probed is done once both servers have been tried for the first time.
	probed, probing sync.WaitGroup
	stop            context.CancelFunc
}

func (c *Cluster) connect(row records.Shard) (s *shard, err error) {
	s = &shard{
		name: row.Name, redisAddr: row.Redis, brokerAddr: row.Broker, keys: c.keyspace,
		topic:       broker.NewTopic(c.config, row.Name, row.Broker),
		redisHealth: newBreaker(), brokerHealth: newBreaker(),
	}
	if s.sender, err = broker.NewSender(s.topic); err != nil {
		return nil, err
	}
	options := redisOptions(c.config, row.Redis)
	options.OnConnect = s.adopt
	s.redis = redis.NewClient(options)
	s.commands = coalesce.New(coalesce.Limits{Batch: 512, Waiting: 16384, Workers: 1}, func(cmds []redis.Cmder) { _ = s.pipeline(cmds...) })
	s.saves = coalesce.New(coalesce.Limits{Batch: saveBatch, Waiting: 8192, Workers: 1, Rest: saveRest}, s.saveAll)
	s.startProbes(c)
	return s, nil
}

func redisOptions(cfg config.Cluster, addr string) *redis.Options {
	return &redis.Options{
		Addr: addr, Username: cfg.RedisUser, Password: cfg.RedisPassword,
		// A command that was sent twice could stage an entry long after its caller was answered.
		MaxRetries: -1, DialerRetries: 1,
		DialTimeout: redisTimeout, ReadTimeout: redisTimeout, WriteTimeout: redisTimeout,
		Protocol: 2, DisableIdentity: true, MaintNotificationsConfig: &maintnotifications.Config{Mode: maintnotifications.ModeDisabled},
		PoolSize: 32, ReadBufferSize: 256 << 10, WriteBufferSize: 256 << 10,
	}
}

// adopt runs before anything else on each connection, so that nobody ever reads an old snapshot.
func (s *shard) adopt(ctx context.Context, conn *redis.Conn) error {
	for _, script := range scripts {
		if err := script.Load(ctx, conn).Err(); err != nil {
			return err
		}
	}
	return conn.Process(ctx, s.adoptCall())
}

func (s *shard) adoptCall() *redis.IntCmd {
	return adoptScript.call(2, s.keys.run, s.keys.staged, s.keys.slotPrefix, ledger.Slots)
}

// do runs a command in one pipeline with those of other callers.
func (s *shard) do(ctx context.Context, cmd redis.Cmder) error { return s.start(ctx, cmd).wait() }

// pending is a command that waits for its pipeline, or else why it does not.
type pending struct {
	cmd  redis.Cmder
	call *coalesce.Call[redis.Cmder]
	err  error
}

func (s *shard) start(ctx context.Context, cmd redis.Cmder) pending {
	if err := s.redisHealth.err(); err != nil {
		return pending{err: err}
	}
	return pending{cmd: cmd, call: s.commands.Start(ctx, cmd)}
}

func (p pending) wait() error {
	if p.err != nil {
		return p.err
	}
	if err := p.call.Wait(); err != nil {
		return unavailable(err)
	}
	return unavailable(p.cmd.Err())
}

// run is do for a script, whose refusal it returns as an error.
func (s *shard) run(ctx context.Context, call *redis.IntCmd) error {
	if err := s.do(ctx, call); err != nil {
		return err
	}
	return outcome(call)
}

// pipeline sends commands together. Each gets its own result, and the first error is returned.
func (s *shard) pipeline(cmds ...redis.Cmder) error { return s.exec(s.redis.Pipeline(), cmds) }

// multi is pipeline inside MULTI and EXEC.
func (s *shard) multi(cmds ...redis.Cmder) error { return s.exec(s.redis.TxPipeline(), cmds) }

// exec takes no context: it serves many callers, and one who leaves must not look like a sick Redis.
func (s *shard) exec(p redis.Pipeliner, cmds []redis.Cmder) error {
	err := s.redisHealth.err()
	if err == nil {
		ctx := context.Background()
		_ = p.BatchProcess(ctx, cmds...) // it only queues
		_, err = p.Exec(ctx)
		// A key of the wrong type is damage to one slot. Any other error is the whole server's.
		if err == nil || wrongType(err) {
			return unavailable(err)
		}
		err = s.redisHealth.trip(fmt.Errorf("the Redis at %s: %w", s.redisAddr, err))
	}
	// A command that was never sent has no error of its own, and would read as a success.
	for _, cmd := range cmds {
		cmd.SetErr(err)
	}
	return err
}

func wrongType(err error) bool { return redis.HasErrorPrefix(err, "WRONGTYPE") }

// runAll sends scripts by pipeline or multi, and returns the first refusal.
func runAll(send func(...redis.Cmder) error, calls []*redis.IntCmd) error {
	if err := send(commands(calls)...); err != nil {
		return err
	}
	for _, call := range calls {
		if err := outcome(call); err != nil {
			return err
		}
	}
	return nil
}

func commands[C redis.Cmder](typed []C) []redis.Cmder {
	cmds := make([]redis.Cmder, len(typed))
	for i, cmd := range typed {
		cmds[i] = cmd
	}
	return cmds
}

// send returns nil once the message is on the broker's disk.
func (s *shard) send(message []byte) error {
	if err := s.brokerHealth.err(); err != nil {
		return err
	}
	if err := s.sender.Send(context.Background(), message); err != nil {
		return s.brokerHealth.trip(err)
	}
	return nil
}

// available returns nil if the shard can take a save, as far as this node knows.
func (s *shard) available() error { return errors.Join(s.redisHealth.err(), s.brokerHealth.err()) }

func (s *shard) close() error {
	s.saves.Close()
	s.commands.Close()
	s.stop()
	s.probing.Wait()
	return errors.Join(s.redis.Close(), s.sender.Close())
}
