package embedded

import (
	"context"
	"maps"
	"sync"
	"time"

	"zhiyuan/internal/ledger"
)

// entrance holds the tallies and counters in memory: a failure must not cost a flush to disk.
type entrance struct {
	mu       sync.Mutex
	cells    map[uint32]uint32
	counters map[string]counter
	swept    time.Time
}

type counter struct {
	value int
	ends  time.Time
}

func (e *entrance) debts(a *ledger.Attempt) (debts ledger.Debts) {
	for i, t := range a.Tallies {
		debts[i] = max(e.cells[t.Cell], a.Now) - a.Now
	}
	return debts
}

func (e *entrance) judge(a *ledger.Attempt) error {
	if a == nil {
		return nil
	}
	e.mu.Lock()
	defer e.mu.Unlock()
	return a.Judge(e.debts(a))
}

// sweep forgets what has run out, once a minute. Its first call makes the maps.
func (e *entrance) sweep(now time.Time) {
	if e.cells == nil {
		e.cells, e.counters = map[uint32]uint32{}, map[string]counter{}
	}
	if now.Sub(e.swept) > time.Minute {
		e.swept = now
		maps.DeleteFunc(e.cells, func(_, paid uint32) bool { return int64(paid) < now.Unix() })
		maps.DeleteFunc(e.counters, func(_ string, c counter) bool { return now.After(c.ends) })
	}
}

// Knock implements ledger.Entrance.
func (l *Ledger) Knock(ctx context.Context, a *ledger.Attempt) (ledger.Candidate, []ledger.Version, error) {
	if err := l.entrance.judge(a); err != nil {
		return 0, nil, err
	}
	c, err := l.db.ByLookup(ctx, a.Lookup)
	if err != nil {
		return 0, nil, unavailable(err)
	}
	view, err := l.Read(ctx, c, ledger.Profile, ledger.Credential)
	return c, view.Versions, err
}

// Strike implements ledger.Entrance.
func (l *Ledger) Strike(_ context.Context, a *ledger.Attempt) error {
	e := &l.entrance
	e.mu.Lock()
	defer e.mu.Unlock()
	e.sweep(l.now())
	debts := e.debts(a)
	if err := a.Judge(debts); err != nil {
		return err
	}
	for i, t := range a.Tallies {
		e.cells[t.Cell] = a.Now + min(debts[i]+t.Cost, ledger.MaxDebt)
	}
	return nil
}

// Debts implements ledger.Entrance.
func (l *Ledger) Debts(_ context.Context, a *ledger.Attempt) (ledger.Debts, error) {
	l.entrance.mu.Lock()
	defer l.entrance.mu.Unlock()
	return l.entrance.debts(a), nil
}

// Count implements ledger.Entrance.
func (l *Ledger) Count(_ context.Context, _ ledger.Slot, name string, add int, life time.Duration) (int, error) {
	e, now := &l.entrance, l.now()
	e.mu.Lock()
	defer e.mu.Unlock()
	e.sweep(now)
	c := e.counters[name]
	if now.After(c.ends) {
		c = counter{ends: now.Add(life)}
	}
	if c.value += add; c.value > 0 {
		e.counters[name] = c
	} else {
		delete(e.counters, name)
	}
	return c.value, nil
}
