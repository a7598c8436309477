//go:build linux

package main

import (
	"bufio"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

//go:embed load.lua
var loadScript []byte

// trial is one workload on one target.
type trial struct {
	workload
	target      *target
	connections int
	results     []result
}

// node is the server that gets the load.
func (t *trial) node() server {
	if t.name == classPage.name && !t.target.reference {
		return t.target.staff
	}
	return t.target.server
}

// result is one round of a trial.
type result struct {
	rate, memory float64
	p50, p99     time.Duration
	errors       int
	usage
}

// figures are what load.lua prints.
type figures struct {
	Requests, Errors                 int
	Microseconds, Received, P50, P99 int64
	CPU                              float64
}

// round sends the trial's load for so long. A save counts once it is in SQL, so the clock runs until all are.
func (t *trial) round(ctx context.Context, m *meter, length time.Duration) (r result, err error) {
	size, err := t.write(ctx, t.target, length)
	if err != nil {
		return r, err
	}
	savedBefore, err1 := t.target.saved(ctx)
	_, err2 := peakMemory(t.node().pid)
	before, err3 := m.read(ctx, t.target)
	if err := errors.Join(err1, err2, err3); err != nil {
		return r, err
	}
	if *profiles != "" && !t.target.reference {
		for name, s := range map[string]server{"node": t.target.server, "staff": t.target.staff} {
			if s.pid != 0 {
				go s.profile(ctx, length-time.Second, filepath.Join(*profiles, fmt.Sprintf("%s, %s.pprof", t, name)))
			}
		}
	}
	f, err := t.load(ctx, length)
	if err != nil {
		return r, err
	}
	stopped := time.Now()
	if t.saving > 0 {
		err = t.target.drain(ctx)
	}
	took := time.Duration(f.Microseconds)*time.Microsecond + time.Since(stopped)
	after, err1 := m.read(ctx, t.target)
	memory, err2 := peakMemory(t.node().pid)
	saved, err3 := t.target.saved(ctx)
	if err := errors.Join(err, err1, err2, err3); err != nil {
		return r, err
	}
	answered := f.Requests - f.Errors
	if saved -= savedBefore; t.saving == 1 && saved < int64(answered) {
		return r, fmt.Errorf("%s acknowledged %d saves, and stored %d", t.target.name, answered, saved)
	}
	r = result{
		float64(answered) / took.Seconds(), memory, time.Duration(f.P50) * time.Microsecond, time.Duration(f.P99) * time.Microsecond,
		f.Errors, after.perRequest(before, f.Requests),
	}
	r.cpu["wrk"], r.bytes["client"] = f.CPU/float64(f.Requests), size+float64(f.Received)/float64(f.Requests)
	return r, nil
}

func (t *trial) load(ctx context.Context, length time.Duration) (f figures, err error) {
	dir := t.target.cohort.dir
	if err := os.WriteFile(filepath.Join(dir, "load.lua"), loadScript, 0o600); err != nil {
		return f, err
	}
	wrk := command(ctx, "wrk", "-t1", "-c", strconv.Itoa(t.connections), "-d", strconv.Itoa(int(length.Seconds())), "--timeout", "30",
		"-s", "load.lua", t.node().url, "--", "forms", "requests")
	wrk.Dir = dir
	out, err := wrk.Output()
	if err != nil {
		return f, fmt.Errorf("wrk: %w", err)
	}
	var setUp float64
	for lines := bufio.NewScanner(strings.NewReader(string(out))); lines.Scan(); {
		if seconds, err := strconv.ParseFloat(lines.Text(), 64); err == nil {
			setUp = seconds
		} else if json.Unmarshal(lines.Bytes(), &f) == nil {
			f.CPU -= setUp
			return f, nil
		}
	}
	return f, fmt.Errorf("wrk gave no figures: %s", out)
}
