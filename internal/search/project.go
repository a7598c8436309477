package search

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

const (
	// stepSize keeps a transaction short, since on SQLite saves queue behind it.
	stepSize = 1000
	// Entries are followed in longer steps, as most change no row.
	followSize = 4000
	// From a backlog of skimFrom entries, or a quarter of the roster if that is more, a sweep is quicker than following them.
	skimFrom = 20_000
	// rulesSlack covers nodes that learn of new rules late, and clocks that differ.
	rulesSlack = time.Minute
)

// Project brings the listings one step nearer to the entries, and reports whether there is more to do.
// Any number of processes may call it.
func Project(ctx context.Context, s *site.Site) (more bool, err error) {
	p, err := readPosition(ctx, s.DB)
	if err != nil {
		return false, err
	}
	holds, err := p.holds(ctx, s.DB)
	if err == nil && holds {
		more, err = p.step(ctx, s)
	} else if err == nil {
		more, err = true, p.startAfresh(ctx, s.DB)
	}
	if errors.Is(err, records.ErrOvertaken) {
		return false, nil
	}
	return more, err
}

// CatchUp projects until nothing is left to do.
func CatchUp(ctx context.Context, s *site.Site) error {
	for {
		before, err := s.DB.LastArrival(ctx)
		if err != nil {
			return err
		}
		more, err := Project(ctx, s)
		if err != nil {
			return err
		}
		if !more {
			if p, err := readPosition(ctx, s.DB); err != nil || p.Sweep == nil && p.Last.ID >= before {
				return err
			}
			time.Sleep(50 * time.Millisecond)
		}
	}
}

// Reproject has the listings checked against every candidate's documents again. They stay in use meanwhile.
func Reproject(ctx context.Context, s *site.Site) error {
	for {
		p, err := readPosition(ctx, s.DB)
		if err != nil || p.Generation == "" {
			return err
		}
		p.Rules = "to be checked"
		if err := p.commit(ctx, s.DB, func(*records.Tx) error { return nil }); !errors.Is(err, records.ErrOvertaken) {
			return err
		}
	}
}

func (p *position) step(ctx context.Context, s *site.Site) (more bool, err error) {
	// Read after the position, so that no follower goes back to older rules than another's.
	if err := s.Catalog.Refresh(ctx); err != nil {
		return false, err
	}
	now, snapshot := time.Now(), s.Catalog.Snapshot()
	if rules := rulesOf(snapshot); rules != p.Rules {
		if p.RulesSince = now.UnixMicro(); p.Rules == "" {
			// Nothing has changed that a node could learn of late.
			p.RulesSince -= rulesSlack.Microseconds()
		}
		p.Rules = rules
		p.needSweep(now.UnixMicro())
	}
	skim, err := p.farBehind(ctx, s.DB)
	if err != nil {
		return false, err
	}
	limit := followSize
	if skim {
		limit = skimFrom
	}
	arrivals, more, err := p.arrivals(ctx, s.DB, now, limit)
	if err != nil {
		return false, err
	}
	followed := arrivals
	if skim {
		for _, a := range arrivals {
			p.needSweep(a.Stamp)
			p.Sweep.Since = min(p.Sweep.Since, a.Stamp)
		}
		followed = nil
	}
	var swept []ledger.Candidate
	if p.Sweep != nil && (p.Sweep.After != "" || !skim && !jobRunning(ctx, s.DB)) {
		if swept, err = p.sweepOn(ctx, s.DB); err != nil {
			return false, err
		}
		more = more || p.Sweep != nil
	}
	return more, p.revise(ctx, s, snapshot.Batches, arrivals, followed, swept)
}

// revise counts the arrivals, works out the listings of those followed and swept, and commits all that with the position.
func (p *position) revise(ctx context.Context, s *site.Site, batches []*catalog.Batch, arrivals, followed []records.Arrival, swept []ledger.Candidate) error {
	everybody := slices.Clone(swept)
	for _, a := range followed {
		everybody = append(everybody, a.Candidate)
	}
	before, err := s.DB.Listings(ctx, distinct(everybody))
	if err != nil {
		return err
	}
	pulses, err := countSaves(ctx, s, arrivals, before)
	if err != nil {
		return err
	}
	rows, doubt, err := p.followSaves(ctx, s, batches, followed, before)
	if err != nil {
		return err
	}
	doubt = distinct(append(doubt, swept...))
	rows = slices.DeleteFunc(rows, func(l records.Listing) bool {
		_, again := slices.BinarySearch(doubt, ledger.Candidate(l.Candidate))
		return again
	})
	examined, err := p.examine(ctx, s, batches, doubt)
	if err != nil {
		return err
	}
	rows, moves := p.differences(append(rows, examined...), before)
	return p.commit(ctx, s.DB, func(tx *records.Tx) error {
		return errors.Join(tx.PutListings(rows), tx.AddTallies(moves), tx.AddPulses(pulses))
	})
}

func distinct(cs []ledger.Candidate) []ledger.Candidate {
	slices.Sort(cs)
	return slices.Compact(cs)
}

func (p *position) farBehind(ctx context.Context, db *records.DB) (bool, error) {
	last, err := db.LastArrival(ctx)
	switch backlog := last - p.Last.ID; {
	case err != nil || backlog == 0:
		return false, err
	case backlog < skimFrom:
		// What comes during an import is left to the sweep that is waiting for its end.
		return p.Sweep != nil && p.Sweep.After == "" && backlog > stepSize, nil
	default:
		listed, err := count(ctx, db, nil, []string{listedWord})
		return backlog > listed/4 || p.Sweep != nil && p.Sweep.After == "", err
	}
}

// jobRunning reports whether an import may be under way, whose rows a sweep would have to go over again.
func jobRunning(ctx context.Context, db *records.DB) bool {
	release, err := db.TryJobLock(ctx)
	if err == nil {
		release()
	}
	return errors.Is(err, records.ErrJobRunning)
}

func (p *position) sweepOn(ctx context.Context, db *records.DB) (cs []ledger.Candidate, err error) {
	next, err := db.RegistrationsAfter(ctx, p.Sweep.After, stepSize)
	for _, r := range next {
		cs, p.Sweep.After = append(cs, r.Candidate), r.ExamNumber
	}
	if again := p.Sweep.Again; len(next) < stepSize {
		if p.Sweep = nil; again != 0 {
			p.needSweep(again)
		}
	}
	return cs, err
}

// rulesOf is a digest of all that a state depends on. Deadlines and notices are not among it.
func rulesOf(snapshot *catalog.Snapshot) string {
	sum := sha256.New()
	for _, b := range snapshot.Batches {
		fmt.Fprintln(sum, b.Code, b.Shape, b.Choices, b.MajorsPerChoice, b.AdjustRequired, b.LaterRound, b.Lines, b.Plan.Version)
	}
	return fmt.Sprintf("%.12x", sum.Sum(nil))
}
