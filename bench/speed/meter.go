//go:build linux

package main

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/prometheus/procfs"

	"zhiyuan/internal/repeat"
)

// usage is what the processes have used so far: CPU seconds by kind of process, and bytes by hop.
type usage struct{ cpu, bytes map[string]float64 }

// meter reads the usage of the stack's servers, and of a target's.
type meter struct {
	pids  map[string][]int
	mysql *sql.DB
}

func (m *meter) read(ctx context.Context, t *target) (u usage, err error) {
	u = usage{map[string]float64{}, map[string]float64{}}
	for _, group := range []map[string][]int{m.pids, t.pids} {
		for kind, pids := range group {
			for _, pid := range pids {
				p, err := procfs.NewProc(pid)
				if err != nil {
					return u, err
				}
				stat, err1 := p.Stat()
				counts, err2 := p.IO()
				if err := errors.Join(err1, err2); err != nil {
					return u, err
				}
				u.cpu[kind] += stat.CPUTime()
				// These two call read and write on their sockets alone: Redis has no files, and a broker maps its own.
				if kind == "Redis" || kind == "brokers" {
					u.bytes[kind] += float64(counts.RChar + counts.WChar)
				}
			}
		}
	}
	for _, name := range []string{"Bytes_received", "Bytes_sent"} {
		var n float64
		if err := m.mysql.QueryRowContext(ctx, "SHOW GLOBAL STATUS LIKE '"+name+"'").Scan(&name, &n); err != nil {
			return u, err
		}
		u.bytes["MySQL"] += n
	}
	return u, nil
}

// perRequest returns what was used since before, for each of n requests.
func (u usage) perRequest(before usage, n int) usage {
	for kind := range u.cpu {
		u.cpu[kind] = (u.cpu[kind] - before.cpu[kind]) / float64(n)
	}
	for hop := range u.bytes {
		u.bytes[hop] = (u.bytes[hop] - before.bytes[hop]) / float64(n)
	}
	return u
}

// awaitQuiet waits, within reason, until the servers have finished what the last round left them.
func (m *meter) awaitQuiet(ctx context.Context, targets []*target) error {
	const step = 500 * time.Millisecond
	all := &target{pids: map[string][]int{}}
	for _, t := range targets {
		for _, pids := range t.pids {
			all.pids[t.name] = append(all.pids[t.name], pids...)
		}
	}
	for last, deadline := 0.0, time.Now().Add(*patience); time.Now().Before(deadline) && repeat.Rest(ctx, step); {
		u, err := m.read(ctx, all)
		if err != nil {
			return err
		}
		used := sum(u.cpu)
		if used-last < 0.5*step.Seconds() {
			break
		}
		last = used
	}
	return ctx.Err()
}

func sum(m map[string]float64) (total float64) {
	for _, v := range m {
		total += v
	}
	return total
}

// peakMemory returns the most that a process has had resident since it was last asked, in bytes.
func peakMemory(pid int) (float64, error) {
	p, err := procfs.NewProc(pid)
	if err != nil {
		return 0, err
	}
	status, err := p.NewStatus()
	return float64(status.VmHWM), errors.Join(err, os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", pid), []byte("5"), 0))
}

// reportRedis prints the resident memory of the Redis servers for each candidate. It is for when they hold no other site.
func reportRedis(ctx context.Context, c *cohort) error {
	m, err := newMeter(ctx, c.Config)
	if err != nil {
		return err
	}
	var total float64
	for _, pid := range m.pids["Redis"] {
		memory, err := peakMemory(pid)
		if err != nil {
			return err
		}
		total += memory
	}
	fmt.Printf("Redis holds %.0f bytes for each of %d candidates with a password, a session and a full form.\n\n", total/float64(len(c.people)), len(c.people))
	return m.mysql.Close()
}
