package seal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/internal/inspect"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/result"
)

// ErrDiffers means that the stores disagree with each other, or with their own signatures.
var ErrDiffers = errors.New("the stored data is not sound")

// Inspect compares Redis with MySQL, and checks every MAC and chain of revisions.
// It refuses even what it could repair: someone should know before anything is signed.
func Inspect(ctx context.Context, j job.Job) (gaps []records.Gap, err error) {
	var findings []records.Finding
	if j.Site.Cluster != nil {
		j.Advance("Comparing Redis with MySQL", 0, 0)
		if findings, err = j.Site.Cluster.Compare(ctx); err != nil {
			return nil, fmt.Errorf("comparing Redis with MySQL: %w", err)
		}
	}
	j.Advance("Checking every entry", 0, 0)
	inspected, err := inspect.All(ctx, j.Site.DB, j.Site.Codec)
	if err != nil {
		return nil, fmt.Errorf("checking the history: %w", err)
	}
	if findings = append(findings, inspected.Findings...); len(findings) == 0 {
		return inspected.Gaps, nil
	}
	var list strings.Builder
	for _, f := range findings[:min(len(findings), 20)] {
		fmt.Fprintf(&list, "\n  %s", f)
		if number := examNumber(ctx, j, f.Candidate); number != "" {
			fmt.Fprintf(&list, " (考生号 %s)", number)
		}
		if f.Resolved {
			list.WriteString("; now repaired")
		}
	}
	return nil, fmt.Errorf("%w, in %d places:%s", ErrDiffers, len(findings), &list)
}

// examNumber is empty if the candidate's profile cannot be read.
func examNumber(ctx context.Context, j job.Job, c ledger.Candidate) string {
	views, _ := j.Site.DB.Documents(ctx, []ledger.Candidate{c}, ledger.Profile)
	if entry := views[0].Versions[0].Entry; entry != nil {
		if p, err := j.Site.Codec.ProfileIn(entry); err == nil {
			return p.ExamNumber
		}
	}
	return ""
}

// declare puts into the manifest what failures of storage are known to have lost.
func declare(ctx context.Context, j job.Job, gaps []records.Gap, m *result.Manifest) error {
	m.Gaps, m.Incidents = []result.Gap{}, []string{}
	for _, g := range gaps {
		if batch, isForm := g.Document.Batch(); !isForm || batch == m.Batch.Code {
			m.Gaps = append(m.Gaps, result.Gap{ExamNumber: examNumber(ctx, j, g.Candidate), Document: string(g.Document), From: g.FirstRevision, To: g.LastRevision})
		}
	}
	slices.SortStableFunc(m.Gaps, func(a, b result.Gap) int { return cmp.Compare(a.ExamNumber, b.ExamNumber) })
	open, err := j.Site.DB.OpenFindings(ctx, time.Now())
	for _, f := range open {
		if f.Kind == records.Log {
			m.Incidents = append(m.Incidents, f.String())
		}
	}
	return err
}
