package partition

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/ledger"
)

// saveBatch is how many saves travel together: about one message's worth of full forms.
const saveBatch = 512

// saveRest puts a rush into fewer messages. One costs a broker as much as a dozen saves cost a node.
const saveRest = 15 * time.Millisecond

// save is one entry on its way through stage, flush and commit.
type save struct {
	entry   *ledger.Entry
	profile ledger.Digest
	session ledger.Session
	// epoch is 0 until the entry is staged. Settling starts with it set.
	epoch int64
	err   error
}

func newSave(c ledger.Change) *save {
	return &save{entry: c.Entry, profile: c.Profile, session: c.Session, err: c.Check()}
}

// Append implements ledger.Ledger.
func (c *Cluster) Append(ctx context.Context, change ledger.Change) error {
	sv := newSave(change)
	return c.afterSave(ctx, sv.entry, c.shardOf(sv.entry.Candidate.Slot()).save(ctx, sv))
}

// AppendMany implements ledger.Ledger.
func (c *Cluster) AppendMany(ctx context.Context, changes []ledger.Change) []error {
	errs := make([]error, len(changes))
	_ = c.fanOut(len(changes), func(i int) ledger.Slot { return changes[i].Entry.Candidate.Slot() }, func(s *shard, indexes []int) error {
		for batch := range slices.Chunk(indexes, saveBatch) {
			saves := make([]*save, len(batch))
			for j, i := range batch {
				saves[j] = newSave(changes[i])
			}
			s.saveAll(saves)
			for j, i := range batch {
				errs[i] = c.afterSave(ctx, saves[j].entry, saves[j].err)
			}
		}
		return nil
	})
	return errs
}

// afterSave settles the staged entry that a change ran into, which makes the change stale.
func (c *Cluster) afterSave(ctx context.Context, e *ledger.Entry, err error) error {
	if !errors.Is(err, errBlocked) {
		return err
	}
	view, err := c.Read(ctx, e.Candidate, e.Document, ledger.Profile)
	switch {
	case err != nil:
		return err
	case view.Versions[0].Unsettled != nil || view.Versions[1].Unsettled != nil:
		return unavailable(errBlocked)
	}
	return ledger.ErrStale
}

// save takes one entry along with whichever others are waiting for this shard.
func (s *shard) save(ctx context.Context, sv *save) error {
	if err := s.available(); err != nil {
		return err
	}
	if err := s.saves.Do(ctx, sv); err != nil {
		return unavailable(err)
	}
	return sv.err
}

// saveAll is the protocol: one script, one message, one MULTI. A staged entry is never
// rolled back, since the broker may have it. If a later step fails, whoever meets it next settles it.
func (s *shard) saveAll(saves []*save) {
	// While the broker is away nothing new is staged, so as to leave nothing more in doubt.
	saves = proceed(saves, s.available())
	s.stage(saves)
	saves = proceed(saves, nil)
	if err := s.flush(saves); err != nil {
		saves = proceed(saves, inDoubt(err))
	}
	s.commit(saves)
}

// inDoubt wraps no cause, so that one cannot be mistaken for a refusal.
func inDoubt(cause error) error {
	return fmt.Errorf("%w (%s)", ledger.ErrStaged, cause.Error())
}

// proceed gives a step's failure to the saves still under way, and returns those that go on.
func proceed(saves []*save, err error) []*save {
	going := make([]*save, 0, len(saves))
	for _, sv := range saves {
		if sv.err == nil {
			sv.err = err
		}
		if sv.err == nil {
			going = append(going, sv)
		}
	}
	return going
}

func (s *shard) stage(saves []*save) {
	saves = slices.DeleteFunc(slices.Clone(saves), func(sv *save) bool { return sv.epoch != 0 })
	call := s.callForEach(stageScript, saves, func(sv *save) (any, any) {
		conditions := append(append(make([]byte, 0, 33), sv.profile[:]...), sv.session[:]...)
		if sv.entry.Action.EndsSession() {
			conditions = append(conditions, 1)
		}
		return sv.entry.Bytes(), conditions
	})
	if len(saves) > 0 {
		_ = s.pipeline(call)
	}
	for i, sv := range saves {
		sv.epoch, sv.err = outcomeAt(call, i)
	}
}

// callForEach makes the one call of a script that takes a slot, a document and two more arguments for each save.
func (s *shard) callForEach(run script, saves []*save, more func(*save) (any, any)) *redis.IntSliceCmd {
	args := append(make([]any, 0, 4+4*len(saves)), "evalsha", run.Hash(), 1+len(saves), s.keys.staged)
	for _, sv := range saves {
		args = append(args, &s.keys.slots[sv.entry.Candidate.Slot()])
	}
	for _, sv := range saves {
		a, b := more(sv)
		args = append(args, keyName(sv.entry.Key), a, b)
	}
	return redis.NewIntSliceCmd(context.Background(), args...)
}

func (s *shard) flush(saves []*save) error {
	entries := make([]broker.Flushed, len(saves))
	for i, sv := range saves {
		entries[i] = broker.Flushed{Epoch: sv.epoch, Entry: sv.entry.Bytes()}
	}
	for _, message := range broker.EncodeEntries(entries) {
		if err := s.send(message); err != nil {
			return err
		}
	}
	return nil
}

func (s *shard) commit(saves []*save) {
	call := s.callForEach(commitScript, saves, func(sv *save) (any, any) { return sv.epoch, sv.entry.Bytes()[:ledger.HeadSize] })
	if len(saves) > 0 {
		_ = s.multi(call)
	}
	for i, sv := range saves {
		if _, err := outcomeAt(call, i); err != nil {
			sv.err = inDoubt(err)
		}
	}
}
