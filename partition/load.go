package partition

import (
	"context"

	"github.com/redis/go-redis/v9"
	"golang.org/x/sync/errgroup"

	"zhiyuan/internal/ledger"
)

const (
	// loaders keeps MySQL, this node and Redis all busy at once.
	loaders = 4
	// poison stands in for an entry that is damaged in SQL. Leaving it out would show the candidate an empty form as theirs.
	poison = "damaged"
)

// load fills claimed slots from MySQL, and opens each as soon as it is whole.
func (c *Cluster) load(ctx context.Context, s *shard, slots []ledger.Slot, epoch int64) error {
	batches, err := c.db.Batches(ctx)
	if err != nil {
		return err
	}
	header := []any{"hset", s.keys.loaded, epochField, epoch, openField, epoch, wholeField, 1}
	for _, b := range batches {
		if b.Sealed {
			header = append(header, sealField+string(ledger.Form(b.Code)), sealFlag(true))
		}
	}

	// A slot that somebody else has taken over does not stop the others.
	var all errgroup.Group
	all.SetLimit(loaders)
	for _, slot := range slots {
		all.Go(func() error {
			args, err := c.slotFields(ctx, slot, header)
			if err == nil {
				err = c.db.StillFenced(ctx, slot, epoch)
			}
			if err != nil {
				return err
			}
			open := openScript.call(2, s.keys.slots[slot], s.keys.loaded, epoch)
			if err := s.multi(redis.NewIntCmd(ctx, "unlink", s.keys.loaded), redis.NewIntCmd(ctx, args...), open); err != nil {
				return err
			}
			return superseded(outcome(open))
		})
	}
	return all.Wait()
}

// slotFields returns header, followed by the fields and values of a slot.
func (c *Cluster) slotFields(ctx context.Context, slot ledger.Slot, header []any) ([]any, error) {
	documents, err := c.db.Newest(ctx, slot)
	if err != nil {
		return nil, err
	}
	pointers, err := c.db.Pointers(ctx, slot)
	if err != nil {
		return nil, err
	}
	args := append(make([]any, 0, len(header)+2*(len(documents)+len(pointers))), header...)
	for _, d := range documents {
		if d.Damage != nil {
			if err := c.db.KnowsEveryKey(ctx); err != nil {
				return nil, err
			}
			c.log.Error("a document is locked until its entry is restored", "error", d.Damage)
			args = append(args, documentField+keyName(d.Key), poison)
			continue
		}
		args = append(args, documentField+keyName(d.Key), d.Entry.Bytes())
	}
	for _, p := range pointers {
		args = append(args, pointerName(p.Lookup), candidateName(p.Candidate))
	}
	return args, nil
}
