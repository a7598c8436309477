package roster

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"slices"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sheet"
)

func compareLookups(a, b ledger.Lookup) int { return bytes.Compare(a[:], b[:]) }

// identify refuses repeated exam numbers, and finds the others in the registry.
// With Replace it adds a record for each candidate whom the file lacks.
func (im *importer) identify(ctx context.Context) error {
	im.Advance("Matching exam numbers", 0, 0)
	slices.SortFunc(im.records, func(a, b record) int {
		return cmp.Or(cmp.Compare(a.values.examNumber(), b.values.examNumber()), cmp.Compare(a.row, b.row))
	})
	widths, usual, unique := map[int]int{}, 0, im.records[:0]
	for _, r := range im.records {
		number := r.values.examNumber()
		if last := len(unique) - 1; last >= 0 && unique[last].values.examNumber() == number {
			im.fault(&r, examNumber, sheet.Say("repeats the exam number of row %d; keep one of the two", "与第 %d 行的考生号重复，请只保留一行", unique[last].row))
			continue
		}
		if widths[len(number)]++; widths[len(number)] > widths[usual] {
			usual = len(number)
		}
		unique = append(unique, r)
	}
	var absent []record
	rest := unique
	err := im.Site.DB.EachRegistration(ctx, func(reg records.Registration) error {
		for len(rest) > 0 && rest[0].values.examNumber() < reg.ExamNumber {
			rest = rest[1:]
		}
		if len(rest) > 0 && rest[0].values.examNumber() == reg.ExamNumber {
			rest[0].candidate, rest[0].registered = reg.Candidate, true
		} else if im.replace {
			absent = append(absent, record{values: packed(reg.ExamNumber + "\x00"), candidate: reg.Candidate, registered: true})
		}
		return nil
	})
	for i := range unique {
		if r := &unique[i]; !r.registered && len(r.values.examNumber()) != usual {
			im.fault(r, examNumber, sheet.Say("has %d characters where the others have %d; a digit or a leading zero may be lost",
				"有 %d 位，而其他考生号有 %d 位；可能漏了数字或前导零", len(r.values.examNumber()), usual))
		}
	}
	im.records = append(unique, absent...) //nolint:gocritic // unique is the same array
	slices.SortFunc(im.records, func(a, b record) int { return cmp.Compare(a.candidate, b.candidate) })
	return err
}

// checkIDNumbers refuses an ID number that two candidates would have after the import.
func (im *importer) checkIDNumbers(ctx context.Context) error {
	im.Advance("Matching ID numbers", 0, 0)
	var claims []*record
	for i := range im.records {
		if im.records[i].lookup != (ledger.Lookup{}) {
			claims = append(claims, &im.records[i])
		}
	}
	slices.SortFunc(claims, func(a, b *record) int { return cmp.Or(compareLookups(a.lookup, b.lookup), cmp.Compare(a.row, b.row)) })
	slot, holders := ledger.Slot(ledger.Slots), map[ledger.Lookup]ledger.Candidate{}
	for i, r := range claims {
		if i > 0 && claims[i-1].lookup == r.lookup {
			im.fault(r, idNumber, sheet.Say("repeats the ID number of row %d", "与第 %d 行的证件号码重复", claims[i-1].row))
			continue
		}
		if r.issue == 0 {
			continue
		}
		if r.lookup.Slot() != slot {
			slot = r.lookup.Slot()
			pointers, err := im.Site.DB.Pointers(ctx, slot)
			if err != nil {
				return err
			}
			clear(holders)
			for _, p := range pointers {
				holders[p.Lookup] = p.Candidate
			}
		}
		if holder, taken := holders[r.lookup]; taken && holder != r.candidate {
			if err := im.checkHolder(ctx, r, holder); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkHolder looks at the candidate to whom a row's ID number points. The
// pointer may be out of date, or the same file may be correcting them too.
func (im *importer) checkHolder(ctx context.Context, r *record, holder ledger.Candidate) error {
	at, inFile := slices.BinarySearchFunc(im.records, holder, func(r record, c ledger.Candidate) int { return cmp.Compare(r.candidate, c) })
	if inFile && (im.records[at].absent() || im.records[at].lookup != ledger.Lookup{}) {
		return nil
	}
	views, err := im.Read(ctx, []ledger.Candidate{holder}, ledger.Profile)
	if err != nil {
		return err
	}
	p, err := im.codec.Profile(views[0].Versions[0].Entry)
	if errors.Is(err, ledger.ErrNotFound) {
		return nil
	}
	if err == nil && im.Site.Keys.Lookup(p.IDNumber) == r.lookup {
		words := sheet.Say("is already the ID number of the candidate %s", "已是考生 %s 的证件号码", p.ExamNumber)
		if im.discreet {
			words = sheet.Say("is already the ID number of another candidate", "已是另一名考生的证件号码")
		}
		im.fault(r, idNumber, words)
	}
	return err
}
