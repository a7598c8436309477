package records

import (
	"context"
	"fmt"
	"time"

	"gorm.io/gorm/clause"

	"zhiyuan/internal/ledger"
)

// Gap is a run of revisions that was lost with a broker's disk, after a later one had replaced it.
type Gap struct {
	Candidate     ledger.Candidate `json:"candidate,string" gorm:"primaryKey;autoIncrement:false"`
	Document      ledger.Document  `json:"document" gorm:"primaryKey"`
	FirstRevision uint32           `json:"first_revision" gorm:"primaryKey;autoIncrement:false"`
	LastRevision  uint32           `json:"last_revision"`
	NotedAt       int64            `json:"noted_at"`
	KeyID         uint8            `json:"-"`
	MAC           []byte           `json:"-"`
}

func (g *Gap) signedText() []byte {
	return fmt.Appendf(nil, "gap 1 %d %s %d %d %d", g.Candidate, g.Document, g.FirstRevision, g.LastRevision, g.NotedAt)
}

// PutGaps signs and stores gaps.
func (tx *Tx) PutGaps(gaps []Gap) error {
	if len(gaps) == 0 {
		return nil
	}
	for i := range gaps {
		g := &gaps[i]
		g.NotedAt, g.KeyID = time.Now().UnixMicro(), tx.db.keys.AuditKey()
		mac, _ := tx.db.keys.AuditMAC(g.KeyID, g.signedText())
		g.MAC = mac[:]
	}
	return tx.orm.Clauses(clause.OnConflict{UpdateAll: true}).CreateInBatches(gaps, 500).Error
}

// Gaps returns a slot's gap records. One whose MAC fails excuses nothing, and is left out.
func (db *DB) Gaps(ctx context.Context, slot ledger.Slot) (genuine []Gap, err error) {
	var all []Gap
	first, last := slot.Candidates()
	err = db.read(ctx).Where("candidate BETWEEN ? AND ?", first, last).Order("candidate, document, first_revision").Find(&all).Error
	for _, g := range all {
		if mac, known := db.keys.AuditMAC(g.KeyID, g.signedText()); known && string(mac[:]) == string(g.MAC) {
			genuine = append(genuine, g)
		}
	}
	return genuine, err
}
