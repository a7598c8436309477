package inspect

import (
	"context"
	"errors"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// Result is what an inspection found.
type Result struct {
	Entries  int
	Findings []records.Finding
	// Gaps are the signed gaps, which are on record and so no damage.
	Gaps []records.Gap
}

// All inspects the whole history, puts the registry right where signed profiles
// show it to be wrong, and records what it found. It can run under traffic.
func All(ctx context.Context, db *records.DB, codec dossier.Codec) (Result, error) {
	begun := time.Now()
	reg, err := loadRegistry(ctx, db, codec)
	if err != nil {
		return Result{}, err
	}
	var (
		total Result
		mu    sync.Mutex
	)
	all, slotCtx := errgroup.WithContext(ctx)
	all.SetLimit(min(4, runtime.GOMAXPROCS(0)))
	for slot := range ledger.Slot(ledger.Slots) {
		all.Go(func() error {
			r, err := inspectSlot(slotCtx, db, reg, slot)
			mu.Lock()
			defer mu.Unlock()
			total = Result{total.Entries + r.Entries, append(total.Findings, r.Findings...), append(total.Gaps, r.Gaps...)}
			return err
		})
	}
	if err := errors.Join(all.Wait(), db.KnowsEveryKey(ctx)); err != nil {
		return total, err
	}
	return total, db.Write(ctx, func(tx *records.Tx) error {
		if err := tx.PutFindings(total.Findings, time.Now()); err != nil {
			return err
		}
		return tx.ResolveFindings(records.History, begun)
	})
}

func inspectSlot(ctx context.Context, db *records.DB, reg *registry, slot ledger.Slot) (r Result, err error) {
	if r.Gaps, err = db.Gaps(ctx, slot); err != nil {
		return r, err
	}
	var profiles []*ledger.Entry
	hasProfile := map[ledger.Candidate]bool{}
	err = db.EachChain(ctx, slot, func(c *records.Chain) error {
		r.Entries += len(c.Entries)
		hasProfile[c.Candidate] = hasProfile[c.Candidate] || c.Document == ledger.Profile
		if faults := Faults(c, r.Gaps); len(faults) > 0 {
			r.Findings = append(r.Findings, records.Finding{
				Kind: records.History, Candidate: c.Candidate, Subject: c.Document.Printable(), Detail: strings.Join(faults[:min(len(faults), 20)], "; "),
			})
		} else if c.Document == ledger.Profile {
			profiles = append(profiles, c.Entries[len(c.Entries)-1])
		}
		return nil
	})
	if err != nil {
		return r, err
	}
	// Every other document comes after the profile, and a removal is an entry of it.
	for c, has := range hasProfile {
		if !has {
			r.Findings = append(r.Findings, records.Finding{Kind: records.History, Candidate: c, Subject: string(ledger.Profile), Detail: "the profile is missing"})
		}
	}
	repaired, err := reg.check(ctx, slot, profiles)
	r.Findings = append(r.Findings, repaired...)
	return r, err
}
