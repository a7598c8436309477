package embedded

import (
	"context"
	"slices"

	"zhiyuan/internal/ledger"
)

// read is one caller's part in a shared query. Each query costs SQLite its locks and,
// after any write, its page cache, so those that are waiting go together.
type read struct {
	candidate ledger.Candidate
	docs      []ledger.Document
	view      ledger.View
	err       error
}

// Read implements ledger.Ledger.
func (l *Ledger) Read(ctx context.Context, c ledger.Candidate, docs ...ledger.Document) (ledger.View, error) {
	r := &read{candidate: c, docs: docs}
	if err := l.reads.Do(ctx, r); err != nil {
		return ledger.View{}, unavailable(err)
	}
	return r.view, r.err
}

// readAll makes one query for each list of documents.
func (l *Ledger) readAll(reads []*read) {
	for len(reads) > 0 {
		var (
			alike, others []*read
			candidates    []ledger.Candidate
		)
		for _, r := range reads {
			if slices.Equal(r.docs, reads[0].docs) {
				alike, candidates = append(alike, r), append(candidates, r.candidate)
			} else {
				others = append(others, r)
			}
		}
		views, errs := l.ReadMany(context.Background(), candidates, reads[0].docs...)
		for i, r := range alike {
			r.view, r.err = views[i], errs[i]
		}
		reads = others
	}
}

// ReadMany implements ledger.Ledger.
func (l *Ledger) ReadMany(ctx context.Context, cs []ledger.Candidate, docs ...ledger.Document) ([]ledger.View, []error) {
	views, errs := l.db.Views(ctx, cs, docs...)
	for i, err := range errs {
		errs[i] = unavailable(err)
	}
	return views, errs
}
