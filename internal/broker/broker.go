// Package broker is a shard's log: one topic, with one queue, on one RocketMQ broker.
package broker

import (
	"context"
	"crypto/rand"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/apache/rocketmq-client-go/v2/primitive"
	"github.com/apache/rocketmq-client-go/v2/rlog"

	"zhiyuan/internal/config"
)

// Topic locates a shard's log.
type Topic struct {
	cluster config.Cluster
	name    string
	broker  string
	control control
	// identity is what the broker last said of itself.
	identity atomic.Pointer[identity]
}

// NewTopic names the shard's topic on the broker at addr.
func NewTopic(cluster config.Cluster, shard, addr string) *Topic {
	return &Topic{cluster: cluster, name: cluster.Namespace + "-" + shard, broker: addr}
}

func (t *Topic) resolver() primitive.NsResolver {
	// The client takes a host name only after a scheme.
	addrs := make([]string, len(t.cluster.NameServers))
	for i, addr := range t.cluster.NameServers {
		addrs[i] = "http://" + addr
	}
	return primitive.NewPassthroughResolver(addrs)
}

func (t *Topic) credentials() primitive.Credentials {
	return primitive.Credentials{AccessKey: t.cluster.BrokerUser, SecretKey: t.cluster.BrokerSecret}
}

// instanceName keeps clients apart. Those that share one also share a lock
// while they connect, so that a sick broker would hold up the rest.
func instanceName() string { return rand.Text() }

// The client logs through globals. Whatever matters of that also comes back as an error.
func init() { //nolint:gochecknoinits // they must be set before any client runs, and only once
	rlog.SetLogLevel("fatal")
	primitive.DefaultPanicHandler = func(p any) { slog.Error("the RocketMQ client panicked", "panic", p) }
}

// detach waits for call until ctx ends or the limit passes, and then leaves it
// behind: the client's calls can hang for minutes, whatever their context says.
func detach[T any](ctx context.Context, limit time.Duration, call func() (T, error)) (T, error) {
	type outcome struct {
		value T
		err   error
	}
	done := make(chan outcome, 1)
	go func() {
		value, err := call()
		done <- outcome{value, err}
	}()
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	select {
	case o := <-done:
		return o.value, o.err
	case <-ctx.Done():
		var none T
		return none, ctx.Err()
	}
}
