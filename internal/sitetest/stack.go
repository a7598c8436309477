//go:build stack

package sitetest

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/consumer"
	"zhiyuan/internal/config"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
	"zhiyuan/reconciler"
)

func init() { backings["sharded"] = Sharded } //nolint:gochecknoinits // the build tag adds a backing

// Stack returns the running local stack that ZHIYUAN_STACK names.
func Stack(t testing.TB) *config.Stack {
	t.Helper()
	dir := os.Getenv("ZHIYUAN_STACK")
	require.NotEmpty(t, dir, "ZHIYUAN_STACK must name the folder of a running stack: see deploy/local/with-stack")
	stack, err := config.LoadStack(filepath.Join(dir, "stack.yaml"))
	require.NoError(t, err)
	return stack
}

// Sharded makes an empty site on two of the stack's shards, with a consumer and the reconciler's upkeep.
func Sharded(t testing.TB) *Site {
	t.Helper()
	stack := Stack(t)
	stack.Shards = stack.Shards[:2]
	s := Create(t, stack)
	s.Play(consumer.Run)
	s.Play(reconciler.Upkeep)
	s.AwaitReady()
	return s
}

// Play runs a role until the test ends, or its result is called.
func (s *Site) Play(role func(context.Context, *site.Site)) (stop func()) {
	ctx, cancel := context.WithCancel(s.t.Context())
	var running sync.WaitGroup
	running.Go(func() { role(ctx, s.Site) })
	stop = func() {
		cancel()
		running.Wait()
	}
	s.t.Cleanup(stop)
	return stop
}

// AwaitReady waits until the site's slots have opened.
func (s *Site) AwaitReady() {
	s.t.Helper()
	s.Await(s.Ledger.Ready)
}

// Await calls fn until it returns nil.
func (s *Site) Await(fn func(context.Context) error) {
	s.t.Helper()
	require.NoError(s.t, repeat.Until(s.t.Context(), 20*time.Millisecond, time.Minute, fn))
}
