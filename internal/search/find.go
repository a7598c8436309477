package search

import (
	"context"
	"encoding/base64"
	"errors"
	"math"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Query picks a page of candidates.
type Query struct {
	Place Place
	// Text is part of a name, of its pinyin or of an exam number.
	Text string
	// States, unless empty, are those wanted in Batch, as Sight shows them.
	// Unknown beside them adds those who have not been counted in it yet.
	Batch  string
	Sight  Sight
	States []State
	// AfterReset keeps those whose form changed soon after a reset, and Device those who last saved from it.
	AfterReset bool
	Device     string

	// Sort is exam_number, which is the default, name or place, with "-" in front for descending.
	Sort string
	// After is the Next of the page before.
	After string
	Limit int
}

// ErrQuery means that a query's sort or cursor is none that Find knows.
var ErrQuery = errors.New("sort must be exam_number, name or place, and after must come from the page before")

// Row is a candidate as the projection last saw them.
type Row struct {
	Candidate        ledger.Candidate
	ExamNumber, Name string
	Place            Place
	State            State
}

// Page is the answer to a Query.
type Page struct {
	Rows []Row
	Next string
	// Total is nil where counting would take a scan.
	Total *int64
	// AsOf is the time up to which every change in SQL is in the answer.
	AsOf time.Time
	// Counting means that a pass over every candidate is due or under way, so rows may be missing.
	Counting bool
	// Source is elasticsearch, replica or sql.
	Source string
}

// Finder answers queries from the best source that is working.
type Finder struct {
	// SieveFrom is the population from which a place is searched through the sieve.
	SieveFrom int64

	sieve   *sieve
	site    *site.Site
	index   *Index
	replica *records.DB

	indexAway, replicaAway absence
}

// NewFinder prepares the site's sources. None of them needs to be up.
func NewFinder(s *site.Site) (f *Finder, err error) {
	f = &Finder{SieveFrom: 10_000, site: s, sieve: newSieve(s.Log)}
	if f.index, err = OpenIndex(s); err == nil && s.Config.MySQLReplica != "" {
		f.replica, err = s.DB.OpenReplica(s.Config.MySQLReplica)
	}
	return f, err
}

// Close empties the sieve, and disconnects from the replica.
func (f *Finder) Close() error {
	f.sieve.close()
	if f.replica == nil {
		return nil
	}
	return f.replica.Close()
}

// rare is the number of rows up to which they are sought only in the classes that have one.
const rare = 1000

var sortColumns = map[string]string{"": "exam_number", "exam_number": "exam_number", "name": "spelling", "place": "place"}

func (q Query) listings() (lq records.ListingQuery, err error) {
	sort, descending := strings.CutPrefix(q.Sort, "-")
	lq = records.ListingQuery{Place: q.Place.Key(), Device: q.Device, Column: sortColumns[sort], Descending: descending, Limit: q.Limit + 1}
	lq.Term, lq.Digits = parseText(q.Text)
	lq.States = q.Sight.words(q.Batch, q.States)
	if q.AfterReset {
		lq.States = []string{resetWord}
	} else if len(q.States) == 0 {
		lq.States = []string{listedWord}
	}
	if q.After != "" {
		after, err := base64.RawURLEncoding.DecodeString(q.After)
		value, number, ok := strings.Cut(string(after), "\n")
		if lq.After = &[2]string{value, number}; err != nil || !ok || !utf8.Valid(after) {
			return lq, ErrQuery
		}
	}
	if lq.Column == "" {
		return lq, ErrQuery
	}
	return lq, nil
}

// Find returns a page.
func (f *Finder) Find(ctx context.Context, q Query) (page Page, err error) {
	lq, err := q.listings()
	if err != nil {
		return page, err
	}
	total, err := count(ctx, f.site.DB, q.Place, lq.States)
	if err != nil {
		return page, err
	}
	if len(lq.States) == 0 {
		return Page{Total: &total, AsOf: time.Now(), Source: "sql"}, nil
	}
	p, err := readPosition(ctx, f.site.DB)
	if err != nil {
		return page, err
	}
	page.Counting = p.Sweep != nil || p.Rules != rulesOf(f.site.Catalog.Snapshot())
	if lq.Rare = total <= rare; page.Counting && slices.Contains(q.States, Unknown) {
		n, err := uncounted(ctx, f.site.DB, q.Batch, q.Place)
		if err != nil {
			return page, err
		}
		if total += n; n > 0 {
			lq.Rare, lq.Lacking = false, Sight{}.words(q.Batch, States)
		}
	}
	found, err := f.find(ctx, q.Place, lq, &page)
	if err != nil {
		return page, err
	}
	if len(found) > q.Limit {
		found = found[:q.Limit]
		last := found[q.Limit-1]
		value := map[string]string{"exam_number": last.ExamNumber, "spelling": last.Spelling, "place": last.Place}[lq.Column]
		page.Next = base64.RawURLEncoding.EncodeToString([]byte(value + "\n" + last.ExamNumber))
	}
	if q.After == "" && page.Next == "" {
		page.Total = new(int64(len(found)))
	} else if lq.Term+lq.Digits+lq.Device == "" {
		page.Total = &total
	}
	for _, l := range found {
		page.Rows = append(page.Rows, Row{ledger.Candidate(l.Candidate), l.ExamNumber, l.Name, ParsePlace(l.Place), q.Sight.of(factIn(l.States, q.Batch))})
	}
	return page, nil
}

func (f *Finder) find(ctx context.Context, in Place, lq records.ListingQuery, page *Page) (found []records.Listing, err error) {
	primary := f.site.DB
	if page.AsOf, err = AsOf(ctx, primary, primary); err != nil {
		return nil, err
	}
	// from takes a copy's answer, unless the copy is far behind the primary.
	from := func(source string, asOf time.Time, find func() ([]records.Listing, error)) error {
		if page.AsOf.Sub(asOf) > maxLag {
			return errBehind
		}
		if found, err = find(); err == nil {
			if page.Source = source; asOf.Before(page.AsOf) {
				page.AsOf = asOf
			}
		}
		return err
	}
	if f.index != nil && lq.Device == "" && !oneClass(in, lq) && f.indexAway.try(ctx, f.site.Log, "Elasticsearch", func(ctx context.Context) error {
		asOf, err := f.index.AsOf(ctx)
		if err != nil {
			return err
		}
		return from("elasticsearch", asOf, func() ([]records.Listing, error) { return f.index.find(ctx, lq) })
	}) {
		return found, nil
	}
	if f.replica != nil && f.replicaAway.try(ctx, f.site.Log, "the replica", func(ctx context.Context) error {
		asOf, err := AsOf(ctx, f.replica, primary)
		if err != nil {
			return err
		}
		return from("replica", asOf, func() ([]records.Listing, error) { return f.onSQL(ctx, f.replica, in, lq) })
	}) {
		return found, nil
	}
	page.Source = "sql"
	return f.onSQL(ctx, primary, in, lq)
}

// oneClass reports whether the rows lie side by side in SQL, which then finds them for less than Elasticsearch.
func oneClass(in Place, lq records.ListingQuery) bool { return len(in) == ClassDepth && lq.Rare }

// onSQL leaves it to the sieve to pick the rows of a place that is too large to read through.
func (f *Finder) onSQL(ctx context.Context, db *records.DB, in Place, lq records.ListingQuery) ([]records.Listing, error) {
	if oneClass(in, lq) {
		return db.FindListings(ctx, lq)
	}
	population, err := Population(ctx, db, in)
	if err != nil {
		return nil, err
	}
	if population >= f.SieveFrom && lq.Device == "" {
		if found, ready, err := f.sieve.find(ctx, db, lq); ready || err != nil {
			return found, err
		}
	}
	return db.FindListings(ctx, lq)
}

// Warm waits until searches on SQL are at their full speed.
func (f *Finder) Warm(ctx context.Context) error { return f.sieve.fill(ctx, f.site.DB) }

// AsOf returns the time up to which every entry in the primary is in db's listings.
func AsOf(ctx context.Context, db, primary *records.DB) (time.Time, error) {
	asOf := time.Now().UnixMicro()
	p, err := readPosition(ctx, db)
	if err != nil {
		return time.Time{}, err
	}
	if p.Sweep != nil {
		asOf = min(asOf, p.Sweep.Since)
	}
	waiting, err := primary.Arrivals(ctx, p.Last.ID+1, math.MaxInt64, 1)
	if len(waiting) > 0 {
		asOf = min(asOf, waiting[0].Stamp)
	}
	return time.UnixMicro(asOf), err
}
