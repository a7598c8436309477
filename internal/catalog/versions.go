package catalog

import (
	"context"
	"maps"
	"sync"
	"time"

	"zhiyuan/internal/filing"
)

const (
	// keptVersions bounds the earlier plans held in memory, at some ten megabytes each for a province.
	keptVersions = 32
	// versionPatience bounds the wait for SQL, and is how long a failure stands.
	versionPatience = 3 * time.Second
)

// versions holds the earlier plans that saved forms were made from.
type versions struct {
	mu    sync.Mutex
	loads map[planVersion]func() (*filing.Plan, error)
}

type planVersion struct {
	batch   string
	version uint32
}

// Plan returns any version of a batch's plan, under the batch's settings as they are now.
// Only one that is not the current one needs SQL, and only once.
func (c *Catalog) Plan(b *Batch, version uint32) (*filing.Plan, error) {
	if version == b.Plan.Version {
		return b.Plan, nil
	}
	v, key := &c.earlier, planVersion{b.Code, version}
	v.mu.Lock()
	load := v.loads[key]
	if load == nil {
		for other := range v.loads {
			if len(v.loads) >= keptVersions {
				delete(v.loads, other)
			}
		}
		load = sync.OnceValues(func() (*filing.Plan, error) { return c.load(b, key) })
		v.loads[key] = load
	}
	v.mu.Unlock()

	plan, err := load()
	if err != nil {
		return nil, err
	}
	return under(b.Batch, plan), nil
}

func (c *Catalog) load(b *Batch, key planVersion) (*filing.Plan, error) {
	// Many callers wait for this, so it ends with none of them.
	ctx, cancel := context.WithTimeout(context.Background(), versionPatience)
	defer cancel()
	rows, err := c.db.PlanRows(ctx, key.batch, key.version)
	if err != nil {
		// The failure stands for a while, so that pages don't each wait for a database that is away.
		time.AfterFunc(versionPatience, func() {
			c.earlier.mu.Lock()
			defer c.earlier.mu.Unlock()
			delete(c.earlier.loads, key)
		})
		return nil, err
	}
	return filing.NewPlan(b.Batch, key.version, rows), nil
}

// forget drops a batch's versions, whose numbers a restored database may have given out again.
func (v *versions) forget(batch string) {
	v.mu.Lock()
	defer v.mu.Unlock()
	maps.DeleteFunc(v.loads, func(key planVersion, _ func() (*filing.Plan, error)) bool { return key.batch == batch })
}

// under returns a plan's rows under other settings of the same shape.
func under(b *filing.Batch, plan *filing.Plan) *filing.Plan {
	shared := *plan
	shared.Batch = b
	return &shared
}
