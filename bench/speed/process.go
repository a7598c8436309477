//go:build linux

package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"time"

	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
)

// All the load comes from one address and few teachers, so the limits are counted but set out of reach.
var limits = []string{"ZHIYUAN_LIMITS_PER_ADDRESS=1000000", "ZHIYUAN_LIMITS_PER_CANDIDATE=1000000", "ZHIYUAN_LIMITS_PER_ROUTE=1000000"}

func command(ctx context.Context, name string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stderr, cmd.SysProcAttr = os.Stderr, &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	return cmd
}

func zhiyuan(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := command(ctx, *binaryPath, args...)
	cmd.Env = append(append(os.Environ(), "ZHIYUAN_CONFIG="+filepath.Join(dir, site.ConfigFile), "ZHIYUAN_LOG_LEVEL=warn"), limits...)
	return cmd
}

// server is a process that the run started. It ends with the run.
type server struct {
	url, private string
	pid          int
}

func freeAddress(ctx context.Context) (string, error) {
	l, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	return l.Addr().String(), l.Close()
}

// start gives a command loopback addresses to listen on, and waits until it serves.
func start(ctx context.Context, cmd *exec.Cmd) (server, error) {
	public, err1 := freeAddress(ctx)
	private, err2 := freeAddress(ctx)
	cmd.Args, cmd.Env = append(cmd.Args, "--listen", public), append(cmd.Environ(), "ZHIYUAN_METRICS_LISTEN="+private)
	err := errors.Join(err1, err2, cmd.Start())
	if err != nil {
		return server{}, err
	}
	s := server{"http://" + public, "http://" + private, cmd.Process.Pid}
	ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
	defer cancel()
	for err = s.ready(ctx); err != nil && repeat.Rest(ctx, 100*time.Millisecond); {
		err = s.ready(ctx)
	}
	return s, err
}

func (s server) ready(ctx context.Context) error {
	_, err := s.ask(ctx, http.MethodGet, "/readyz", "", "")
	return err
}

// ask returns an answer's body as it was sent, compressed or not.
func (s server) ask(ctx context.Context, method, path, token, body string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, s.url+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Accept-Encoding", "gzip")
	request.Header.Set("Authorization", "Bearer "+token)
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer answer.Body.Close()
	text, err := io.ReadAll(answer.Body)
	if err == nil && answer.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s %s: %s: %s", method, path, answer.Status, text)
	}
	return text, err
}

// profile writes the server's CPU profile of the next seconds to a file.
func (s server) profile(ctx context.Context, length time.Duration, file string) {
	profile, err := server{url: s.private}.ask(ctx, http.MethodGet, fmt.Sprintf("/debug/pprof/profile?seconds=%.0f", length.Seconds()), "", "")
	if err == nil {
		err = os.WriteFile(file, profile, 0o600)
	}
	if err != nil {
		log.Print(err)
	}
}

// stackPIDs returns the process ids of the local stack's servers.
func stackPIDs(ctx context.Context, names ...string) (pids []int, err error) {
	for _, name := range names {
		text, err := command(ctx, "deploy/local/stack", "pid", name).Output()
		if err != nil {
			return nil, err
		}
		pid, _ := strconv.Atoi(strings.TrimSpace(string(text)))
		pids = append(pids, pid)
	}
	return pids, nil
}
