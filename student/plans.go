package student

import (
	"context"
	"fmt"
	"sync"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/offers"
	"zhiyuan/internal/records"
)

// keptVersions bounds the earlier plans held in memory, at some ten megabytes each for a province.
const keptVersions = 32

// plans holds what is made from the catalog on first use: each batch's search
// index, and the earlier versions that saved forms were made from.
type plans struct {
	db *records.DB

	mu      sync.Mutex
	indexes map[string]indexed
	earlier map[planVersion]func() (*filing.Plan, error)
}

type indexed struct {
	plan  *filing.Plan
	index func() *offers.Index
}

type planVersion struct {
	batch   string
	version uint32
}

func newPlans(db *records.DB) *plans {
	return &plans{db: db, indexes: map[string]indexed{}, earlier: map[planVersion]func() (*filing.Plan, error){}}
}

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

// version returns any version of a batch's plan. Only one that is not the current one needs SQL, and only once.
func (p *plans) version(b *catalog.Batch, version uint32) (*filing.Plan, error) {
	if version == b.Plan.Version {
		return b.Plan, nil
	}
	key := planVersion{b.Code, version}
	p.mu.Lock()
	load := p.earlier[key]
	if load == nil {
		for other := range p.earlier {
			if len(p.earlier) >= keptVersions {
				delete(p.earlier, other)
			}
		}
		load = sync.OnceValues(func() (*filing.Plan, error) { return p.load(b, key) })
		p.earlier[key] = load
	}
	p.mu.Unlock()

	plan, err := load()
	if err != nil {
		return nil, err
	}
	// Under today's settings, which may have stopped showing ranks.
	current := *plan
	current.Batch = b.Batch
	return &current, nil
}

func (p *plans) load(b *catalog.Batch, key planVersion) (*filing.Plan, error) {
	// Many requests wait for this, so it ends with none of them.
	ctx, cancel := context.WithTimeout(context.Background(), sqlPatience)
	defer cancel()
	rows, err := p.db.PlanRows(ctx, key.batch, key.version)
	if err != nil {
		// The failure stands for a while, so that pages don't each wait for a database that is away.
		time.AfterFunc(sqlPatience, func() {
			p.mu.Lock()
			defer p.mu.Unlock()
			delete(p.earlier, key)
		})
		return nil, fmt.Errorf("%w: %w", errNoRecords, err)
	}
	return filing.NewPlan(b.Batch, key.version, rows), nil
}
