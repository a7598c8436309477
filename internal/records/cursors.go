package records

import (
	"context"
	"errors"
	"fmt"
	"time"

	"gorm.io/gorm"
	"gorm.io/gorm/clause"

	"zhiyuan/internal/ledger"
)

// Cursor is how far a shard's log has been stored.
type Cursor struct {
	Shard      string `gorm:"primaryKey"`
	NextOffset int64
	Anchor     string
	// LastStamp is the highest stamp stored from this log.
	LastStamp int64
	// Breaks counts the times that the log lost messages, and Mended those that
	// have been repaired from Redis. What is missing is later than LostAfter.
	Breaks, Mended, LostAfter int64
	// Proof is a key id and a MAC of the rest, since an invented break would get a deleted revision excused.
	Proof string
}

func (db *DB) proof(c Cursor, key uint8) string {
	mac, known := db.keys.AuditMAC(key, fmt.Appendf(nil, "cursor 1 %s %d %q %d %d %d %d", c.Shard, c.NextOffset, c.Anchor, c.LastStamp, c.Breaks, c.Mended, c.LostAfter))
	if !known {
		return "unknown"
	}
	return fmt.Sprintf("%d:%s", key, mac)
}

// cursor reads a cursor. One that was edited by hand excuses no loss from before now.
func (db *DB) cursor(query *gorm.DB, shard string) (c Cursor, err error) {
	err = query.Where("shard = ?", shard).Take(&c).Error
	var key uint8
	if _, _ = fmt.Sscanf(c.Proof, "%d:", &key); c.Proof != db.proof(c, key) && c != (Cursor{Shard: shard}) {
		now := time.Now().Truncate(time.Minute).UnixMicro()
		c.LastStamp, c.LostAfter = now, now
	}
	return c, err
}

// Broken reports whether SQL may lack entries that only Redis still holds.
func (c Cursor) Broken() bool { return c.Breaks > c.Mended }

// ErrOvertaken means that another consumer has stored these messages.
var ErrOvertaken = errors.New("another consumer got there first")

// Cursor returns a shard's cursor.
func (db *DB) Cursor(ctx context.Context, shard string) (Cursor, error) {
	return db.cursor(db.read(ctx), shard)
}

// changeCursor locks a cursor until the transaction ends, which keeps other consumers of its log out.
func (tx *Tx) changeCursor(shard string, change func(*Cursor) error) error {
	c, err := tx.db.cursor(tx.orm.Clauses(clause.Locking{Strength: "UPDATE"}), shard)
	if err == nil {
		err = change(&c)
	}
	if err != nil {
		return err
	}
	c.Proof = tx.db.proof(c, tx.db.keys.AuditKey())
	return tx.orm.Save(&c).Error
}

// move changes a cursor only if it is still where it was read.
func (tx *Tx) move(from Cursor, change func(*Cursor)) error {
	return tx.changeCursor(from.Shard, func(c *Cursor) error {
		if c.NextOffset != from.NextOffset || c.Anchor != from.Anchor || c.Breaks != from.Breaks {
			return ErrOvertaken
		}
		change(c)
		return nil
	})
}

// Advance moves a cursor past the messages that this transaction stores.
func (tx *Tx) Advance(from Cursor, offset int64, anchor string, stamp int64) error {
	return tx.move(from, func(c *Cursor) { c.NextOffset, c.Anchor, c.LastStamp = offset, anchor, max(stamp, c.LastStamp) })
}

// Break notes that the log has lost messages, and moves the cursor to what it still has.
func (tx *Tx) Break(from Cursor, offset int64) error {
	return tx.move(from, func(c *Cursor) {
		if !c.Broken() {
			c.LostAfter = c.LastStamp
		}
		c.NextOffset, c.Anchor, c.Breaks = offset, "", c.Breaks+1
	})
}

// Mend notes that the breaks counted in seen have been repaired.
func (db *DB) Mend(ctx context.Context, seen Cursor) error {
	return db.Write(ctx, func(tx *Tx) error {
		return tx.changeCursor(seen.Shard, func(c *Cursor) error {
			c.Mended = max(c.Mended, min(c.Breaks, seen.Breaks))
			return nil
		})
	})
}

type fence struct {
	Shard string      `gorm:"primaryKey"`
	Slot  ledger.Slot `gorm:"primaryKey;autoIncrement:false"`
	Epoch int64
}

// Fences returns, for each slot, the lowest epoch whose entries still count in the shard's log.
func (tx *Tx) Fences(shard string) (*[ledger.Slots]int64, error) {
	rows, err := tx.sql.QueryContext(tx.orm.Statement.Context, "SELECT slot, epoch FROM fences WHERE shard = ?", shard)
	if err != nil {
		return nil, err
	}
	var (
		epochs [ledger.Slots]int64
		f      fence
	)
	return &epochs, eachRow(rows, func() error {
		epochs[f.Slot%ledger.Slots] = f.Epoch
		return nil
	}, &f.Slot, &f.Epoch)
}

// RaiseFence stores a fence that came through a shard's log, and gives the slots their new home.
func (tx *Tx) RaiseFence(shard string, slots []ledger.Slot, epoch int64, home Shard) error {
	fences := make([]fence, len(slots))
	for i, slot := range slots {
		fences[i] = fence{shard, slot, epoch}
	}
	neverFalls := clause.OnConflict{DoUpdates: clause.Assignments(map[string]any{"epoch": gorm.Expr("GREATEST(epoch, ?)", epoch)})}
	if err := tx.orm.Clauses(neverFalls).Create(fences).Error; err != nil {
		return err
	}
	if err := tx.orm.Exec("UPDATE slots SET home = ?, fence = ? WHERE slot IN ? AND fence < ?", home.Name, epoch, slots, epoch).Error; err != nil {
		return err
	}
	// Only a restored database can be without the epoch, or the shard.
	restored := tx.orm.Exec("UPDATE slots SET target = ?, epoch = ? WHERE slot IN ? AND epoch < ?", home.Name, epoch, slots, epoch)
	if restored.Error != nil || restored.RowsAffected == 0 {
		return restored.Error
	}
	return tx.putShard(home, clause.OnConflict{DoUpdates: clause.AssignmentColumns([]string{"redis", "broker", "state"})})
}

type marker struct {
	ID       string
	PassedAt int64
}

// PassMarker notes that everything before a marker is stored.
func (tx *Tx) PassMarker(id string) error {
	return tx.orm.Clauses(clause.OnConflict{DoNothing: true}).Create(&marker{id, time.Now().UnixMicro()}).Error
}

// MarkerPassed reports whether the consumer has passed a marker.
func (db *DB) MarkerPassed(ctx context.Context, id string) (bool, error) {
	var n int64
	err := db.read(ctx).Model(&marker{}).Where("id = ?", id).Count(&n).Error
	return n > 0, err
}

// ForgetMarkers drops the notes of markers that were passed before a time.
func (db *DB) ForgetMarkers(ctx context.Context, before time.Time) error {
	return db.Write(ctx, func(tx *Tx) error { return tx.orm.Where("passed_at < ?", before.UnixMicro()).Delete(&marker{}).Error })
}

// Stray is something from a log that does not count. Candidate is 0 where it was unreadable.
type Stray struct {
	Shard     string
	LogOffset int64
	Candidate ledger.Candidate
	Reason    string
	Body      []byte
}

// SetAside keeps strays for good.
func (tx *Tx) SetAside(strays []Stray) error {
	if len(strays) == 0 {
		return nil
	}
	return tx.orm.CreateInBatches(strays, 16).Error
}
