package student

import (
	"sync"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/offers"
)

// plans holds each batch's search index, which is made on first use.
type plans struct {
	mu      sync.Mutex
	indexes map[string]indexed
}

type indexed struct {
	plan  *filing.Plan
	index func() *offers.Index
}

func newPlans() *plans { return &plans{indexes: map[string]indexed{}} }

func (p *plans) index(b *catalog.Batch) *offers.Index {
	p.mu.Lock()
	held := p.indexes[b.Code]
	if held.plan != b.Plan {
		held = indexed{b.Plan, sync.OnceValue(func() *offers.Index { return offers.NewIndex(b.Plan) })}
		p.indexes[b.Code] = held
	}
	p.mu.Unlock()
	return held.index()
}
