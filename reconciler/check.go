package reconciler

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"time"

	"zhiyuan/internal/inspect"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

// ReportSetting is the setting that holds the last nightly Report, as JSON.
const ReportSetting = "nightly_report"

// twoNights is a little under a day, as one night's check may have seen a finding later in its run than the next one starts.
const twoNights = 23 * time.Hour

// Report is the outcome of a full check.
type Report struct {
	At time.Time `json:"at"`
	// Drift counts what is still wrong, which Unresolved lists.
	Drift      int               `json:"drift"`
	Unresolved []records.Finding `json:"unresolved"`
	Repaired   int               `json:"repaired"`
	Entries    int               `json:"entries"`
	Gaps       int               `json:"gaps"`
}

// Check compares Redis with MySQL and verifies the whole history now, and repairs what it can.
func Check(ctx context.Context, s *site.Site) (Report, error) {
	var (
		r        Report
		findings []records.Finding
		err      error
	)
	if s.Cluster != nil {
		// Comparing goes first, because it replaces a damaged staged entry that could never be settled.
		if findings, err = s.Cluster.Compare(ctx); err != nil {
			return r, err
		}
		if err := s.Ledger.Sync(ctx); err != nil {
			return r, err
		}
	}
	inspected, err := inspect.All(ctx, s.DB, s.Codec)
	if err != nil {
		return r, err
	}
	if s.Cluster != nil && len(inspected.Findings) > 0 {
		// Pointers that have just been put back in the registry have yet to reach Redis.
		again, err := s.Cluster.Compare(ctx)
		if findings = append(findings, again...); err != nil {
			return r, err
		}
	}
	r = Report{At: time.Now(), Entries: inspected.Entries, Gaps: len(inspected.Gaps)}
	for _, f := range append(findings, inspected.Findings...) {
		if f.Resolved {
			r.Repaired++
		}
	}
	// Whatever the clock of the node that found them said.
	err = r.list(ctx, s, time.UnixMicro(math.MaxInt64))
	return r, err
}

// list fills in the findings that have been open since before a time.
func (r *Report) list(ctx context.Context, s *site.Site, since time.Time) (err error) {
	r.Unresolved, err = s.DB.OpenFindings(ctx, since)
	r.Drift = len(r.Unresolved)
	return err
}

// nightly checks everything, and reports what was already wrong the night before.
// It reports even if tonight's check could not finish.
func nightly(ctx context.Context, s *site.Site) error {
	begun := time.Now()
	r, checkErr := Check(ctx, s)
	r.At = begun
	if err := r.list(ctx, s, begun.Add(-twoNights)); err != nil {
		return err
	}
	const listed = 100
	r.Unresolved = r.Unresolved[:min(r.Drift, listed)]
	for _, f := range r.Unresolved {
		s.Log.Error("unresolved for two nights", "since", time.UnixMicro(f.FirstSeen), "finding", f.String())
	}
	s.Log.Info("nightly report", "unresolved", r.Drift, "repaired", r.Repaired, "entries", r.Entries, "gaps", r.Gaps)

	text, err := json.Marshal(r)
	if err == nil {
		err = s.DB.Write(ctx, func(tx *records.Tx) error { return tx.Set(ReportSetting, string(text)) })
	}
	return errors.Join(checkErr, err, s.DB.ForgetMarkers(ctx, begun.Add(-time.Hour)))
}
