package partition

import (
	"context"
	"encoding/binary"
	"time"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// cellBits is the width of a tally's cell, in the one string that holds a shard's tallies.
const cellBits = 32

// packTallies gives the scripts each tally's place, and the latest time that its cell may hold.
func packTallies(a *ledger.Attempt) []byte {
	if a == nil {
		return []byte{}
	}
	packed := make([]byte, 0, 8*len(a.Tallies))
	for _, t := range a.Tallies {
		packed = binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(packed, t.Cell*cellBits), a.Now+t.Credit)
	}
	return packed
}

// Knock implements ledger.Entrance, in one round trip unless the ID number was corrected or a change is staged.
func (c *Cluster) Knock(ctx context.Context, a *ledger.Attempt) (ledger.Candidate, []ledger.Version, error) {
	s := c.shardOf(a.Lookup.Slot())
	cmd := redis.NewCmd(ctx, "evalsha", knockScript.Hash(), 2, s.keys.slots[a.Lookup.Slot()], s.keys.tallies, a.Lookup[:], packTallies(a))
	if err := s.do(ctx, cmd); err != nil {
		return 0, nil, err
	}
	found, _ := cmd.Val().([]any)
	if refusal, refused := cmd.Val().(int64); refused {
		return 0, nil, refusals[-1-refusal]
	} else if len(found) == 0 {
		return 0, nil, ledger.ErrNotFound
	}
	candidate := parseKey(text(found[0])).Candidate
	if len(found) == 1 {
		view, err := c.Read(ctx, candidate, ledger.Profile, ledger.Credential)
		return candidate, view.Versions, err
	}
	versions := make([]ledger.Version, 2)
	for i, doc := range [...]ledger.Document{ledger.Profile, ledger.Credential} {
		var err error
		if versions[i].Entry, err = c.decode(ledger.Key{Candidate: candidate, Document: doc}, text(found[1+i])); err != nil {
			return 0, nil, err
		}
	}
	return candidate, versions, nil
}

// Strike implements ledger.Entrance.
func (c *Cluster) Strike(ctx context.Context, a *ledger.Attempt) error {
	args := []any{c.keyspace.tallies, packTallies(a), a.Now, ledger.MaxDebt}
	for _, t := range a.Tallies {
		args = append(args, t.Cell*cellBits, t.Cost)
	}
	return c.shardOf(a.Lookup.Slot()).run(ctx, strikeScript.call(1, args...))
}

// Debts implements ledger.Entrance.
func (c *Cluster) Debts(ctx context.Context, a *ledger.Attempt) (debts ledger.Debts, err error) {
	args := []any{"bitfield", c.keyspace.tallies}
	for _, t := range a.Tallies {
		args = append(args, "get", "u32", t.Cell*cellBits)
	}
	cmd := redis.NewIntSliceCmd(ctx, args...)
	err = c.shardOf(a.Lookup.Slot()).do(ctx, cmd)
	for i, paid := range cmd.Val() {
		debts[i] = max(uint32(paid), a.Now) - a.Now
	}
	return debts, err
}

// Count implements ledger.Entrance.
func (c *Cluster) Count(ctx context.Context, slot ledger.Slot, name string, add int, life time.Duration) (int, error) {
	call := countScript.call(1, c.keyspace.counterPrefix+name, add, life.Milliseconds())
	err := c.shardOf(slot).do(ctx, call)
	return int(call.Val()), err
}
