package rig

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"
)

// Process is a long-running zhiyuan command. It keeps its address across
// restarts, and is killed when the test ends.
type Process struct {
	// URL is where it listens.
	URL string
	// Log is the file that takes its output.
	Log string
	// Env is added to the site's environment at the next start.
	Env []string
	// Binary, if set, is run at the next start instead of the one that Main built.
	Binary string

	site  *Site
	args  []string
	cmd   *exec.Cmd
	ended chan struct{}
}

// Process prepares a command that takes --listen, without starting it.
func (s *Site) Process(args ...string) *Process {
	s.t.Helper()
	address := s.freeAddress()
	s.processes++
	p := &Process{
		URL:  "http://" + address,
		Log:  filepath.Join(s.Dir, fmt.Sprintf("%s-%d.log", args[0], s.processes)),
		site: s,
		args: append(slices.Clip(args), "--listen", address),
	}
	s.t.Cleanup(p.Kill)
	return p
}

// givenPorts may look free, as their processes have yet to start or have been killed.
var givenPorts sync.Map

// freeAddress avoids the ports that the kernel hands to outgoing connections,
// one of which could take a killed process's place.
func (s *Site) freeAddress() string {
	s.t.Helper()
	for range 100 {
		port := 12000 + rand.IntN(8000)
		if _, given := givenPorts.LoadOrStore(port, true); given {
			continue
		}
		l, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
		if err == nil && l.Close() == nil {
			return l.Addr().String()
		}
	}
	s.t.Fatal("found no free port")
	return ""
}

// Launch starts the process and does not wait for it.
func (p *Process) Launch() {
	t := p.site.t
	t.Helper()
	log, err := os.OpenFile(p.Log, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	cmd, ended := p.site.Command(p.args...), make(chan struct{})
	cmd.Path, cmd.Env = cmp.Or(p.Binary, cmd.Path), append(cmd.Env, p.Env...)
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	p.cmd, p.ended = cmd, ended
	go func() {
		_ = cmd.Wait() // Stop reads the outcome
		close(ended)
	}()
}

// Start starts the process and waits until it is ready.
func (p *Process) Start() {
	p.site.t.Helper()
	p.Launch()
	p.AwaitReady()
}

// AwaitReady waits until the process says that it can serve.
func (p *Process) AwaitReady() {
	t := p.site.t
	t.Helper()
	Eventually(t, p.URL+" to be ready", func() error {
		if !p.Running() {
			t.Fatalf("zhiyuan %v ended: %v\n%s", p.args, p.cmd.ProcessState, p.Output())
		}
		return (&Client{URL: p.URL}).Do(t.Context(), http.MethodGet, "/readyz", nil, nil)
	})
}

// Running reports whether the process was started and has not ended.
func (p *Process) Running() bool {
	select {
	case <-p.ended:
		return false
	default:
		return p.cmd != nil
	}
}

// Output returns all that the process has printed, in all its runs.
func (p *Process) Output() string {
	p.site.t.Helper()
	out, err := os.ReadFile(p.Log)
	if err != nil {
		p.site.t.Fatal(err)
	}
	return string(out)
}

// Signal sends a signal, such as SIGSTOP or SIGCONT.
func (p *Process) Signal(sig os.Signal) {
	p.site.t.Helper()
	if err := p.cmd.Process.Signal(sig); err != nil {
		p.site.t.Fatalf("signalling zhiyuan %v: %v", p.args, err)
	}
}

// Kill ends the process, if it runs, with SIGKILL.
func (p *Process) Kill() {
	if p.Running() {
		_ = p.cmd.Process.Kill() // it may have ended just now
		<-p.ended
	}
}

// Stop asks the process to end, and fails the test unless it does so cleanly.
func (p *Process) Stop() {
	t := p.site.t
	t.Helper()
	p.Signal(syscall.SIGTERM)
	select {
	case <-p.ended:
	case <-time.After(Patience):
		t.Fatalf("zhiyuan %v ignored SIGTERM", p.args)
	}
	if !p.cmd.ProcessState.Success() {
		t.Fatalf("zhiyuan %v ended badly: %v\n%s", p.args, p.cmd.ProcessState, p.Output())
	}
}
