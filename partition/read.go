package partition

import (
	"context"
	"fmt"
	"unsafe"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// readBatch bounds what a bulk read has waiting, so that candidates' requests get in between.
const readBatch = 256

// Read implements ledger.Ledger.
func (c *Cluster) Read(ctx context.Context, candidate ledger.Candidate, docs ...ledger.Document) (ledger.View, error) {
	s := c.shardOf(candidate.Slot())
	cmd := s.readCommand(candidate, docs)
	if err := s.do(ctx, cmd); err != nil {
		return ledger.View{}, err
	}
	return c.view(ctx, s, candidate, docs, cmd.Val())
}

// ReadMany implements ledger.Ledger. The shards' pipelines run in parallel, and other callers share them.
func (c *Cluster) ReadMany(ctx context.Context, cs []ledger.Candidate, docs ...ledger.Document) ([]ledger.View, []error) {
	type read struct {
		shard *shard
		reply *redis.SliceCmd
		pending
	}
	views, errs, reads := make([]ledger.View, len(cs)), make([]error, len(cs)), make([]read, 0, min(len(cs), readBatch))
	for first := 0; first < len(cs); first += readBatch {
		reads = reads[:0]
		for _, candidate := range cs[first:min(first+readBatch, len(cs))] {
			s := c.shardOf(candidate.Slot())
			cmd := s.readCommand(candidate, docs)
			reads = append(reads, read{s, cmd, s.start(ctx, cmd)})
		}
		for j, r := range reads {
			i := first + j
			if errs[i] = r.wait(); errs[i] == nil {
				views[i], errs[i] = c.view(ctx, r.shard, cs[i], docs, r.reply.Val())
			}
		}
	}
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
		e, err = ledger.DecodeAt(key, unsafe.Slice(unsafe.StringData(value), len(value)), c.keys) // an entry is never written to
	}
	return e, err
}
