// Package inspect checks what SQL holds against its own signatures, on either
// backing: every entry's MAC, every chain of revisions, and the registry.
package inspect

import (
	"context"
	"fmt"
	"slices"
	"time"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// hole is a run of missing revisions, and the entry that follows it.
type hole struct {
	first, last uint32
	next        *ledger.Entry
}

// walk returns a chain's holes, and whatever else is wrong with it.
func walk(c *records.Chain) (holes []hole, faults []string) {
	if c.Damaged > 0 {
		faults = append(faults, fmt.Sprintf("%d of its entries fail their MAC", c.Damaged))
	}
	var previous ledger.Head
	for _, e := range c.Entries {
		switch {
		case e.Revision > previous.Revision+1:
			holes = append(holes, hole{previous.Revision + 1, e.Revision - 1, e})
		case e.Previous != previous.Digest:
			faults = append(faults, fmt.Sprintf("revision %d does not follow the revision %d before it", e.Revision, previous.Revision))
		}
		previous = e.Head
	}
	if c.Head != previous {
		faults = append(faults, fmt.Sprintf("revision %d is marked as the newest, but the history ends with revision %d", c.Head.Revision, previous.Revision))
	}
	return holes, faults
}

func (h hole) excusedBy(gaps []records.Gap) bool {
	return slices.ContainsFunc(gaps, func(g records.Gap) bool {
		return g.Candidate == h.next.Candidate && g.Document == h.next.Document && g.FirstRevision <= h.first && h.last <= g.LastRevision
	})
}

// Faults lists what is wrong with a chain, given its slot's signed gaps.
func Faults(c *records.Chain, gaps []records.Gap) []string {
	holes, faults := walk(c)
	for _, h := range holes {
		if !h.excusedBy(gaps) {
			faults = append(faults, fmt.Sprintf("revisions %d to %d are missing", h.first, h.last))
		}
	}
	return faults
}

// SignGaps records the revisions that a broker lost. Only those that it can have
// lost are excused: ones replaced after the last that was stored from it.
func SignGaps(ctx context.Context, db *records.DB, slots []ledger.Slot, lostAfter time.Time) error {
	// An entry is stamped when it arrives, which may be some seconds before it is flushed.
	since := lostAfter.Add(-time.Minute).UnixMicro()
	for _, slot := range slots {
		known, err := db.Gaps(ctx, slot)
		if err != nil {
			return err
		}
		var gaps []records.Gap
		err = db.EachChain(ctx, slot, func(c *records.Chain) error {
			holes, _ := walk(c)
			for _, h := range holes {
				if c.Damaged == 0 && h.next.Stamp >= since && !h.excusedBy(known) {
					gaps = append(gaps, records.Gap{Candidate: c.Candidate, Document: c.Document, FirstRevision: h.first, LastRevision: h.last})
				}
			}
			return nil
		})
		if err == nil && len(gaps) > 0 {
			err = db.Write(ctx, func(tx *records.Tx) error { return tx.PutGaps(gaps) })
		}
		if err != nil {
			return err
		}
	}
	return nil
}
