package search

import (
	"context"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

// sieveLifetime is how long an unused sieve keeps its memory.
const sieveLifetime = time.Hour

// sieve picks rows for SQL, where no index finds part of a name among a million. It fills
// in the background when it is first asked, and until then each query reads the table.
type sieve struct {
	log     *slog.Logger
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	// source is the database last searched, or nil while the sieve is not kept.
	source atomic.Pointer[records.DB]
	usedAt atomic.Int64
	full   atomic.Bool

	filling    sync.Mutex
	generation string
	version    int64

	mu   sync.RWMutex
	keys *sortKeys
}

func newSieve(log *slog.Logger) *sieve {
	s := &sieve{log: log, keys: newSortKeys()}
	s.ctx, s.stop = context.WithCancel(context.Background())
	return s
}

func (s *sieve) close() {
	s.stop()
	s.running.Wait()
}

func (s *sieve) find(ctx context.Context, db *records.DB, lq records.ListingQuery) (found []records.Listing, ready bool, err error) {
	s.usedAt.Store(time.Now().Unix())
	if s.source.Swap(db) == nil {
		s.running.Go(s.keep)
	}
	if !s.full.Load() {
		return nil, false, nil
	}
	if err := s.fill(ctx, db); err != nil {
		return nil, false, err
	}
	s.mu.RLock()
	picked := s.keys.pick(lq)
	s.mu.RUnlock()
	if len(picked) == 0 {
		return nil, true, nil
	}
	// SQL applies every filter again, so a row that has changed meanwhile is never shown outside them.
	lq.Among = picked
	found, err = db.FindListings(ctx, lq)
	return found, len(found) == len(picked), err
}

// keep follows the listings, so that a query has little to catch up on.
func (s *sieve) keep() {
	ctx, unused := context.WithCancel(s.ctx)
	defer unused()
	repeat.Every(ctx, s.log, "reading the lists into memory", 2*time.Second, 0, func(ctx context.Context) error {
		if time.Since(time.Unix(s.usedAt.Load(), 0)) > sieveLifetime {
			unused()
			return nil
		}
		return s.fill(ctx, s.source.Load())
	})
	s.filling.Lock()
	defer s.filling.Unlock()
	s.empty("")
	s.source.Store(nil)
}

func (s *sieve) empty(generation string) {
	s.full.Store(false)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.generation, s.version, s.keys = generation, 0, newSortKeys()
}

func (s *sieve) fill(ctx context.Context, db *records.DB) error {
	s.filling.Lock()
	defer s.filling.Unlock()
	p, err := readPosition(ctx, db)
	if err != nil {
		return err
	}
	if p.Generation != s.generation {
		s.empty(p.Generation)
	}
	for s.version < p.Version {
		rows, err := db.ListingsSince(ctx, s.version, feedSize)
		if err != nil {
			return err
		} else if len(rows) == 0 {
			break
		}
		s.mu.Lock()
		for i := range rows {
			s.keys.put(&rows[i])
		}
		s.mu.Unlock()
		s.version = rows[len(rows)-1].Version
	}
	s.full.Store(true)
	return nil
}
