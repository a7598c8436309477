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
	drainPoll    = 25 * time.Millisecond
	markerRepeat = 5 * time.Second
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
		sent  time.Time
	)
	for {
		cursor, err := c.db.Cursor(ctx, s.name)
		if err != nil {
			return err
		}
		// Again now and then, in case the log has lost it.
		if cursor.Breaks != last.Breaks || time.Since(sent) > markerRepeat {
			if err := s.send(message); err != nil {
				return err
			}
			sent = time.Now()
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
			if err := c.settleAll(ctx, s); err != nil {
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
