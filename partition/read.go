package partition

import (
	"context"
	"fmt"
	"slices"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// readBatch bounds one pipeline of a bulk read, so that candidates' requests get in between.
const readBatch = 512

// Read implements ledger.Ledger.
func (c *Cluster) Read(ctx context.Context, candidate ledger.Candidate, docs ...ledger.Document) (ledger.View, error) {
	s := c.shardOf(candidate.Slot())
	cmd := s.readCommand(candidate, docs)
	if err := s.do(ctx, cmd); err != nil {
		return ledger.View{}, err
	}
	return c.view(ctx, s, candidate, docs, cmd.Val())
}

// ReadMany implements ledger.Ledger, with one pipeline for each shard, in parallel.
func (c *Cluster) ReadMany(ctx context.Context, cs []ledger.Candidate, docs ...ledger.Document) ([]ledger.View, []error) {
	views, errs := make([]ledger.View, len(cs)), make([]error, len(cs))
	_ = c.fanOut(len(cs), func(i int) ledger.Slot { return cs[i].Slot() }, func(s *shard, indexes []int) error {
		for batch := range slices.Chunk(indexes, readBatch) {
			reads := make([]*redis.SliceCmd, len(batch))
			for j, i := range batch {
				reads[j] = s.readCommand(cs[i], docs)
			}
			_ = s.pipeline(commands(reads)...)
			for j, i := range batch {
				if errs[i] = unavailable(reads[j].Err()); errs[i] == nil {
					views[i], errs[i] = c.view(ctx, s, cs[i], docs, reads[j].Val())
				}
			}
		}
		return nil
	})
	return views, errs
}

// readCommand asks for the open epoch, the session, and each document's committed and staged entry.
func (s *shard) readCommand(candidate ledger.Candidate, docs []ledger.Document) *redis.SliceCmd {
	name := candidateName(candidate)
	args := append(make([]any, 0, 4+2*len(docs)), "hmget", &s.keys.slots[candidate.Slot()], openField, sessionField+name)
	for _, doc := range docs {
		args = append(args, documentField+name+string(doc), stagedField+name+string(doc))
	}
	return redis.NewSliceCmd(context.Background(), args...)
}

// view verifies what readCommand found, and settles what is staged.
func (c *Cluster) view(ctx context.Context, s *shard, candidate ledger.Candidate, docs []ledger.Document, values []any) (ledger.View, error) {
	if values[0] == nil {
		return ledger.View{}, errClosed
	}
	view := ledger.View{Versions: make([]ledger.Version, len(docs))}
	copy(view.Session[:], text(values[1]))
	for i, doc := range docs {
		v, err := c.version(ledger.Key{Candidate: candidate, Document: doc}, text(values[2+2*i]), text(values[3+2*i]))
		if err != nil {
			return ledger.View{}, err
		}
		if v.Unsettled != nil && s.save(ctx, &save{entry: v.Unsettled, epoch: parseEpoch(text(values[0]))}) == nil {
			v = ledger.Version{Entry: v.Unsettled}
		}
		view.Versions[i] = v
	}
	return view, nil
}

// version verifies a document's committed and staged entry, either of which may be absent.
func (c *Cluster) version(key ledger.Key, committed, staged string) (v ledger.Version, err error) {
	if v.Entry, err = c.decode(key, committed); err != nil {
		return v, err
	}
	if v.Unsettled, err = c.decode(key, staged); v.Unsettled != nil && v.Unsettled.Previous != v.Entry.HeadOrZero().Digest {
		err = fmt.Errorf("%s of candidate %d: %w: the staged entry does not follow the committed one", key.Document, key.Candidate, ledger.ErrDamaged)
	}
	return v, err
}

func (c *Cluster) decode(key ledger.Key, value string) (e *ledger.Entry, err error) {
	if value != "" {
		e, err = ledger.DecodeAt(key, []byte(value), c.keys)
	}
	return e, err
}
