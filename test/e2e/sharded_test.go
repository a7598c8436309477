//go:build stack

package e2e_test

import (
	"testing"

	"zhiyuan/test/rig"
)

func TestShardedKeepsAcknowledgedForms(t *testing.T) {
	keepsAcknowledgedForms(t, rig.NewSite(t, "--stack", rig.OpenStack(t).Addresses()))
}

func TestShardedDemo(t *testing.T) {
	stack := rig.OpenStack(t)
	demo := demoWorks(t, "--stack", stack.Addresses())

	// With one shard whole the site is ready at once, but the accounts to print are on the others too.
	demo.Stop()
	stack.Kill("redis-1", "redis-2", "redis-3")
	stack.Start("redis-1", "redis-2", "redis-3")
	demo.Start()
	demo.Stop()
}
