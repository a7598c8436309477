package partition

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"zhiyuan/internal/inspect"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// Compare checks every entry in Redis against MySQL, repairs what it can, and
// records and returns what it found. An error means that it did not see every slot.
func (c *Cluster) Compare(ctx context.Context) (findings []records.Finding, err error) {
	var mu sync.Mutex
	begun := time.Now()
	err = c.patiently(ctx, func(r *routes) error {
		// What an earlier attempt found is resolved, unless this one finds it again.
		resolve(findings)
		err := eachShard(r.shards, func(s *shard) error {
			if err := s.allOpen(r.targeting(s)); err != nil {
				return err
			}
			found, last, err := c.repair(ctx, s, r.targeting(s))
			if err == nil && len(last.jammed) > 0 {
				err = c.unjam(ctx, s, last.jammed)
			}
			mu.Lock()
			defer mu.Unlock()
			findings = append(findings, found...)
			return err
		})
		return errors.Join(err, c.unmoved(ctx, r))
	})
	if findings = latest(findings); err != nil {
		return findings, err
	}
	return findings, c.db.Write(ctx, func(tx *records.Tx) error {
		return errors.Join(tx.PutFindings(findings, time.Now()), tx.ResolveFindings(records.Drift, begun))
	})
}

func resolve(findings []records.Finding) {
	for i := range findings {
		findings[i].Resolved = true
	}
}

// latest keeps the last of the findings about each document.
func latest(findings []records.Finding) (kept []records.Finding) {
	seen := map[records.Finding]bool{}
	for _, f := range slices.Backward(findings) {
		if id := (records.Finding{Candidate: f.Candidate, Subject: f.Subject}); !seen[id] {
			seen[id], kept = true, append(kept, f)
		}
	}
	return kept
}

// repair compares, and then once more where anything was amiss. What the last pass did not find again is resolved.
func (c *Cluster) repair(ctx context.Context, s *shard, slots []ledger.Slot) (findings []records.Finding, last *comparison, err error) {
	last, err = c.compare(ctx, s, slots)
	findings = last.findings
	if err == nil && len(findings) > 0 {
		amiss := map[ledger.Slot]bool{}
		for _, f := range findings {
			amiss[f.Candidate.Slot()] = true
		}
		slots = slices.DeleteFunc(slices.Clone(slots), func(slot ledger.Slot) bool { return !amiss[slot] })
		if last, err = c.compare(ctx, s, slots); err == nil {
			resolve(findings)
			findings = latest(append(findings, last.findings...))
		}
	}
	return findings, last, errors.Join(err, c.report(ctx, findings))
}

func (c *Cluster) report(ctx context.Context, findings []records.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	c.log.Error("found damage", "count", len(findings), "first", findings[0].String())
	return c.db.Write(ctx, func(tx *records.Tx) error { return tx.PutFindings(findings, time.Now()) })
}

// unjam rebuilds slots that hold a damaged staged entry. It cannot just be
// dropped, since the broker may have the real one. The error asks for another look.
func (c *Cluster) unjam(ctx context.Context, s *shard, slots []ledger.Slot) error {
	err := c.withLease(ctx, s, func(r *routes) error {
		slots := slices.DeleteFunc(slices.Compact(slots), func(slot ledger.Slot) bool { return r.bySlot[slot] != s })
		if len(slots) == 0 {
			return nil
		}
		return c.place(ctx, r, slots, s)
	})
	return errors.Join(err, unavailable(errors.New("slots with damaged staged entries are being rebuilt")))
}

// salvage makes sure that MySQL has the newest of everything in these slots of a
// shard's Redis. If the log was broken, it also signs the gaps that that left.
func (c *Cluster) salvage(ctx context.Context, s *shard, slots []ledger.Slot) (records.Cursor, error) {
	_, last, err := c.repair(ctx, s, slots)
	if err != nil {
		return records.Cursor{}, err
	}
	if last.resent {
		return records.Cursor{}, unavailable(errors.New("MySQL is still behind Redis after a repair"))
	}
	cursor, err := c.db.Cursor(ctx, s.name)
	if err != nil || !cursor.Broken() {
		return cursor, err
	}
	return cursor, inspect.SignGaps(ctx, c.db, slots, time.UnixMicro(cursor.LostAfter))
}

// Mend repairs MySQL from a shard's Redis, if its log has lost messages since that was last done.
func (c *Cluster) Mend(ctx context.Context, name string) error {
	cursor, err := c.db.Cursor(ctx, name)
	if err != nil || !cursor.Broken() {
		return err
	}
	r, s, err := c.refreshFor(ctx, name)
	if err != nil {
		return err
	}
	// A slot that is closed here is salvaged by whoever places it, who must still find the log marked as broken.
	var slots []ledger.Slot
	for _, p := range r.slots {
		if p.Home == name {
			slots = append(slots, p.Slot)
		}
	}
	if err := s.allOpen(slots); err != nil {
		return err
	}
	started := time.Now()
	// A staged entry may have been flushed to the old log, and be about to be committed.
	if err := c.settleAll(ctx, s); err != nil && !errors.Is(err, ledger.ErrDamaged) {
		return err
	}
	if _, err := c.salvage(ctx, s, slots); err != nil {
		return err
	}
	c.log.Info("repaired from Redis what a broker had lost", "shard", name, "took", time.Since(started).Round(time.Millisecond))
	return c.db.Mend(ctx, cursor)
}
