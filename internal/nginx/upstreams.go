// Package nginx writes the part of nginx's configuration that depends on a site's nodes and shards.
package nginx

import (
	_ "embed"
	"fmt"
	"io"
	"regexp"
	"slices"
	"text/template"

	"zhiyuan/internal/ledger"
)

//go:embed upstreams.tmpl
var upstreamsText string

var (
	upstreams = template.Must(template.New("").Parse(upstreamsText))
	address   = regexp.MustCompile(`^([\w.-]+|\[[0-9a-fA-F:.]+\]):\d{1,5}$`)
)

// Layout is where a site's requests can go.
type Layout struct {
	// Nodes serve candidates, and Consoles the staff.
	Nodes, Consoles []string
	// Shards names each slot's shard. It is all blank on an embedded site.
	Shards [ledger.Slots]string
}

// pool is the nodes that some shards' candidates are sent to.
type pool struct {
	Name            string
	Shards          []string
	Nodes, StandIns []string
	Tokens          []string
}

// WriteUpstreams writes upstreams.conf.
func (l *Layout) WriteUpstreams(w io.Writer) error {
	for _, a := range slices.Concat(l.Nodes, l.Consoles) {
		if !address.MatchString(a) {
			return fmt.Errorf("a node's address must be HOST:PORT, not %q", a)
		}
	}
	all := pool{Name: "nodes", Nodes: l.Nodes, StandIns: l.Nodes}
	return upstreams.Execute(w, map[string]any{"Pools": append([]pool{all}, l.pools()...), "Nodes": l.Nodes, "Consoles": l.Consoles})
}

// pools deals the shards and the nodes out, so that each pool has two nodes or more. A node
// that talks to few shards sends them larger batches.
func (l *Layout) pools() []pool {
	shards := slices.Compact(slices.Sorted(slices.Values(l.Shards[:])))
	n := min(len(shards), len(l.Nodes)/2)
	// Every pool must have as many shards as the others, or one would be overloaded first.
	for n > 1 && len(shards)%n != 0 {
		n--
	}
	if n < 2 {
		return nil
	}
	pools := make([]pool, n)
	for i, shard := range shards {
		pools[i%n].Shards = append(pools[i%n].Shards, shard)
	}
	for i, node := range l.Nodes {
		pools[i%n].Nodes = append(pools[i%n].Nodes, node)
	}
	for i := range pools {
		p := &pools[i]
		p.Name, p.StandIns = fmt.Sprint("pool_", i), l.Nodes
		p.Tokens = tokenPatterns(func(s ledger.Slot) bool { return slices.Contains(p.Shards, l.Shards[s]) })
	}
	return pools
}

const base64URL = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

// tokenPatterns returns regular expressions for the tokens of some slots. A slot's
// ten bits are the last three of a token's second character, all of its third, and the first of its fourth.
func tokenPatterns(wanted func(ledger.Slot) bool) (patterns []string) {
	for high := range 8 {
		for low := range 2 {
			if third := class(func(middle int) bool { return wanted(ledger.Slot(high<<7 | middle<<1 | low)) }); third != "[]" {
				patterns = append(patterns, "^."+class(func(c int) bool { return c&0b1111 == high })+third+class(func(c int) bool { return c>>5 == low }))
			}
		}
	}
	return patterns
}

func class(holds func(int) bool) string {
	text := []byte{'['}
	for i, c := range []byte(base64URL) {
		if holds(i) && c == '-' {
			text = slices.Insert(text, 1, c) // anywhere else it would make a range
		} else if holds(i) {
			text = append(text, c)
		}
	}
	return string(append(text, ']'))
}
