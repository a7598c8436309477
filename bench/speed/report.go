//go:build linux

package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"
)

func (t *trial) String() string {
	name := t.name + ", " + t.target.name
	if t.connections != connections {
		name += fmt.Sprintf(", %d connections", t.connections)
	}
	return name
}

func (t *trial) median(of func(result) float64) float64 {
	values := make([]float64, len(t.results))
	for i, r := range t.results {
		values[i] = of(r)
	}
	slices.Sort(values)
	return values[len(values)/2]
}

func (t *trial) rate() float64 { return t.median(func(r result) float64 { return r.rate }) }

// parts lists the medians of one of the usage's maps, leaving out what is only background.
func (t *trial) parts(of func(result) map[string]float64, scale, least float64) string {
	var parts []string
	for _, name := range slices.Sorted(maps.Keys(of(t.results[0]))) {
		if v := scale * t.median(func(r result) float64 { return of(r)[name] }); v >= least {
			parts = append(parts, fmt.Sprintf("%s %.0f", name, v))
		}
	}
	return strings.Join(parts, ", ")
}

func (t *trial) row() string {
	failed, memory, lowest, highest := 0, 0.0, t.results[0].rate, 0.0
	for _, r := range t.results {
		failed, memory, lowest, highest = failed+r.errors, max(memory, r.memory), min(lowest, r.rate), max(highest, r.rate)
	}
	const ms = float64(time.Millisecond)
	return fmt.Sprintf("| %s | %.0f | %.0f to %.0f | %.1f | %.1f | %d | %s | %s | %.0f |", t, t.rate(), lowest, highest,
		t.median(func(r result) float64 { return float64(r.p50) / ms }), t.median(func(r result) float64 { return float64(r.p99) / ms }), failed,
		t.parts(func(r result) map[string]float64 { return r.cpu }, 1e6, 0.5),
		t.parts(func(r result) map[string]float64 { return r.bytes }, 1, 20), memory/1e6)
}

// goal is the least that one trial's rate should be, as a multiple of another's.
type goal struct {
	of, against string
	least       float64
}

var goals = []goal{
	{"Save, sharded", "Save, plain", 10},
	{"Save, sharded", "Save, direct", 4},
	{"Save, embedded", "Save, direct", 3},
	{"Read a form, sharded", "Read a form, plain", 3},
	{"Read a form, sharded", "Read a form, bare", 0.7},
	{"Read my registration, sharded", "Read my registration, plain", 3},
	{"Read my registration, sharded", "Read my registration, bare", 0.7},
	{"Sign in, sharded", "Sign in, bare", 0.4},
	{"Class page, sharded", "Class page, bare", 0.15},
	{"Save, sharded", "Save, tenth", 0.85},
	{"Read a form, sharded", "Read a form, tenth", 0.85},
	{"Read my registration, sharded", "Read my registration, tenth", 0.85},
	{"Sign in, sharded", "Sign in, tenth", 0.85},
	{"Class page, sharded", "Class page, tenth", 0.85},
	{"Mix, sharded, 10000 connections", "Mix, sharded", 0.7},
}

// report prints the medians, and the goals, as Markdown.
func report(trials []*trial) {
	fmt.Println("| Trial | Requests a second | Range | p50, ms | p99, ms | Errors | CPU a request, µs | Bytes a request | Node's peak, MB |\n|---|---|---|---|---|---|---|---|---|")
	byName := map[string]*trial{}
	for _, t := range trials {
		byName[t.String()] = t
		fmt.Println(t.row())
	}
	fmt.Println("\n| Trial | Against | Ratio | Goal | |\n|---|---|---|---|---|")
	for _, g := range goals {
		if of, against := byName[g.of], byName[g.against]; of != nil && against != nil {
			ratio, verdict := of.rate()/against.rate(), "met"
			if ratio < g.least {
				verdict = "missed"
			}
			fmt.Printf("| %s | %s | %.2f | %v | %s |\n", g.of, g.against, ratio, g.least, verdict)
		}
	}
}
