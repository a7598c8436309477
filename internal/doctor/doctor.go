// Package doctor examines a site without opening it, so that it can say what is
// wrong with one that no node would start on. It migrates, repairs and creates nothing.
package doctor

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
)

// patience bounds each stage, so that a frozen server is reported and not waited for.
const patience = 10 * time.Second

// Verdict is how a check went.
type Verdict string

// The verdicts. A failure keeps somebody from filing, or breaks a promise.
const (
	OK      Verdict = "ok"
	Warning Verdict = "warning"
	Failure Verdict = "failure"
)

// Check is one thing that was looked at. It has a remedy unless it is OK.
type Check struct {
	Name    string  `json:"name"`
	Verdict Verdict `json:"verdict"`
	Found   string  `json:"found"`
	Remedy  string  `json:"remedy,omitempty"`
}

// Report is every check that could be made.
type Report []Check

// Count returns how many checks have the verdict.
func (r Report) Count(v Verdict) (n int) {
	for _, c := range r {
		if c.Verdict == v {
			n++
		}
	}
	return n
}

func (r *Report) ok(name, format string, args ...any) {
	*r = append(*r, Check{Name: name, Verdict: OK, Found: fmt.Sprintf(format, args...)})
}

func (r *Report) add(v Verdict, name string, found any, remedy string) {
	*r = append(*r, Check{name, v, strings.ReplaceAll(fmt.Sprint(found), "\n", "; "), remedy})
}

// gauge judges how full something is, which fails from one share and is warned of some way before.
func (r *Report) gauge(name string, used, limit float64, remedy string) {
	switch found := fmt.Sprintf("%.0f%% used", 100*used); {
	case used >= limit:
		r.add(Failure, name, found, remedy)
	case used >= limit-0.15:
		r.add(Warning, name, found, remedy)
	default:
		r.ok(name, "%s", found)
	}
}

// together runs the examinations at once, and keeps their order.
func (r *Report) together(ctx context.Context, examinations ...func(context.Context, *Report)) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var all sync.WaitGroup
	parts := make([]Report, len(examinations))
	for i, examine := range examinations {
		all.Go(func() { examine(ctx, &parts[i]) })
	}
	all.Wait()
	for _, part := range parts {
		*r = append(*r, part...)
	}
}

// Examine looks at the site of a configuration file, from this machine.
func Examine(ctx context.Context, path string) (r Report) {
	cfg, err := config.Load(path)
	if err != nil {
		r.add(Failure, "configuration", err, "Correct it, name another with --config, or make a site with: zhiyuan init DIR")
		return r
	}
	r.ok("configuration", "%s", path)
	ring := r.keys(cfg)
	r.certificate(cfg.TLS)
	r.disk(ctx, cfg)

	stored := layout{shards: cfg.Cluster.Shards}
	r.together(ctx,
		func(ctx context.Context, r *Report) { r.database(ctx, cfg, ring, &stored) },
		func(ctx context.Context, r *Report) { r.replica(ctx, cfg) },
		func(ctx context.Context, r *Report) { r.elasticsearch(ctx, cfg.Elasticsearch) },
	)
	if cfg.Sharded() {
		r.cluster(ctx, cfg.Cluster, stored)
	} else {
		r.ok("clock", "deadlines go by this machine's, which says %s", filing.ChinaTime(time.Now()))
	}
	return r
}
