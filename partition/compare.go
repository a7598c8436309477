package partition

import (
	"context"
	"errors"
	"slices"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// compareBytes bounds how much of Redis is held in memory for one round of comparing.
const compareBytes = 32 << 20

// comparison is one pass over some slots of a shard. The protocol leaves no drift, so whatever it finds is damage.
type comparison struct {
	*Cluster
	shard *shard

	findings []records.Finding
	// resent tells that MySQL lacked something. Jammed slots hold a damaged staged entry.
	resent bool
	jammed []ledger.Slot
}

// compare repairs each side from the other. Redis is read first and the log is
// drained before MySQL is, so that a save under way never looks like drift.
func (c *Cluster) compare(ctx context.Context, s *shard, slots []ledger.Slot) (*comparison, error) {
	cmp := &comparison{Cluster: c, shard: s}
	for len(slots) > 0 {
		var round []*snapshot
		for size := 0; len(slots) > 0 && size < compareBytes; slots = slots[1:] {
			snap, err := s.snapshot(ctx, slots[0])
			if err != nil {
				return cmp, err
			}
			round, size = append(round, snap), size+snap.size
		}
		if err := c.drain(ctx, s, nil); err != nil {
			return cmp, err
		}
		for _, snap := range round {
			if err := errors.Join(cmp.documents(ctx, snap), cmp.pointers(ctx, snap), cmp.seals(ctx, snap)); err != nil {
				return cmp, err
			}
		}
	}
	return cmp, nil
}

func (c *comparison) found(key ledger.Key, detail string) {
	c.findings = append(c.findings, records.Finding{
		Kind: records.Drift, Candidate: key.Candidate, Subject: key.Document.Printable(), Detail: detail,
	})
}

func (c *comparison) documents(ctx context.Context, snap *snapshot) error {
	all, err := c.db.Newest(ctx, snap.slot)
	if err != nil {
		return err
	}
	if err := c.db.KnowsEveryKey(ctx); err != nil {
		return err
	}
	inRedis, foreign := snap.keys()
	for _, field := range foreign {
		if swapped, err := c.swap(ctx, snap, field, "", "", ""); err != nil {
			return err
		} else if swapped {
			c.found(parseKey(field[1:]), "Redis held it in the wrong slot")
		}
	}
	for _, stored := range all {
		delete(inRedis, stored.Key)
	}
	for key := range inRedis {
		all = append(all, records.Stored{Key: key})
	}

	var resend []*save
	for _, stored := range all {
		behind, err := c.document(ctx, snap, stored)
		if err != nil {
			return err
		}
		if behind != nil {
			resend = append(resend, &save{entry: behind, epoch: snap.epoch()})
		}
	}
	// Through the log and under the epoch seen, so that a rebuild meanwhile makes it void.
	c.resent = c.resent || len(resend) > 0
	return c.shard.flush(resend)
}

// document compares one document, repairs Redis, and returns the entry that MySQL lacks, if any.
func (c *comparison) document(ctx context.Context, snap *snapshot, stored records.Stored) (*ledger.Entry, error) {
	key, name := stored.Key, keyName(stored.Key)
	committed, staged := snap.fields[documentField+name], snap.fields[stagedField+name]
	if _, damage := c.version(key, committed, staged); staged != "" && damage != nil {
		c.found(key, "a staged entry in Redis was damaged")
		c.jammed = append(c.jammed, snap.slot)
	}
	if stored.Entry != nil && committed == string(stored.Entry.Bytes()) {
		return nil, nil
	}

	live, damage := c.decode(key, committed)
	switch inRedis := live.HeadOrZero().Stamp; {
	case stored.Damage != nil && live != nil:
		c.found(key, "the newest entry in MySQL was damaged")
		return live, c.db.Write(ctx, func(tx *records.Tx) error { return tx.DropHead(key, stored.Stamp) })
	case stored.Damage != nil:
		c.found(key, "the newest entry is damaged in MySQL, and Redis has no good copy")
	case inRedis > stored.Stamp:
		c.found(key, "MySQL was behind Redis")
		return live, nil
	case damage != nil:
		return nil, c.refill(ctx, snap, stored, "the entry in Redis was damaged")
	case inRedis < stored.Stamp:
		return nil, c.refill(ctx, snap, stored, "Redis was behind MySQL")
	case live != nil:
		c.found(key, "Redis and MySQL hold different entries with one stamp")
	}
	return nil, nil
}

// refill gives Redis MySQL's entry, only if nothing is staged and it still holds what was seen.
// Otherwise a save explains the difference. The session goes too: it may rest on what was wrong.
func (c *comparison) refill(ctx context.Context, snap *snapshot, stored records.Stored, detail string) error {
	name := keyName(stored.Key)
	entry := ""
	if stored.Entry != nil {
		entry = string(stored.Entry.Bytes())
	}
	swapped, err := c.swap(ctx, snap, documentField+name, entry, stagedField+name, sessionField+candidateName(stored.Candidate))
	if swapped {
		c.found(stored.Key, detail)
	}
	return err
}

// swap sets a field, if its slot is open and it is still as the snapshot saw it. swap.lua describes the last two.
func (c *comparison) swap(ctx context.Context, snap *snapshot, field, value, absent, remove string) (swapped bool, err error) {
	err = c.shard.run(ctx, swapScript.call(1, c.keyspace.slots[snap.slot], field, snap.fields[field], value, absent, remove))
	return err == nil, ignoring(err, ledger.ErrStale, errClosed)
}

// seals finishes a Seal that was cut short.
func (c *comparison) seals(ctx context.Context, snap *snapshot) error {
	batches, err := c.db.Batches(ctx)
	for _, b := range batches {
		if field, flag := sealField+string(ledger.Form(b.Code)), sealFlag(b.Sealed); err == nil && snap.fields[field] != flag {
			_, err = c.swap(ctx, snap, field, flag, "", "")
		}
	}
	return err
}

// pointers copies the registry's pointers that Redis lacks. They are unsigned,
// so one is replaced only by one that its candidate's profile bears out.
func (c *comparison) pointers(ctx context.Context, snap *snapshot) error {
	pointers, err := c.db.Pointers(ctx, snap.slot)
	if err != nil {
		return err
	}
	for _, p := range pointers {
		field, want := pointerName(p.Lookup), candidateName(p.Candidate)
		if have := snap.fields[field]; have != want && (have == "" || c.bearsOut(ctx, p)) {
			if _, err := c.swap(ctx, snap, field, want, "", ""); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Cluster) bearsOut(ctx context.Context, p ledger.Pointer) bool {
	view, err := c.Read(ctx, p.Candidate, ledger.Profile)
	if err != nil {
		return false
	}
	profile, err := dossier.Codec{Keys: c.keys}.Profile(view.Versions[0].Entry)
	return err == nil && c.keys.Lookup(profile.IDNumber) == p.Lookup
}

func ignoring(err error, harmless ...error) error {
	if slices.ContainsFunc(harmless, func(h error) bool { return errors.Is(err, h) }) {
		return nil
	}
	return err
}
