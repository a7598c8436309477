// Package job is what an operator's long tasks have in common, whether a
// command or the console starts them: who asked, progress, and the audit record.
package job

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// Job is one task on a site.
type Job struct {
	Site     *site.Site
	Operator string
	// Progress may be nil. It is called often, but never twice at once. A total of 0 is unknown.
	Progress func(step string, done, total int64)
}

// Advance reports progress.
func (j Job) Advance(step string, done, total int64) {
	if j.Progress != nil {
		j.Progress(step, done, total)
	}
}

// Origin is what the job's entries give as their source.
func (j Job) Origin() ledger.Origin { return ledger.Origin{Agent: j.Operator} }

// Catalog returns the batches as they are now, not as last polled.
func (j Job) Catalog(ctx context.Context) (*catalog.Snapshot, error) {
	err := j.Site.Catalog.Refresh(ctx)
	return j.Site.Catalog.Snapshot(), err
}

// Batch returns one batch as it is now.
func (j Job) Batch(ctx context.Context, code string) (*catalog.Batch, error) {
	all, err := j.Catalog(ctx)
	if err != nil {
		return nil, err
	}
	if b := all.Batch(code); b != nil {
		return b, nil
	}
	if len(all.Batches) == 0 {
		return nil, fmt.Errorf("%w: %s; import the batches first", records.ErrNoBatch, code)
	}
	var codes []string
	for _, b := range all.Batches {
		codes = append(codes, b.Code)
	}
	return nil, fmt.Errorf("%w: %s; the batches are %s", records.ErrNoBatch, code, strings.Join(codes, ", "))
}

// Audited does work between two audit records, so that even work that is killed
// has one. Detail is encoded for each, and must hold no personal data.
func (j Job) Audited(ctx context.Context, action, subject string, detail any, work func() error) error {
	if j.Operator == "" {
		return errors.New("the operator has no name to put on record")
	}
	record := func(ctx context.Context, result string) error {
		text, err := json.Marshal(detail)
		if err != nil {
			return err
		}
		return j.Site.DB.Audit(ctx, records.AuditRecord{Operator: j.Operator, Action: action, Subject: subject, Result: result, Detail: string(text)})
	}
	if err := record(ctx, "started"); err != nil {
		return fmt.Errorf("writing the audit record: %w", err)
	}
	err, result := work(), "done"
	if err != nil {
		result = "failed"
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 30*time.Second)
	defer cancel()
	return errors.Join(err, record(ctx, result))
}
