package records

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"zhiyuan/internal/ledger"
)

// FindingKind names the check that a finding came from.
type FindingKind string

// The kinds of finding.
const (
	// Drift is a difference between Redis and SQL, or a damaged newest entry in either.
	Drift FindingKind = "drift"
	// History is an earlier entry that was changed or removed, or a wrong registry row.
	History FindingKind = "history"
	// Log is something that came through a log and could not be read, or a log lost together with its Redis.
	Log FindingKind = "log"
)

// Finding is one piece of damage. It stays on record once resolved.
type Finding struct {
	Kind      FindingKind      `json:"kind" gorm:"primaryKey"`
	Candidate ledger.Candidate `json:"candidate,string,omitempty" gorm:"primaryKey;autoIncrement:false"`
	// Subject is the document, or the place in a log.
	Subject string `json:"subject" gorm:"primaryKey"`
	Detail  string `json:"detail"`
	// FirstSeen and LastSeen are in Unix microseconds.
	FirstSeen int64 `json:"first_seen"`
	LastSeen  int64 `json:"last_seen"`
	Resolved  bool  `json:"resolved"`
}

func (f Finding) String() string {
	if f.Candidate == 0 {
		return fmt.Sprintf("%s: %s", f.Subject, f.Detail)
	}
	return fmt.Sprintf("%s of candidate %d: %s", f.Subject, f.Candidate, f.Detail)
}

// PutFindings records what a check saw at a time. A finding that is still open keeps its first sighting.
func (tx *Tx) PutFindings(findings []Finding, at time.Time) error {
	if len(findings) == 0 {
		return nil
	}
	for i := range findings {
		findings[i].FirstSeen, findings[i].LastSeen = at.UnixMicro(), at.UnixMicro()
	}
	// The first assignment must see the old value of resolved.
	update := append(clause.Set{{
		Column: clause.Column{Name: "first_seen"},
		Value:  gorm.Expr("CASE WHEN findings.resolved THEN ? ELSE findings.first_seen END", at.UnixMicro()),
	}}, clause.AssignmentColumns([]string{"detail", "last_seen", "resolved"})...)
	return tx.orm.Clauses(clause.OnConflict{
		Columns: []clause.Column{{Name: "kind"}, {Name: "candidate"}, {Name: "subject"}}, DoUpdates: update,
	}).CreateInBatches(findings, 500).Error
}

// ResolveFindings closes those of a kind that a complete check, begun at a time, did not see again.
func (tx *Tx) ResolveFindings(kind FindingKind, begun time.Time) error {
	return tx.orm.Model(&Finding{}).Where("kind = ? AND NOT resolved AND last_seen < ?", kind, begun.UnixMicro()).Update("resolved", true).Error
}

// OpenFindings returns the unresolved findings that were first seen before a time, oldest first.
func (db *DB) OpenFindings(ctx context.Context, before time.Time) (findings []Finding, err error) {
	err = db.read(ctx).Where("NOT resolved AND first_seen < ?", before.UnixMicro()).Order("first_seen, candidate, subject").Find(&findings).Error
	return findings, err
}

// OldestOpenFindings returns the first few of the unresolved findings, of which a damaged store can have millions.
func (db *DB) OldestOpenFindings(ctx context.Context, limit int) (findings []Finding, err error) {
	err = db.read(ctx).Where("NOT resolved").Order("first_seen, candidate, subject").Limit(limit).Find(&findings).Error
	return findings, err
}

// CountOpenFindings returns how many findings are unresolved.
func (db *DB) CountOpenFindings(ctx context.Context) (n int64, err error) {
	err = db.read(ctx).Model(&Finding{}).Where("NOT resolved").Count(&n).Error
	return n, err
}
