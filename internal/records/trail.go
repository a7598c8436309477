package records

import (
	"context"
	"crypto/hmac"
	"time"

	"zhiyuan/internal/ledger"
)

// AuditQuery picks audit records. Empty fields pick all.
type AuditQuery struct {
	// Operator is part of a name, and Text part of a subject or a detail.
	Operator, Action, Subject, Text string
	From, To                        time.Time
	// Before is the number of the last record of the page before.
	Before int64
	Limit  int
}

// CheckedRecord is an audit record, and whether its MAC holds together with the record before it.
type CheckedRecord struct {
	AuditRecord
	Intact bool
}

// FindAuditRecords returns records, newest first.
func (db *DB) FindAuditRecords(ctx context.Context, aq AuditQuery) ([]CheckedRecord, error) {
	q := db.read(ctx).Where(&AuditRecord{Action: aq.Action, Subject: aq.Subject})
	if aq.Operator != "" {
		q = q.Where("INSTR(operator, ?) > 0", aq.Operator)
	}
	if aq.Text != "" {
		q = q.Where("INSTR(subject, ?) > 0 OR INSTR(detail, ?) > 0", aq.Text, aq.Text)
	}
	if !aq.From.IsZero() {
		q = q.Where("at >= ?", aq.From.UnixMicro())
	}
	if !aq.To.IsZero() {
		q = q.Where("at < ?", aq.To.UnixMicro())
	}
	if aq.Before != 0 {
		q = q.Where("number < ?", aq.Before)
	}
	var found, previous []AuditRecord
	if err := q.Order("number DESC").Limit(aq.Limit).Find(&found).Error; err != nil || len(found) == 0 {
		return nil, err
	}
	numbers := make([]int64, len(found))
	for i, r := range found {
		numbers[i] = r.Number - 1
	}
	if err := db.read(ctx).Select("number", "mac").Where("number IN ?", numbers).Find(&previous).Error; err != nil {
		return nil, err
	}
	macs := map[int64][]byte{}
	for _, r := range previous {
		macs[r.Number] = r.MAC
	}
	checked := make([]CheckedRecord, len(found))
	for i, r := range found {
		mac := db.auditMAC(&r, macs[r.Number-1])
		checked[i] = CheckedRecord{r, mac != nil && hmac.Equal(mac, r.MAC)}
	}
	return checked, nil
}

// TurnedAway returns the candidates who had a save refused in a stretch of time, for one of the reasons.
func (db *DB) TurnedAway(ctx context.Context, batch string, from, to time.Time, reasons []string) (cs []ledger.Candidate, err error) {
	err = db.read(ctx).Table("events").Distinct().Order("candidate").
		Where("kind = ? AND batch = ? AND last_at >= ? AND first_at < ? AND reason IN ?", SaveRefused, batch, from.UnixMicro(), to.UnixMicro(), reasons).
		Pluck("candidate", &cs).Error
	return cs, err
}
