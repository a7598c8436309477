//go:build stack

package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

// Stack drives the local stack that ZHIYUAN_STACK names, through deploy/local/stack.
type Stack struct {
	t testing.TB
	// Dir holds each server's data in a folder of the server's name.
	Dir string
	// disturbed holds the servers that the test has killed, paused or moved.
	disturbed map[string]bool
}

// OpenStack finds the running stack. After the test, every server that it
// disturbed runs again as usual. A Stack is not safe for concurrent use.
func OpenStack(t testing.TB) *Stack {
	t.Helper()
	s := &Stack{t: t, Dir: os.Getenv("ZHIYUAN_STACK"), disturbed: map[string]bool{}}
	if _, err := os.Stat(s.Addresses()); err != nil || !filepath.IsAbs(s.Dir) {
		t.Fatal("ZHIYUAN_STACK must be the absolute path of a running stack; deploy/local/with-stack sees to that")
	}
	t.Cleanup(func() {
		for name := range s.disturbed {
			s.Kill(name)
			s.Start(name)
		}
	})
	return s
}

// Addresses returns the path of stack.yaml.
func (s *Stack) Addresses() string { return filepath.Join(s.Dir, "stack.yaml") }

func (s *Stack) run(env []string, action string, names ...string) string {
	s.t.Helper()
	cmd := exec.Command(filepath.Join(Root(), "deploy", "local", "stack"), append([]string{action}, names...)...)
	cmd.Env = slices.Concat(os.Environ(), []string{"ZHIYUAN_STACK=" + s.Dir, "ZHIYUAN_STACK_PORT="}, env)
	out, err := cmd.CombinedOutput()
	if err != nil {
		s.t.Fatalf("stack %s %v: %v\n%s", action, names, err, out)
	}
	return strings.TrimSpace(string(out))
}

func (s *Stack) disturb(names ...string) {
	for _, name := range names {
		s.disturbed[name] = true
	}
}

// Start starts servers that were killed or wiped, or new ones, and waits until they are ready.
func (s *Stack) Start(names ...string) {
	s.t.Helper()
	s.run(nil, "start", names...)
	for _, name := range names {
		delete(s.disturbed, name)
	}
}

// Kill ends servers with SIGKILL.
func (s *Stack) Kill(names ...string) {
	s.t.Helper()
	s.disturb(names...)
	s.run(nil, "kill", names...)
}

// Wipe kills servers and empties their data.
func (s *Stack) Wipe(names ...string) {
	s.t.Helper()
	s.disturb(names...)
	s.run(nil, "wipe", names...)
}

// Behind is the host of servers that make room for a proxy.
const Behind = "127.0.0.2"

// StartBehind starts servers on their usual ports of Behind. Clients still go
// to 127.0.0.1, where the test puts a proxy.
func (s *Stack) StartBehind(names ...string) {
	s.t.Helper()
	s.disturb(names...)
	s.run([]string{"ZHIYUAN_STACK_BIND=" + Behind}, "start", names...)
}

// Pause freezes a server with SIGSTOP, and returns the function that lets it go on.
func (s *Stack) Pause(name string) (resume func()) {
	s.t.Helper()
	pid, err := strconv.Atoi(s.run(nil, "pid", name))
	if err != nil {
		s.t.Fatal(err)
	}
	signal := func(sig syscall.Signal) {
		if err := syscall.Kill(pid, sig); err != nil {
			s.t.Fatalf("signalling %s: %v", name, err)
		}
	}
	was := s.disturbed[name]
	s.disturb(name)
	signal(syscall.SIGSTOP)
	return func() {
		signal(syscall.SIGCONT)
		if !was {
			delete(s.disturbed, name)
		}
	}
}
