//go:build stack

package drill

import (
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/test/drill/history"
	"zhiyuan/test/rig"
)

var (
	long   = flag.Bool("long", false, "run every fault, until there have been 200 and a million acknowledged saves")
	seed   = flag.Uint64("seed", 1, "the seed of the faults and the traffic")
	chosen = flag.String("faults", "", "run just these faults, separated by commas")
)

// shortRound has one fault of each kind that is quick to recover from.
var shortRound = []string{
	"SIGKILL of a student node", "SIGKILL of mysql", "SIGSTOP of broker-1", "redis-0: replies lost",
	"redis-1 restarted from an old snapshot", "redis-2 lost while the consumers are behind",
	"death of the reconcilers while rebuilding redis-3", "broker-2 replaced by an empty one", "a row edited by hand in MySQL",
}

func TestDrill(t *testing.T) {
	candidates := 500
	if *long {
		candidates = 4000
	}
	p := newProvince(t, *seed, candidates)
	faults := slices.Concat(p.outages(), p.network(), p.moves(), []fault{p.editMySQL()})
	for n := range shards {
		faults = append(faults, p.losses(n)...)
	}
	if *long {
		faults = append(faults, p.skews()...)
	}

	stop := p.traffic.run(t.Context(), *seed)
	defer stop()
	var suffered int
	switch {
	case *chosen != "":
		suffered = p.sufferNamed(faults, strings.Split(*chosen, ","))
	case *long:
		p.grow(t)
		suffered = p.sufferAll(faults)
	default:
		suffered = p.sufferNamed(faults, shortRound)
		p.grow(t)
	}
	stop()
	p.judge()
	t.Logf("%d faults over %d acknowledged saves, seed %d", suffered, p.traffic.acknowledged.Load(), *seed)
}

func (p *province) sufferNamed(faults []fault, names []string) int {
	for _, name := range names {
		i := slices.IndexFunc(faults, func(f fault) bool { return f.name == name })
		require.NotEqual(p.t, -1, i, "there is no fault %q", name)
		p.suffer(faults[i])
	}
	return len(names)
}

// sufferAll runs each fault once, and then random pairs of outages, each of which counts as two.
func (p *province) sufferAll(faults []fault) (suffered int) {
	for _, i := range p.random.Perm(len(faults)) {
		p.suffer(faults[i])
	}
	outages := p.outages()
	for suffered = len(faults); suffered < 200 || p.traffic.acknowledged.Load() < 1_000_000; {
		require.Less(p.t, suffered, 2000, "too few saves are acknowledged")
		i, j := p.random.IntN(len(outages)), p.random.IntN(len(outages))
		if a, b := outages[min(i, j)], outages[max(i, j)]; a.subject != b.subject {
			p.suffer(pair(a, b))
			suffered += 2
		}
	}
	return suffered
}

// suffer injects a fault, undoes it, and waits for the site to recover. Other shards must not notice.
func (p *province) suffer(f fault) {
	p.t.Helper()
	affected, began := p.slotsOn(f.shards...), time.Now()
	p.traffic.takeFailures()
	undo := f.inject()
	// Some faults outlast the product's time limits, and most do not.
	p.linger([]time.Duration{2 * time.Second, 2 * time.Second, 9 * time.Second}[p.random.IntN(3)])
	undo()
	p.awaitWhole()

	failures := p.traffic.takeFailures()
	for slot, err := range failures {
		if !f.everybody && !affected[slot] {
			p.t.Errorf("%s: slot %d should not have noticed: %v", f.name, slot, err)
			break
		}
	}
	p.t.Logf("%-70s %5.1f s, %4d slots saw a failure, %d saves", f.name, time.Since(began).Seconds(), len(failures), p.traffic.acknowledged.Load())
}

// judge reads every form, exports them, and checks each candidate's history up to there.
func (p *province) judge() {
	t, filers := p.t, slices.Concat(p.traffic.filers, p.bystanders)
	rig.Each(t, make([]*rig.Client, len(filers)), func(ctx context.Context, i int, _ *rig.Client) error {
		return rig.Insist(ctx, func(ctx context.Context) error { return p.traffic.read(ctx, filers[i], p.students[i%2].URL) })
	})
	called := now()
	exported := p.site.Export(batch)
	assert.Len(t, exported, len(filers))
	assert.Empty(t, p.traffic.wrong)

	kinds := map[history.Kind]int{}
	for _, f := range filers {
		number := f.client.Profile.ExamNumber
		f.record(history.Op{Kind: history.Settled, State: stateOf(exported[number].Revision, exported[number].Choices), Call: called})
		for _, o := range f.ops {
			kinds[o.Kind]++
		}
		if err := history.Check(f.ops); err != nil {
			file := filepath.Join(p.site.Dir, number+".history")
			require.NoError(t, os.WriteFile(file, []byte(strings.ReplaceAll(fmt.Sprint(f.ops), "} ", "}\n")), 0o600))
			t.Errorf("%s: %v; see %s", number, err, file)
		}
	}

	report := p.reconcile()
	assert.Zero(t, report.Repaired, "Redis and MySQL are equal without a repair")
	t.Logf("checked %d saves of unknown outcome, %d more known to be staged, %d settled and %d unsettled reads; %d entries, %d void, %d signed gaps",
		kinds[history.Unknown], kinds[history.Staged], kinds[history.Settled], kinds[history.Unsettled],
		report.Entries, p.number("SELECT COUNT(*) FROM strays"), report.Gaps)
}
