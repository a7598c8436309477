package partition

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
)

const (
	drainPoll = 25 * time.Millisecond
	// drainPatience is how long a log's cursor may stand still. A consumer that is merely behind is waited for.
	drainPatience = 25 * time.Second
	// shardPatience is how long an operator's command waits for a shard that is away or opening.
	shardPatience = 15 * time.Second
)

// drain sends a marker, with a fence or none, and returns once the consumer has stored all up to it.
func (c *Cluster) drain(ctx context.Context, s *shard, fence *broker.Fence) error {
	marker := broker.Marker{ID: rand.Text(), Fence: fence}
	message, err := broker.EncodeMarker(marker, c.keys)
	if err != nil {
		return err
	}
	var (
		last  = records.Cursor{Breaks: -1}
		moved = time.Now()
	)
	for {
		cursor, err := c.db.Cursor(ctx, s.name)
		if err != nil {
			return err
		}
		// Once at first, and again whenever the log may have lost it.
		if cursor.Breaks != last.Breaks {
			if err := s.send(message); err != nil {
				return err
			}
		}
		if passed, err := c.db.MarkerPassed(ctx, marker.ID); passed || err != nil {
			return err
		}
		if cursor != last {
			last, moved = cursor, time.Now()
		} else if time.Since(moved) > drainPatience {
			return fmt.Errorf("%w: no consumer is storing the log of %s", ledger.ErrUnavailable, s.name)
		}
		if !repeat.Rest(ctx, drainPoll) {
			return ctx.Err()
		}
	}
}

// patiently runs fn on a fresh map until it succeeds, waiting a while for shards that are unavailable.
func (c *Cluster) patiently(ctx context.Context, fn func(*routes) error) error {
	deadline := time.Now().Add(shardPatience)
	for {
		r, err := c.refresh(ctx)
		if err == nil {
			err = fn(r)
		}
		if !errors.Is(err, ledger.ErrUnavailable) || time.Now().After(deadline) || !repeat.Rest(ctx, probeInterval) {
			return err
		}
	}
}

// Sync implements ledger.Ledger.
func (c *Cluster) Sync(ctx context.Context) error {
	return c.patiently(ctx, func(r *routes) error {
		err := eachShard(r.shards, func(s *shard) error {
			// A slot that is being placed may have flushed entries whose fate its fence has yet to decide.
			if err := s.allOpen(r.targeting(s)); err != nil {
				return err
			}
			staged, err := s.stagedKeys(ctx)
			if err != nil {
				return err
			}
			if err := c.settle(ctx, s, staged); err != nil {
				return err
			}
			if err := c.drain(ctx, s, nil); err != nil {
				return err
			}
			return c.Mend(ctx, s.name)
		})
		if err != nil {
			return err
		}
		return c.unmoved(ctx, r)
	})
}

// unmoved returns nil if no slot has got a new epoch or home since r was read.
func (c *Cluster) unmoved(ctx context.Context, r *routes) error {
	now, err := c.db.Placements(ctx)
	for i, p := range now {
		if p != r.slots[i] {
			return unavailable(records.ErrMapMoved)
		}
	}
	return err
}

// Seal implements ledger.Ledger. SQL comes first, so that a slot rebuilt meanwhile is loaded with the flag.
func (c *Cluster) Seal(ctx context.Context, form ledger.Document, sealed bool) error {
	batch, _ := form.Batch()
	if err := c.db.SetSealed(ctx, batch, sealed); err != nil {
		return err
	}
	flag := ""
	if sealed {
		flag = "1"
	}
	return c.patiently(ctx, func(r *routes) error {
		return eachShard(r.shards, func(s *shard) error {
			fields := map[ledger.Slot][]any{}
			for _, slot := range r.targeting(s) {
				fields[slot] = []any{sealField + string(form), flag}
			}
			return s.put(fields)
		})
	})
}
