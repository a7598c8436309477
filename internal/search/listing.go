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

// revise works out the candidates' listings from their newest documents. It returns
// only those that differ, so that most saves cost no write, and how the counts move.
func (p *position) revise(ctx context.Context, s *site.Site, batches []*catalog.Batch, cs []ledger.Candidate) ([]records.Listing, map[records.TallyKey]int64, error) {
	views, errs := s.DB.Documents(ctx, cs, Documents(batches...)...)
	var (
		rows    []records.Listing
		numbers []string
	)
	for i, c := range cs {
		if errs[i] != nil && !errors.Is(errs[i], ledger.ErrDamaged) {
			return nil, nil, errs[i]
		}
		// Damage is the reconciler's to report. It must not hold up everybody else's rows.
		if errs[i] != nil || views[i].Versions[0].Entry == nil {
			continue
		}
		if row, ok := p.listing(s.Codec, batches, c, views[i]); ok {
			rows, numbers = append(rows, row), append(numbers, row.ExamNumber)
		}
	}
	stored, err := s.DB.Listings(ctx, numbers)
	if err != nil {
		return nil, nil, err
	}
	before := make(map[string]records.Listing, len(stored))
	for _, l := range stored {
		before[l.ExamNumber] = l
	}

	slices.SortFunc(rows, func(a, b records.Listing) int { return cmp.Compare(a.ExamNumber, b.ExamNumber) })
	moves, changed, now := map[records.TallyKey]int64{}, rows[:0], time.Now().UnixMicro()
	for _, row := range rows {
		old := before[row.ExamNumber]
		// A flag stays, or a later save would clear it.
		if flag := " " + resetWord + " "; row.States != "" && strings.HasSuffix(old.States, flag) && !strings.HasSuffix(row.States, flag) {
			row.States += flag[1:]
		}
		if row.Version = old.Version; row == old || row.States == "" && old.States == "" {
			continue
		}
		p.Version = max(p.Version+1, now)
		row.Version = p.Version
		changed = append(changed, row)
		tally(moves, old, -1)
		tally(moves, row, +1)
	}
	return changed, moves, nil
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
		passed := form != nil && form.Action != ledger.Unconfirm && form.PlanVersion == b.Plan.Version &&
			form.Stamp > max(p.RulesSince, subject.profile.Stamp)+rulesSlack.Microseconds()
		words = append(words, stateWord(b.Code, subject.judge(b, form, passed)))
		if form != nil && !b.Practice {
			if flagged = flagged || subject.changedAfterReset(form); form.Stamp > newest.HeadOrZero().Stamp {
				newest = form
			}
		}
	}
	if flagged {
		words = append(words, resetWord)
	}
	if newest != nil && newest.Origin.Address.IsValid() {
		row.Device = strings.TrimSpace(newest.Origin.Address.WithZone("").String() + " " + newest.Origin.Agent)
	}
	row.States = " " + strings.Join(words, " ") + " "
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

// crowd is how many of a school's accounts on one device are worth a look.
const crowd = 5

// FlagDevices finds the devices from which many of one school's candidates last saved. It
// does nothing if no listing has changed since the version seen, and returns the version now.
func FlagDevices(ctx context.Context, db *records.DB, seen int64) (int64, error) {
	p, err := readPosition(ctx, db)
	if err != nil || p.Version == seen {
		return seen, err
	}
	schools, err := db.Tallies(ctx, []string{listedWord}, ClassDepth-1, "")
	if err != nil {
		return seen, err
	}
	var all []records.CrowdedDevice
	for _, school := range schools {
		found, err := db.CountDevices(ctx, school.Place, crowd)
		if err != nil {
			return seen, err
		}
		all = append(all, found...)
	}
	if err := db.PutCrowdedDevices(ctx, all); err != nil {
		return seen, err
	}
	return p.Version, nil
}
