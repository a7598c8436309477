package records

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"gorm.io/gorm"

	"zhiyuan/internal/ledger"
)

// Listing is what staff's lists know of a candidate. Package search gives the fields their meaning.
type Listing struct {
	ExamNumber string
	// Terms and States are words with a space on either side. States is empty for someone who is in no list.
	Terms, States         string
	Candidate             int64
	Name, Spelling, Place string
	Device                string
	// Version rises with every row written, in the order of their commits.
	Version int64
}

const listingColumns = "exam_number, terms, states, candidate, name, spelling, place, device, version"

func scanListings(q *gorm.DB) (all []Listing, err error) {
	rows, err := q.Table("listings").Select(listingColumns).Rows()
	if err != nil {
		return nil, err
	}
	var l Listing
	err = eachRow(rows, func() error {
		all = append(all, l)
		return nil
	}, &l.ExamNumber, &l.Terms, &l.States, &l.Candidate, &l.Name, &l.Spelling, &l.Place, &l.Device, &l.Version)
	return all, err
}

// Listings returns the rows of those candidates who have one.
func (db *DB) Listings(ctx context.Context, cs []ledger.Candidate) (map[ledger.Candidate]Listing, error) {
	all := make(map[ledger.Candidate]Listing, len(cs))
	for some := range slices.Chunk(cs, 1000) {
		rows, err := scanListings(db.read(ctx).Where("candidate IN " + candidateList(some)))
		if err != nil {
			return nil, err
		}
		for _, l := range rows {
			all[ledger.Candidate(l.Candidate)] = l
		}
	}
	return all, nil
}

// ListingsSince returns the rows written after a version, oldest first.
func (db *DB) ListingsSince(ctx context.Context, version int64, limit int) ([]Listing, error) {
	return scanListings(db.read(ctx).Where("version > ?", version).Order("version").Limit(limit))
}

// PutListings adds or replaces rows.
func (tx *Tx) PutListings(ls []Listing) error {
	values := make([]any, 0, 9*len(ls))
	for _, l := range ls {
		values = append(values, l.ExamNumber, l.Terms, l.States, l.Candidate, l.Name, l.Spelling, l.Place, l.Device, l.Version)
	}
	var sets []string
	for _, column := range strings.Split(listingColumns, ", ")[1:] {
		sets = append(sets, column+" = "+tx.proposed(column))
	}
	return tx.insert("listings ("+listingColumns+")", 9, values, tx.onConflict("exam_number", sets...))
}

func (tx *Tx) onConflict(key string, sets ...string) string {
	if tx.db.dialect == mysqlDialect {
		return "ON DUPLICATE KEY UPDATE " + strings.Join(sets, ", ")
	}
	return "ON CONFLICT (" + key + ") DO UPDATE SET " + strings.Join(sets, ", ")
}

func (tx *Tx) proposed(column string) string {
	if tx.db.dialect == mysqlDialect {
		return "VALUES(" + column + ")"
	}
	return "excluded." + column
}

// ListingQuery picks a page of listings.
type ListingQuery struct {
	// Place is the start of the rows' places.
	Place string
	// A row must have one of States, a term that starts with Term, and Digits in its exam number.
	States       []string
	Term, Digits string
	Device       string
	// Lacking, unless empty, also lets a listed row pass that has none of these states.
	Lacking []string
	// Rare says that so few rows have the states that it is quicker to look only in the classes that hold one.
	Rare bool
	// Among, unless empty, holds the exam numbers of all the rows that are wanted.
	Among []string

	// Column orders the rows, and the exam number breaks its ties.
	Column     string
	Descending bool
	// After, unless nil, is the last row of the page before: its Column, and its exam number.
	After *[2]string
	Limit int
}

// FindListings runs a query.
func (db *DB) FindListings(ctx context.Context, lq ListingQuery) ([]Listing, error) {
	q := db.read(ctx)
	if lq.Term != "" {
		q = q.Where("INSTR(terms, ?) > 0", " "+lq.Term)
	}
	if lq.Digits != "" {
		q = q.Where("INSTR(exam_number, ?) > 0", lq.Digits)
	}
	if lq.Device != "" {
		q = q.Where("device = ?", lq.Device)
	}
	anyState := db.read(ctx)
	for _, state := range lq.States {
		anyState = anyState.Or("INSTR(states, ?) > 0", " "+state+" ")
	}
	if len(lq.Lacking) > 0 {
		none := db.read(ctx).Where("states <> ''")
		for _, state := range lq.Lacking {
			none = none.Where("INSTR(states, ?) = 0", " "+state+" ")
		}
		anyState = anyState.Or(none)
	}
	q = q.Where(anyState)
	switch {
	case len(lq.Among) > 0:
		// No other condition can use an index, so the planner must go by the key.
		q = q.Where("exam_number IN "+db.textList(lq.Among)).Where("INSTR(place, ?) = 1 OR ? = ''", lq.Place, lq.Place)
	case lq.Rare:
		q = q.Where("place IN (?)", within(db.read(ctx).Table("tallies"), lq.Place).Select("place").Where("state IN ? AND depth = 3 AND n > 0", lq.States))
	default:
		q = within(q, lq.Place)
	}

	column, beyond, direction := lq.Column, ">", ""
	if lq.Descending {
		beyond, direction = "<", " DESC"
	}
	if len(lq.Among) > 0 || (lq.Place != "" || lq.Rare) && column != "place" {
		// An expression, or the planner may walk the whole province in this order to find one class.
		column = "CONCAT(" + column + ", '')"
	}
	if a := lq.After; a != nil {
		q = q.Where(column+" "+beyond+"= ?", a[0]).Where(column+" <> ? OR exam_number "+beyond+" ?", a[0], a[1])
	}
	if q = q.Order(column + direction); lq.Column != "exam_number" {
		q = q.Order("exam_number" + direction)
	}
	return scanListings(q.Limit(lq.Limit))
}

// textList is candidateList for exam numbers. In hexadecimal, nothing needs escaping.
func (db *DB) textList(texts []string) string {
	form := "CAST(X'%x' AS TEXT),"
	if db.dialect == mysqlDialect {
		form = "X'%x',"
	}
	list := []byte{'('}
	for _, text := range texts {
		list = fmt.Appendf(list, form, text)
	}
	list[len(list)-1] = ')'
	return string(list)
}

// within keeps the rows whose place starts with a prefix.
func within(q *gorm.DB, prefix string) *gorm.DB {
	if prefix == "" {
		return q
	}
	last := len(prefix) - 1
	return q.Where("place >= ? AND place < ?", prefix, prefix[:last]+string(prefix[last]+1))
}
