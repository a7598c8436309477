//go:build stack

package partition_test

import (
	"context"
	"slices"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"zhiyuan/consumer"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
)

// world is a site of one shard with one signed-in candidate. It has a consumer
// and no reconciler, so nothing is settled or rebuilt unless the test does it.
type world struct {
	*sitetest.Writer
	t            *testing.T
	stopConsumer func()
}

func newWorld(t *testing.T) *world {
	t.Helper()
	stack := sitetest.Stack(t)
	stack.Shards = stack.Shards[:1]
	s := sitetest.Create(t, stack)
	w := &world{t: t, stopConsumer: s.Play(consumer.Run)}
	s.Await(func(ctx context.Context) error { return s.Cluster.Heal(ctx, stack.Shards[0].Name) })
	s.AwaitReady()
	s.PutBatch(sitetest.Batch(), nil)
	w.Writer = s.SignIn(s.Register(sitetest.Profile(1)))
	return w
}

func (w *world) key() ledger.Key { return ledger.Key{Candidate: w.ID, Document: sitetest.Form} }

func (w *world) redis() *redis.Client { return w.Cluster.Redis(w.ID.Slot()) }

// loseRedis drops all that Redis knows of the candidate's slot.
func (w *world) loseRedis() {
	key, _, _ := w.Cluster.Fields(w.key())
	require.NoError(w.t, w.redis().Del(w.t.Context(), key).Err())
}

// heal reopens what is closed, and signs the candidate in again.
func (w *world) heal() {
	w.t.Helper()
	require.NoError(w.t, w.Cluster.Heal(w.t.Context(), w.Cluster.Serving()[0]))
	w.Writer = w.SignIn(w.Person)
}

// requireSettled requires that a read shows this entry as settled, and that
// it still does after the consumer has caught up and Redis has been lost.
func (w *world) requireSettled(want *ledger.Entry) {
	w.t.Helper()
	require.Equal(w.t, ledger.Version{Entry: want}, w.Read(), "a settled read")
	w.loseRedis()
	w.heal()
	require.Equal(w.t, ledger.Version{Entry: want}, w.Read(), "a settled read after losing Redis")
}

// when says whether a node stops before or after Redis has run a script.
type when bool

const (
	before when = true
	after  when = false
)

// stall runs work on another node, and returns once that has come to a step.
// The node goes on when resume is called, which returns what work returned.
func (w *world) stall(at when, step string, work func(context.Context, *sitetest.Site) error) (resume func() error) {
	w.t.Helper()
	node := sitetest.Open(w.t, w.Path)
	node.AwaitReady()
	g := &gate{at: at, step: step, reached: make(chan struct{}), release: make(chan struct{})}
	node.Cluster.Redis(w.ID.Slot()).AddHook(g)

	done := make(chan error, 1)
	go func() { done <- work(context.WithoutCancel(w.t.Context()), node) }()
	select {
	case <-g.reached:
	case err := <-done:
		w.t.Fatalf("the node never came to the step: %v", err)
	}
	resume = sync.OnceValue(func() error {
		close(g.release)
		return <-done
	})
	w.t.Cleanup(func() { _ = resume() })
	return resume
}

// stallSave is stall for a save.
func (w *world) stallSave(at when, step string, change ledger.Change) (resume func() error) {
	w.t.Helper()
	return w.stall(at, step, func(ctx context.Context, node *sitetest.Site) error { return node.Ledger.Append(ctx, change) })
}

// gate holds back the first pipeline that runs a script.
type gate struct {
	at               when
	step             string
	once             sync.Once
	reached, release chan struct{}
}

func (*gate) DialHook(next redis.DialHook) redis.DialHook          { return next }
func (*gate) ProcessHook(next redis.ProcessHook) redis.ProcessHook { return next }

func (g *gate) ProcessPipelineHook(next redis.ProcessPipelineHook) redis.ProcessPipelineHook {
	return func(ctx context.Context, cmds []redis.Cmder) error {
		if !slices.ContainsFunc(cmds, func(c redis.Cmder) bool { return c.Name() == "evalsha" && c.Args()[1] == g.step }) {
			return next(ctx, cmds)
		}
		hold := func() {
			close(g.reached)
			<-g.release
		}
		if g.at == before {
			g.once.Do(hold)
		}
		defer g.once.Do(hold)
		return next(ctx, cmds)
	}
}
