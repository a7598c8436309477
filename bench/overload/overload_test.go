//go:build stack

// Package overload_test is `make overload`: three times a site's capacity, through nginx.
package overload_test

import (
	"context"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/job"
	"zhiyuan/admin/rehearsal"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/sitetest"
	"zhiyuan/test/rig"
)

var (
	cores   = flag.Float64("cores", 0.75, "the site's share of the CPU")
	seconds = flag.Int("seconds", 60, "how long the overload lasts; the other parts keep in proportion")
	shadows = flag.Int("candidates", 10_000, "how many candidates save")
)

const (
	times    = 3
	recovery = 5 * time.Second
)

var saves = rehearsal.Mix{rehearsal.Save: 100}

func TestMain(m *testing.M) {
	if flag.Parse(); flag.Lookup("test.bench").Value.String() != "" {
		rig.Main(m)
	}
}

func BenchmarkOverload(b *testing.B) {
	debug.SetGCPercent(400)
	stack := rig.OpenStack(b)
	s := rig.NewSite(b, "--stack", stack.Addresses())
	s.Env = []string{"ZHIYUAN_TRUSTED_PROXIES=127.0.0.1/32", "ZHIYUAN_LIMITS_PER_ADDRESS=0"}
	node := s.Serve()
	s.ImportBatch("benke", 300)
	nginx := s.Nginx([]*rig.Process{node})
	pids := []string{strconv.Itoa(node.PID())}
	for name := range strings.FieldsSeq("mysql namesrv redis-0 redis-1 redis-2 redis-3 broker-0 broker-1 broker-2 broker-3") {
		pid, err := exec.Command(filepath.Join(rig.Root(), "deploy", "local", "stack"), "pid", name).Output()
		require.NoError(b, err, name)
		pids = append(pids, strings.TrimSpace(string(pid)))
	}

	j := job.Job{Site: sitetest.Open(b, filepath.Join(s.Dir, "zhiyuan.yaml")).Site, Operator: "make overload"}
	venue := rehearsal.Venue{URL: nginx.URL, Batch: "benke", Shadows: *shadows, Trust: nginx.TLS}
	require.NoError(b, rehearsal.Gather(b.Context(), j, venue, func(crowd *rehearsal.Crowd) error {
		long := time.Duration(*seconds) * time.Second
		// At full speed, so that the brokers' code is compiled before anything is measured.
		crowd.Press(b.Context(), 256, long/6, saves)
		require.NoError(b, j.Site.Ledger.Sync(b.Context()))
		release := confine(b, *cores, pids)
		overload(b, crowd, node, capacity(b, crowd, long/5), long)
		release()

		acknowledged, lost, err := crowd.Check(b.Context())
		verdict(b, err == nil && lost == 0, "%d of %d acknowledged saves are lost", lost, acknowledged)
		return err
	}))
}

func capacity(b *testing.B, crowd *rehearsal.Crowd, d time.Duration) (peak int) {
	fmt.Printf("The site has %.2f of a core.\n", *cores)
	for _, underWay := range []int{256, 512} {
		tally := crowd.Press(b.Context(), underWay, d, saves)
		peak = max(peak, show(fmt.Sprint(underWay, " under way"), tally))
	}
	return peak
}

func overload(b *testing.B, crowd *rehearsal.Crowd, node *rig.Process, peak int, d time.Duration) {
	// Whoever saves has the page open. A rush of TLS handshakes would measure the sender and nginx, not the site.
	require.NoError(b, crowd.Connect(b.Context(), *shadows))
	var memory []int
	ctx, stop := context.WithTimeout(b.Context(), d+time.Second/2)
	defer stop()
	sampled := make(chan struct{})
	go func() {
		defer close(sampled)
		for memory = []int{residentMB(node.PID())}; repeat.Rest(ctx, d/12); {
			memory = append(memory, residentMB(node.PID()))
		}
	}()
	tallies := crowd.Offer(b.Context(),
		rehearsal.Stage{Rate: times * peak, Duration: d, Mix: saves},
		rehearsal.Stage{Rate: peak / 2, Duration: recovery, Mix: saves},
		rehearsal.Stage{Rate: peak / 2, Duration: recovery, Mix: rehearsal.Mix{rehearsal.Save: 60, rehearsal.Read: 20, rehearsal.Search: 20}},
	)
	<-sampled
	served := show(fmt.Sprint(times, " times the peak"), tallies[0])
	show("the next 5 s", tallies[1])
	show("the 5 s after", tallies[2])

	during, after := tallies[0].Of(), tallies[2].Of()
	verdict(b, 100*served >= 80*peak, "saves were %d%% of the peak of %d a second (target 80%%)", 100*served/peak, peak)
	verdict(b, during.P99 < time.Second, "their p99 was %v (target 1s)", during.P99.Round(time.Millisecond))
	verdict(b, during.Failed+during.Unsent == 0, "of the rest, %d got 429 or 503 with Retry-After, %d did not, and %d were not sent %s",
		during.Refused, during.Failed, during.Unsent, during.Failure)
	last := len(memory) * 2 / 3
	verdict(b, 100*slices.Max(memory[last:]) <= 110*slices.Max(memory[:last]), "the node's MB, every %v: %v (target: the last third adds under 10%%)", d/12, memory)
	verdict(b, after.Served == after.Offered() && after.P99 < time.Second, "5 s later %d of %d requests were served, searches too, with a p99 of %v",
		after.Served, after.Offered(), after.P99.Round(time.Millisecond))
}

func show(name string, t *rehearsal.Tally) (servedPerSecond int) {
	f, s := t.Of(), t.Duration.Seconds()
	fmt.Printf("%-18s offered %6.0f/s  served %6.0f/s  p50 %4d ms  p99 %4d ms  refused %d  failed %d\n",
		name, float64(f.Offered())/s, float64(f.Served)/s, f.P50.Milliseconds(), f.P99.Milliseconds(), f.Refused, f.Failed)
	return int(float64(f.Served) / s)
}

func verdict(b *testing.B, met bool, format string, args ...any) {
	word := "met:   "
	if !met {
		b.Fail()
		word = "MISSED:"
	}
	fmt.Println(word, fmt.Sprintf(format, args...))
}
