package records

import (
	"context"

	"gorm.io/gorm/clause"
)

// SealState is how far a seal has come.
type SealState string

// The states of a seal.
const (
	Sealing  SealState = "sealing" // the batch is closed, and its result is not yet signed
	Sealed   SealState = "sealed"
	Reopened SealState = "reopened"
)

// Seal is one closing of a batch. Numbers start at 1.
type Seal struct {
	Batch               string `gorm:"primaryKey"`
	Number              int    `gorm:"primaryKey;autoIncrement:false"`
	State               SealState
	Manifest, Signature []byte
}

// LastSeal returns a batch's newest seal, which has the number 0 if there is none.
func (db *DB) LastSeal(ctx context.Context, batch string) (s Seal, err error) {
	err = db.read(ctx).Where("batch = ?", batch).Order("number DESC").Limit(1).Find(&s).Error
	return s, err
}

// Seals returns every seal, by batch and number.
func (db *DB) Seals(ctx context.Context) (all []Seal, err error) {
	err = db.read(ctx).Order("batch, number").Find(&all).Error
	return all, err
}

// PutSeal adds a seal, or moves it on.
func (db *DB) PutSeal(ctx context.Context, s Seal) error {
	return db.Write(ctx, func(tx *Tx) error { return tx.orm.Clauses(clause.OnConflict{UpdateAll: true}).Create(&s).Error })
}
