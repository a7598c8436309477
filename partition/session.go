package partition

import (
	"cmp"
	"context"
	"errors"

	"github.com/redis/go-redis/v9"

	"zhiyuan/internal/ledger"
)

// Publish implements ledger.Ledger.
func (c *Cluster) Publish(_ context.Context, pointers []ledger.Pointer) error {
	return c.fanOut(len(pointers), func(i int) ledger.Slot { return pointers[i].Lookup.Slot() }, func(s *shard, indexes []int) error {
		fields := map[ledger.Slot][]any{}
		for _, i := range indexes {
			p := pointers[i]
			fields[p.Lookup.Slot()] = append(fields[p.Lookup.Slot()], pointerName(p.Lookup), candidateName(p.Candidate))
		}
		return s.put(fields)
	})
}

// put sets fields in slots that must be open. An empty value removes its field.
func (s *shard) put(fields map[ledger.Slot][]any) error {
	calls := make([]*redis.IntCmd, 0, len(fields))
	for slot, pairs := range fields {
		calls = append(calls, putScript.call(1, append([]any{s.keys.slots[slot]}, pairs...)...))
	}
	return runAll(s.pipeline, calls)
}

// StartSession implements ledger.Ledger.
func (c *Cluster) StartSession(ctx context.Context, in ledger.SignIn) error {
	slot, attempt := in.Candidate.Slot(), in.Attempt
	if attempt != nil && attempt.Lookup.Slot() != slot {
		// The ID number was corrected, so its tallies may be on another shard.
		debts, err := c.Debts(ctx, attempt)
		if err = cmp.Or(err, attempt.Judge(debts)); err != nil {
			return err
		}
		attempt = nil
	}
	return c.shardOf(slot).run(ctx, signInScript.call(2, c.keyspace.slots[slot], c.keyspace.tallies,
		candidateName(in.Candidate), in.Session[:], in.Profile[:], in.Credential[:], packTallies(attempt)))
}

// EndSession implements ledger.Ledger.
func (c *Cluster) EndSession(ctx context.Context, candidate ledger.Candidate, session ledger.Session) error {
	slot := candidate.Slot()
	err := c.shardOf(slot).run(ctx, swapScript.call(1, c.keyspace.slots[slot], sessionField+candidateName(candidate), session[:], "", "", ""))
	if errors.Is(err, ledger.ErrStale) {
		return nil
	}
	return err
}
