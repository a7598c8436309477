package records

import (
	"context"
	"crypto/hmac"
	"encoding/binary"
	"fmt"
	"strconv"
	"time"

	"zhiyuan/internal/ledger"
)

// AuditRecord is one thing that an operator or a member of staff did.
type AuditRecord struct {
	Number int64 `gorm:"primaryKey;autoIncrement:false" json:"number"`
	// At is in microseconds since 1970.
	At       int64  `json:"at"`
	Operator string `json:"operator"`
	Action   string `json:"action"`
	Subject  string `json:"subject"`
	Result   string `json:"result"`
	// Detail is JSON. The chain is never purged, so it holds no personal data.
	Detail string `json:"detail"`
	KeyID  uint8  `json:"key_id"`
	MAC    []byte `json:"mac"`
}

// TableName implements GORM's schema.Tabler.
func (AuditRecord) TableName() string { return "audit" }

func (db *DB) auditMAC(r *AuditRecord, previous []byte) []byte {
	signed := append([]byte("audit 1\n"), previous...)
	for _, text := range []string{strconv.FormatInt(r.Number, 10), strconv.FormatInt(r.At, 10), r.Operator, r.Action, r.Subject, r.Result, r.Detail} {
		signed = append(binary.BigEndian.AppendUint32(signed, uint32(len(text))), text...)
	}
	if mac, known := db.keys.AuditMAC(r.KeyID, signed); known {
		return mac[:]
	}
	return nil
}

// Audit appends a record, filling in its number, time and MAC.
func (db *DB) Audit(ctx context.Context, r AuditRecord) error {
	return db.Write(ctx, func(tx *Tx) error { return tx.Audit(r) })
}

// Audit appends a record that stands or falls with the transaction. It must come
// before the transaction's first read, whose snapshot could miss the newest record.
func (tx *Tx) Audit(r AuditRecord) error {
	// Writers queue for this row.
	if err := tx.Set("audit", "chain 1"); err != nil {
		return err
	}
	var last AuditRecord
	if err := tx.orm.Select("number", "mac").Order("number DESC").Limit(1).Find(&last).Error; err != nil {
		return err
	}
	r.Number, r.At, r.KeyID = last.Number+1, time.Now().UnixMicro(), tx.db.keys.AuditKey()
	r.MAC = tx.db.auditMAC(&r, last.MAC)
	return tx.orm.Create(&r).Error
}

// EachAuditRecord calls fn for every record, oldest first, and stops with
// ledger.ErrDamaged at one that was altered or whose predecessor is gone.
func (db *DB) EachAuditRecord(ctx context.Context, fn func(AuditRecord) error) error {
	var last AuditRecord
	for {
		var page []AuditRecord
		if err := db.read(ctx).Where("number > ?", last.Number).Order("number").Limit(1000).Find(&page).Error; err != nil || len(page) == 0 {
			return err
		}
		for _, r := range page {
			if mac := db.auditMAC(&r, last.MAC); mac == nil || !hmac.Equal(mac, r.MAC) {
				return fmt.Errorf("%w: audit record %d was altered, or one before it removed", ledger.ErrDamaged, r.Number)
			}
			if err := fn(r); err != nil {
				return err
			}
			last = r
		}
	}
}
