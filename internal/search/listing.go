package search

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// listings are rows by their candidates.
type listings = map[ledger.Candidate]records.Listing

// examine works out listings from all of the candidates' newest documents.
func (p *position) examine(ctx context.Context, s *site.Site, batches []*catalog.Batch, cs []ledger.Candidate) (rows []records.Listing, err error) {
	views, errs := s.DB.Documents(ctx, cs, Documents(batches...)...)
	for i, c := range cs {
		if errs[i] != nil && !errors.Is(errs[i], ledger.ErrDamaged) {
			return nil, errs[i]
		}
		// Damage is the reconciler's to report. It must not hold up everybody else's rows.
		if errs[i] != nil || views[i].Versions[0].Entry == nil {
			continue
		}
		if row, ok := p.listing(s.Codec, batches, c, views[i]); ok {
			rows = append(rows, row)
		}
	}
	return rows, nil
}

// differences returns only the rows that have changed, so that most saves cost no write, and how the counts move.
func (p *position) differences(rows []records.Listing, before listings) ([]records.Listing, map[records.TallyKey]int64) {
	slices.SortFunc(rows, func(a, b records.Listing) int { return cmp.Compare(a.ExamNumber, b.ExamNumber) })
	moves, changed, now := map[records.TallyKey]int64{}, rows[:0], time.Now().UnixMicro()
	for _, row := range rows {
		old := before[ledger.Candidate(row.Candidate)]
		// A flag stays, or a later save would clear it.
		if flag := " " + resetWord + " "; row.States != "" && strings.HasSuffix(old.States, flag) && !strings.HasSuffix(row.States, flag) {
			row.States += flag[1:]
		}
		if row.Version = old.Version; row == old || row.States == "" && old.States == "" {
			continue
		}
		if old.Device = row.Device; row != old {
			p.Version = max(p.Version+1, now)
			row.Version = p.Version
			tally(moves, old, -1)
			tally(moves, row, +1)
		}
		changed, p.ChangedAt = append(changed, row), max(p.ChangedAt+1, now)
	}
	return changed, moves
}

func (p *position) listing(codec dossier.Codec, batches []*catalog.Batch, c ledger.Candidate, view ledger.View) (row records.Listing, ok bool) {
	subject, err := ReadSubject(codec, view)
	if errors.Is(err, ledger.ErrNotFound) {
		// The row stays, empty, to carry the removal on to the index.
		profile, err := codec.ProfileIn(view.Versions[0].Entry)
		if err != nil {
			return row, false
		}
		return records.Listing{ExamNumber: profile.ExamNumber, Candidate: int64(c)}, true
	} else if err != nil {
		return row, false
	}
	row = records.Listing{ExamNumber: subject.ExamNumber, Candidate: int64(c), Name: subject.Name, Place: PlaceOf(subject.Profile).Key()}
	row.Spelling, row.Terms = spell(subject.Name)

	var (
		words   = []string{listedWord}
		newest  *ledger.Entry
		flagged bool
	)
	for i, b := range batches {
		form := view.Versions[2+i].Entry
		passed := p.underTheseRules(b, form) && form.Stamp > subject.profile.Stamp+rulesSlack.Microseconds()
		words = append(words, subject.judge(b, form, passed).word(b.Code))
		if form != nil && !b.Practice {
			if flagged = flagged || subject.changedAfterReset(form); form.Stamp > newest.HeadOrZero().Stamp {
				newest = form
			}
		}
	}
	if subject.activatedAgainAfterAReset {
		words = append(words, watchedWord)
	}
	if flagged {
		words = append(words, resetWord)
	}
	row.Device, row.States = deviceOf(newest), " "+strings.Join(words, " ")+" "
	return row, true
}

func tally(moves map[records.TallyKey]int64, l records.Listing, by int64) {
	for word := range strings.FieldsSeq(l.States) {
		for depth, end := 0, 0; depth <= ClassDepth; depth++ {
			moves[records.TallyKey{State: word, Depth: depth, Place: l.Place[:end]}] += by
			end += strings.Index(l.Place[end:], separator) + 1
		}
	}
}
