package partition

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"
)

// settleGrace is how long an entry is left to whoever staged it.
const settleGrace = 500 * time.Millisecond

// Settle finishes the saves on a shard that a node began and left.
func (c *Cluster) Settle(ctx context.Context, name string) error {
	s, err := c.routes().shard(name)
	if err != nil {
		return err
	}
	left, err := s.leftStaged(ctx)
	if err != nil {
		return err
	}
	return c.settle(ctx, s, left)
}

func (s *shard) stagedKeys(ctx context.Context) ([]string, error) {
	cmd := redis.NewStringSliceCmd(ctx, "smembers", s.keys.staged)
	err := s.pipeline(cmd)
	return cmd.Val(), err
}

func (c *Cluster) settleAll(ctx context.Context, s *shard) error {
	staged, err := s.stagedKeys(ctx)
	if err != nil {
		return err
	}
	return c.settle(ctx, s, staged)
}

// settle reads the documents, as reading settles. It does so many at once that they share messages.
func (c *Cluster) settle(ctx context.Context, s *shard, names []string) error {
	var all errgroup.Group
	all.SetLimit(saveBatch)
	for _, name := range names {
		all.Go(func() error {
			key := parseKey(name)
			err := s.run(ctx, unlistScript.call(2, s.keys.slots[key.Candidate.Slot()], s.keys.staged, name))
			if !errors.Is(err, errBlocked) {
				return err
			}
			view, err := c.Read(ctx, key.Candidate, key.Document)
			if err == nil && view.Versions[0].Unsettled != nil {
				err = unavailable(errors.Join(fmt.Errorf("%s of candidate %d is still staged", key.Document, key.Candidate), s.available()))
			}
			return err
		})
	}
	return all.Wait()
}
