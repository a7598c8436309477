package inspect

import (
	"context"
	"errors"
	"hash/maphash"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// registry checks the unsigned tables that lead to a candidate against the profiles, which are signed.
type registry struct {
	db    *records.DB
	codec dossier.Codec
	seed  maphash.Seed
	// examNumbers holds hashes, to keep a million small.
	examNumbers map[ledger.Candidate]uint64
}

func loadRegistry(ctx context.Context, db *records.DB, codec dossier.Codec) (*registry, error) {
	r := &registry{db, codec, maphash.MakeSeed(), map[ledger.Candidate]uint64{}}
	return r, db.EachRegistration(ctx, func(reg records.Registration) error {
		r.examNumbers[reg.Candidate] = maphash.String(r.seed, reg.ExamNumber)
		return nil
	})
}

// check repairs the rows of a slot's candidates, given their newest profiles.
func (r *registry) check(ctx context.Context, slot ledger.Slot, profiles []*ledger.Entry) (repaired []records.Finding, err error) {
	pointers, err := r.db.Pointers(ctx, slot)
	if err != nil {
		return nil, err
	}
	known := make(map[ledger.Pointer]bool, len(pointers))
	for _, p := range pointers {
		known[p] = true
	}

	var (
		registrations []records.Registration
		wanted        []ledger.Pointer
	)
	for _, e := range profiles {
		profile, err := r.codec.Profile(e)
		if errors.Is(err, ledger.ErrNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		p := ledger.Pointer{Lookup: r.codec.Keys.Lookup(profile.IDNumber), Candidate: e.Candidate}
		if known[p] && r.examNumbers[e.Candidate] == maphash.String(r.seed, profile.ExamNumber) {
			continue
		}
		// It may be newer than what was loaded, or a corrected ID number's pointer in another slot.
		byNumber, numberErr := r.db.ByExamNumber(ctx, profile.ExamNumber)
		byLookup, lookupErr := r.db.ByLookup(ctx, p.Lookup)
		for _, err := range []error{numberErr, lookupErr} {
			if err != nil && !errors.Is(err, ledger.ErrNotFound) {
				return nil, err
			}
		}
		if byNumber != e.Candidate || byLookup != e.Candidate {
			registrations, wanted = append(registrations, records.Registration{ExamNumber: profile.ExamNumber, Candidate: e.Candidate}), append(wanted, p)
			repaired = append(repaired, records.Finding{
				Kind: records.History, Candidate: e.Candidate, Subject: "registry", Detail: "a row was missing or wrong", Resolved: true,
			})
		}
	}
	if len(repaired) == 0 {
		return nil, nil
	}
	return repaired, r.db.Write(ctx, func(tx *records.Tx) error { return tx.Reregister(registrations, wanted) })
}
