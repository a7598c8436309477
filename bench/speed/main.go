//go:build linux

// Speed measures Zhiyuan beside the references, on the local stack. make bench runs
// it, and docs/performance.md explains its figures.
package main

import (
	"context"
	"database/sql"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"syscall"
	"time"

	"zhiyuan/internal/config"
)

const connections = 256

var (
	binaryPath = flag.String("zhiyuan", "bin/zhiyuan", "the binary to measure")
	folder     = flag.String("dir", os.Getenv("ZHIYUAN_STACK"), "where the sites are made, or found from an earlier run")
	candidates = flag.Int("n", 1_000_000, "candidates of the sharded site; the other sites and the references have a tenth")
	rounds     = flag.Int("rounds", 3, "rounds of each trial")
	patience   = flag.Duration("patience", 5*time.Second, "the longest wait for idle servers before a round")
	only       = flag.String("only", "", "run only the trials whose names match this regular expression")
	commands   = flag.String("commands", "", "at the end, time the commands that match this regular expression; a seal leaves the sites unfit for another run")
	profiles   = flag.String("profiles", "", "a folder for the CPU profiles of Zhiyuan's nodes")

	asReference = flag.String("reference", "", "be this reference; the run starts itself so")
	address     = flag.String("listen", "", "the reference's address")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	var err error
	if *asReference != "" {
		err = serveReference(ctx, *asReference, *folder, *address)
	} else {
		err = run(ctx)
	}
	if stop(); err != nil {
		log.Fatal(err)
	}
}

// plan lists the trials in the order of a round, each beside those that it is compared with.
func plan(targets map[string]*target) (trials []*trial) {
	add := func(w workload, connections int, names ...string) {
		for _, name := range names {
			trials = append(trials, &trial{workload: w, target: targets[name], connections: connections})
		}
	}
	add(save, connections, "plain", "sharded", "direct", "tenth", "embedded")
	add(readForm, connections, "plain", "sharded", "bare", "tenth", "embedded")
	add(readMe, connections, "plain", "sharded", "bare", "tenth")
	add(signIn, connections, "sharded", "bare", "tenth")
	add(classPage, connections, "sharded", "bare", "tenth")
	add(mix, connections, "sharded")
	add(mix, 10_000, "sharded")
	return trials
}

func run(ctx context.Context) error {
	wanted, err1 := regexp.Compile(*only)
	timed, err2 := regexp.Compile(*commands)
	if err := errors.Join(err1, err2, absolute(binaryPath), absolute(folder)); err != nil {
		return err
	}
	if *profiles != "" {
		if err := os.MkdirAll(*profiles, 0o750); err != nil {
			return err
		}
	}
	targets := map[string]*target{}
	for _, name := range []string{"sharded", "tenth", "embedded", "bare", "plain", "direct"} {
		targets[name] = &target{name: name}
	}
	trials := slices.DeleteFunc(plan(targets), func(t *trial) bool { return !wanted.MatchString(t.String()) })
	started, err := startTargets(ctx, targets, trials)
	if err != nil {
		return err
	}
	m, err := newMeter(ctx, targets["tenth"].cohort.Config)
	if err != nil {
		return err
	}
	// The mix goes last, as ten thousand connections leave memory behind that would count for the others.
	for _, mixed := range []bool{false, true} {
		group := slices.DeleteFunc(slices.Clone(trials), func(t *trial) bool { return (t.name == mix.name) != mixed })
		if err := alternate(ctx, m, group, started); err != nil {
			return err
		}
	}
	report(trials)
	sites := slices.DeleteFunc(started, func(t *target) bool { return t.reference })
	if err := reportRoutes(ctx, sites); err != nil || *commands == "" {
		return err
	}
	return reportCommands(ctx, sites, timed)
}

// absolute lets a path hold for the commands that run in a site's folder.
func absolute(path *string) (err error) {
	*path, err = filepath.Abs(*path)
	return err
}

// alternate runs a round of each trial in turn. Round 0 only warms the caches, the pools and the brokers' compilers.
func alternate(ctx context.Context, m *meter, trials []*trial, started []*target) error {
	for round := range 1 + *rounds {
		for _, t := range trials {
			length := t.length
			if round == 0 {
				length = 2 * time.Second
			}
			if err := m.awaitQuiet(ctx, started); err != nil {
				return err
			}
			r, err := t.round(ctx, m, length)
			if err != nil {
				return fmt.Errorf("%s: %w", t, err)
			}
			log.Printf("round %d: %s: %.0f a second, %d errors", round, t, r.rate, r.errors)
			if round > 0 {
				t.results = append(t.results, r)
			}
		}
	}
	return nil
}

// startTargets starts those that a trial needs, and the small sharded site, whose candidates the references share.
func startTargets(ctx context.Context, targets map[string]*target, trials []*trial) (started []*target, err error) {
	for _, name := range []string{"sharded", "tenth", "embedded", "bare", "plain", "direct"} {
		if name != "tenth" && !slices.ContainsFunc(trials, func(t *trial) bool { return t.target.name == name }) {
			continue
		}
		log.Printf("preparing %s", name)
		var t *target
		switch name {
		case "sharded":
			if t, err = startSite(ctx, name, *candidates, true); err == nil {
				err = reportRedis(ctx, t.cohort)
			}
		case "tenth", "embedded":
			t, err = startSite(ctx, name, *candidates/10, name == "tenth")
		default:
			t, err = startReference(ctx, name, targets["tenth"])
		}
		if err != nil {
			return nil, fmt.Errorf("preparing %s: %w", name, err)
		}
		*targets[name], started = *t, append(started, t)
	}
	return started, nil
}

func newMeter(ctx context.Context, cfg config.Config) (m *meter, err error) {
	m = &meter{pids: map[string][]int{}}
	for kind, names := range map[string][]string{
		"MySQL":   {"mysql"},
		"Redis":   {"redis-0", "redis-1", "redis-2", "redis-3"},
		"brokers": {"broker-0", "broker-1", "broker-2", "broker-3"},
	} {
		if m.pids[kind], err = stackPIDs(ctx, names...); err != nil {
			return nil, err
		}
	}
	m.mysql, err = sql.Open("mysql", cfg.MySQL)
	return m, err
}
