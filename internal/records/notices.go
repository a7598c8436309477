package records

import (
	"context"
	"time"

	"zhiyuan/internal/ledger"
)

// Notice is a text message that is waiting. Its times are in Unix milliseconds.
type Notice struct {
	ID             int64
	Candidate      ledger.Candidate
	Topic, Subject string
	Since, Due     int64
}

// QueueNotices adds notices. One that is waiting already keeps its turn, and is marked as renewed.
func (tx *Tx) QueueNotices(notices []Notice) error {
	const columns = 7
	values := make([]any, 0, columns*len(notices))
	for _, n := range notices {
		values = append(values, int64(n.Candidate), n.Topic, n.Subject, n.Since, n.Due, 0, true)
	}
	return tx.insert("notices (candidate, topic, subject, since, due, tries, renewed)", columns, values,
		tx.onConflict("candidate, topic, subject", "renewed = TRUE"))
}

func noticeIDs(notices []Notice) []int64 {
	ids := make([]int64, len(notices))
	for i, n := range notices {
		ids[i] = n.ID
	}
	return ids
}

// ClaimNotices takes notices that are due, and puts them off by retry, doubled for each earlier try up to 32 times.
// So they come back unless they are settled, even if the node dies. It returns ErrOvertaken if another node was first.
func (db *DB) ClaimNotices(ctx context.Context, now time.Time, retry time.Duration, limit int) (due []Notice, err error) {
	if err := db.read(ctx).Where("due <= ?", now.UnixMilli()).Order("due, id").Limit(limit).Find(&due).Error; err != nil || len(due) == 0 {
		return nil, err
	}
	return due, db.Write(ctx, func(tx *Tx) error {
		claimed := tx.orm.Exec(`UPDATE notices SET due = ? + (? << CASE WHEN tries < 5 THEN tries ELSE 5 END), tries = tries + 1, renewed = FALSE
			WHERE id IN ? AND due <= ?`, now.UnixMilli(), retry.Milliseconds(), noticeIDs(due), now.UnixMilli())
		if claimed.Error == nil && claimed.RowsAffected != int64(len(due)) {
			return ErrOvertaken
		}
		return claimed.Error
	})
}

// SettleNotices removes claimed notices. One that was renewed meanwhile may have more to tell, and comes again.
func (db *DB) SettleNotices(ctx context.Context, notices []Notice, again time.Time) error {
	if len(notices) == 0 {
		return nil
	}
	ids := noticeIDs(notices)
	return db.Write(ctx, func(tx *Tx) error {
		if err := tx.orm.Exec("DELETE FROM notices WHERE id IN ? AND NOT renewed", ids).Error; err != nil {
			return err
		}
		return tx.orm.Exec("UPDATE notices SET since = ?, due = ?, tries = 0 WHERE id IN ?", again.UnixMilli(), again.UnixMilli(), ids).Error
	})
}
