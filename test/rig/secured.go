//go:build stack

package rig

import "testing"

// SecuredStack starts the test a stack of its own, whose servers have the accounts of deploy/servers.
func SecuredStack(t testing.TB, names ...string) *Stack {
	t.Helper()
	s := &Stack{t: t, Dir: Folder(t), disturbed: map[string]bool{}}
	t.Cleanup(func() { s.Kill(names...) })
	s.run([]string{"ZHIYUAN_STACK_SECURED=1", "ZHIYUAN_STACK_PORT=any"}, "up", names...)
	return s
}
