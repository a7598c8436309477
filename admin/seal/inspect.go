package seal

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"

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
// With oldDamage it lets pass, and returns, damage to revisions that later ones replaced.
func Inspect(ctx context.Context, j job.Job, oldDamage bool) (inspect.Result, error) {
	var drift []records.Finding
	if j.Site.Cluster != nil {
		j.Advance("Comparing Redis with MySQL", 0, 0)
		var err error
		if drift, err = j.Site.Cluster.Compare(ctx); err != nil {
			return inspect.Result{}, fmt.Errorf("comparing Redis with MySQL: %w", err)
		}
	}
	j.Advance("Checking every entry", 0, 0)
	inspected, err := inspect.All(ctx, j.Site.DB, j.Site.Codec)
	if err != nil {
		return inspected, fmt.Errorf("checking the history: %w", err)
	}
	findings := slices.Concat(drift, inspected.Findings)
	if len(findings) == 0 {
		return inspected, nil
	}
	onlyOld, err := newestAreSound(ctx, j, findings)
	if err != nil || onlyOld && oldDamage {
		return inspected, err
	}
	var list strings.Builder
	for _, f := range findings[:min(len(findings), 20)] {
		list.WriteString("\n  " + describe(ctx, j, f))
	}
	if onlyOld {
		list.WriteString("\nonly earlier revisions are affected; if no backup has them, --declare-damage puts this in the manifest")
	}
	return inspected, fmt.Errorf("%w, in %s:%s", ErrDiffers, english.Plural(len(findings), "place", ""), &list)
}

// newestAreSound reports whether every finding is in the history of a document
// whose newest entry verifies, and is the one that the database serves.
func newestAreSound(ctx context.Context, j job.Job, findings []records.Finding) (bool, error) {
	doubted, slots := map[ledger.Key]bool{}, map[ledger.Slot]bool{}
	for _, f := range findings {
		if f.Kind != records.History {
			return false, nil
		}
		doubted[ledger.Key{Candidate: f.Candidate, Document: ledger.Document(f.Subject)}], slots[f.Candidate.Slot()] = true, true
	}
	for slot := range slots {
		err := j.Site.DB.EachChain(ctx, slot, func(c *records.Chain) error {
			if n := len(c.Entries); n > 0 && c.Entries[n-1].Head == c.Head {
				delete(doubted, c.Key)
			}
			return nil
		})
		if err != nil {
			return false, err
		}
	}
	return len(doubted) == 0, nil
}

func describe(ctx context.Context, j job.Job, f records.Finding) string {
	text := f.String()
	if number := examNumber(ctx, j, f.Candidate); number != "" {
		text += " (考生号 " + number + ")"
	}
	if f.Resolved {
		text += "; now repaired"
	}
	return text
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
func declare(ctx context.Context, j job.Job, inspected inspect.Result, m *result.Manifest) error {
	m.Gaps, m.Incidents = []result.Gap{}, []string{}
	for _, f := range inspected.Findings {
		m.Incidents = append(m.Incidents, describe(ctx, j, f))
	}
	for _, g := range inspected.Gaps {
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
