package records

import (
	"context"
	"crypto/rand"
	"errors"

	"gorm.io/gorm/clause"
)

const controlsSetting = "controls"

// Block is a network that the candidates' service does not answer. Its times are in Unix seconds, and an end of 0 is never.
type Block struct {
	Network          string `gorm:"primaryKey"`
	Reason, Operator string
	Since, Ends      int64
}

// ControlsVersion returns a value that changes with any block or switch.
func (db *DB) ControlsVersion(ctx context.Context) (string, error) {
	return db.Setting(ctx, controlsSetting)
}

// Controls returns the blocks that hold at a time, newest first, and the features that are switched off.
func (db *DB) Controls(ctx context.Context, now int64) (blocks []Block, off []string, err error) {
	err = errors.Join(
		db.read(ctx).Where("ends = 0 OR ends > ?", now).Order("since DESC, network").Find(&blocks).Error,
		db.read(ctx).Table("features_off").Pluck("feature", &off).Error)
	return blocks, off, err
}

// PutBlock adds a block or replaces the network's, and forgets those that have ended.
func (db *DB) PutBlock(ctx context.Context, b Block) error {
	return db.changeControls(ctx, func(tx *Tx) error {
		if err := tx.orm.Where("ends BETWEEN 1 AND ?", b.Since).Delete(&Block{}).Error; err != nil {
			return err
		}
		return tx.orm.Clauses(clause.OnConflict{UpdateAll: true}).Create(&b).Error
	})
}

// LiftBlock removes a network's block, if it has one.
func (db *DB) LiftBlock(ctx context.Context, network string) error {
	return db.changeControls(ctx, func(tx *Tx) error { return tx.orm.Where("network = ?", network).Delete(&Block{}).Error })
}

// SwitchFeature turns a feature on or off.
func (db *DB) SwitchFeature(ctx context.Context, feature string, on bool) error {
	statement := "REPLACE INTO features_off (feature) VALUES (?)"
	if on {
		statement = "DELETE FROM features_off WHERE feature = ?"
	}
	return db.changeControls(ctx, func(tx *Tx) error { return tx.orm.Exec(statement, feature).Error })
}

func (db *DB) changeControls(ctx context.Context, change func(*Tx) error) error {
	return db.Write(ctx, func(tx *Tx) error {
		if err := tx.Set(controlsSetting, rand.Text()); err != nil {
			return err
		}
		return change(tx)
	})
}
