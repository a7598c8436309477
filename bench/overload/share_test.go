//go:build stack

package overload_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// period, in microseconds, is short, so that being held back adds little to a request's time.
const period = 20_000

// confine holds processes together to a share of the CPU, until release is called.
func confine(b *testing.B, cores float64, pids []string) (release func()) {
	b.Helper()
	quota := strconv.Itoa(int(cores * period))
	// The weight makes the share a floor as well as a ceiling.
	root, settings := "/sys/fs/cgroup", [][2]string{{"cpu.max", fmt.Sprint(quota, " ", period)}, {"cpu.weight", "10000"}}
	controller := ""
	if _, err := os.Stat(root + "/cpu/cpu.shares"); err == nil {
		root, controller = root+"/cpu", "cpu"
		settings = [][2]string{{"cpu.cfs_period_us", strconv.Itoa(period)}, {"cpu.cfs_quota_us", quota}, {"cpu.shares", "102400"}}
	}
	write := func(dir, name, value string) error {
		return os.WriteFile(filepath.Join(dir, name), []byte(value), 0o600)
	}
	group := filepath.Join(root, fmt.Sprint("zhiyuan-overload-", os.Getpid()))
	require.NoError(b, os.Mkdir(group, 0o755), "the run needs root, to make a cgroup")

	homes := map[string]string{}
	release = sync.OnceFunc(func() {
		for pid, home := range homes {
			assert.NoError(b, write(home, "cgroup.procs", pid))
		}
		assert.NoError(b, os.Remove(group))
	})
	b.Cleanup(release)
	for _, s := range settings {
		require.NoError(b, write(group, s[0], s[1]))
	}
	for _, pid := range pids {
		home := filepath.Join(root, groupOf(b, pid, controller))
		require.NoError(b, write(group, "cgroup.procs", pid))
		homes[pid] = home
	}
	return release
}

func groupOf(b *testing.B, pid, controller string) string {
	b.Helper()
	text, err := os.ReadFile("/proc/" + pid + "/cgroup")
	require.NoError(b, err)
	for line := range strings.Lines(string(text)) {
		if fields := strings.SplitN(strings.TrimSpace(line), ":", 3); slices.Contains(strings.Split(fields[1], ","), controller) {
			return fields[2]
		}
	}
	b.Fatalf("process %s is in no cgroup of the CPU", pid)
	return ""
}

// residentMB returns the memory that a process holds, or 0 if it has ended.
func residentMB(pid int) int {
	var size, resident int
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(text), &size, &resident)
	return resident * os.Getpagesize() >> 20
}
