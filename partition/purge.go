package partition

import (
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// Purge erases every candidate from Redis and MySQL, but not from the brokers' logs.
// Each store would repair the other, so it goes on until both are empty at once.
func (c *Cluster) Purge(ctx context.Context) error {
	for range 3 {
		if err := c.Sync(ctx); err != nil {
			return err
		}
		// An emptied slot is closed, and whatever a rebuild loads before MySQL is emptied goes the second time.
		for _, erase := range []func(context.Context) error{c.emptySlots, c.db.Purge, c.emptySlots, c.Sync} {
			if err := erase(ctx); err != nil {
				return err
			}
		}
		if empty, err := c.isEmpty(ctx); empty || err != nil {
			return err
		}
	}
	return errors.New("candidates keep coming back: stop the other nodes, and purge again")
}

func (c *Cluster) emptySlots(ctx context.Context) error {
	return eachShard(c.routes().serving(), func(s *shard) error {
		unlink := []any{"unlink", s.keys.loaded}
		for _, key := range s.keys.slots {
			unlink = append(unlink, key)
		}
		return s.pipeline(redis.NewIntCmd(ctx, unlink...))
	})
}

func (c *Cluster) isEmpty(ctx context.Context) (bool, error) {
	for slot := range ledger.Slot(ledger.Slots) {
		snap, err := c.shardOf(slot).snapshot(ctx, slot)
		if err != nil {
			return false, err
		}
		if keys, foreign := snap.keys(); len(keys)+len(foreign) > 0 {
			return false, nil
		}
		if stored, err := c.db.Newest(ctx, slot); err != nil || len(stored) > 0 {
			return false, err
		}
	}
	return true, nil
}
