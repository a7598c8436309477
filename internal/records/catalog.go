package records

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"gorm.io/gorm/clause"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/packed"
)

// ErrNoBatch means that no batch has the code.
var ErrNoBatch = errors.New("no such batch")

// ErrPlanMoved means that another import stored a plan version first.
var ErrPlanMoved = errors.New("the plan was changed by someone else meanwhile; run the import again")

// Batch is a batch with what the database knows about it.
type Batch struct {
	filing.Batch
	PlanVersion uint32
	// PlanMark is random for each plan stored. It tells apart two that a restored database gave one version.
	PlanMark string
	Sealed   bool
}

type batchRow struct {
	Code        string `gorm:"primaryKey"`
	Settings    string
	PlanVersion uint32
	Sealed      bool
}

func (batchRow) TableName() string { return "batches" }

type planRow struct {
	Batch   string
	Version uint32
	Content []byte
}

func (planRow) TableName() string { return "plans" }

const (
	catalogSetting = "catalog"
	// planSetting is followed by a batch's code.
	planSetting = "plan."
)

// CatalogVersion returns a value that changes with any batch, plan or seal. It is
// random, so that a restored database cannot reuse one for other content.
func (db *DB) CatalogVersion(ctx context.Context) (string, error) {
	return db.Setting(ctx, catalogSetting)
}

func (tx *Tx) touchCatalog() error { return tx.Set(catalogSetting, rand.Text()) }

// Batches returns every batch, by code.
func (db *DB) Batches(ctx context.Context) ([]Batch, error) {
	var rows []batchRow
	if err := db.read(ctx).Order("code").Find(&rows).Error; err != nil {
		return nil, err
	}
	var marks []setting
	if err := db.read(ctx).Where("name LIKE ?", planSetting+"%").Find(&marks).Error; err != nil {
		return nil, err
	}
	batches := make([]Batch, len(rows))
	for i, r := range rows {
		batches[i] = Batch{PlanVersion: r.PlanVersion, Sealed: r.Sealed}
		if at := slices.IndexFunc(marks, func(s setting) bool { return s.Name == planSetting+r.Code }); at >= 0 {
			batches[i].PlanMark = marks[at].Value
		}
		if err := r.decode(&batches[i].Batch); err != nil {
			return nil, err
		}
	}
	return batches, nil
}

func (r batchRow) decode(b *filing.Batch) error {
	if err := json.Unmarshal([]byte(r.Settings), b); err != nil {
		return fmt.Errorf("the settings of batch %s: %w", r.Code, err)
	}
	return nil
}

// LockBatch returns a batch's settings, which nobody else can change until the transaction ends.
func (tx *Tx) LockBatch(code string) (*filing.Batch, error) {
	var row batchRow
	if err := tx.orm.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).Where("code = ?", code).Take(&row).Error; err != nil {
		return nil, fmt.Errorf("batch %s: %w", code, err)
	}
	b := new(filing.Batch)
	return b, row.decode(b)
}

// PutBatch adds a batch or replaces its settings.
func (tx *Tx) PutBatch(b *filing.Batch) error {
	if err := b.Validate(); err != nil {
		return fmt.Errorf("batch %s: %w", b.Code, err)
	}
	settings, err := json.Marshal(b)
	if err != nil {
		return err
	}
	keepTheRest := clause.OnConflict{Columns: []clause.Column{{Name: "code"}}, DoUpdates: clause.AssignmentColumns([]string{"settings"})}
	if err := tx.orm.Clauses(keepTheRest).Create(&batchRow{Code: b.Code, Settings: string(settings)}).Error; err != nil {
		return err
	}
	return tx.touchCatalog()
}

// PutPlan stores rows as the plan version after base, which must be the batch's newest.
func (tx *Tx) PutPlan(batch string, base uint32, rows []filing.Row) error {
	content, err := packed.Marshal(rows)
	if err != nil {
		return err
	}
	moved := tx.orm.Model(&batchRow{}).Where("code = ? AND plan_version = ?", batch, base).Update("plan_version", base+1)
	if moved.Error != nil {
		return moved.Error
	}
	if moved.RowsAffected == 0 {
		return ErrPlanMoved
	}
	if err := tx.orm.Create(&planRow{batch, base + 1, content}).Error; err != nil {
		return err
	}
	if err := tx.Set(planSetting+batch, rand.Text()); err != nil {
		return err
	}
	return tx.touchCatalog()
}

// PlanRows returns any version of a batch's plan. Version 0 is empty.
func (db *DB) PlanRows(ctx context.Context, batch string, version uint32) ([]filing.Row, error) {
	if version == 0 {
		return nil, nil
	}
	var (
		stored planRow
		rows   []filing.Row
	)
	err := db.read(ctx).Where("batch = ? AND version = ?", batch, version).Take(&stored).Error
	if err == nil {
		err = packed.Unmarshal(stored.Content, &rows)
	}
	if err != nil {
		return nil, fmt.Errorf("version %d of the plan of %s: %w", version, batch, err)
	}
	return rows, nil
}

// SetSealed records whether a batch takes changes. Callers go through ledger.Ledger.Seal.
func (db *DB) SetSealed(ctx context.Context, batch string, sealed bool) error {
	return db.Write(ctx, func(tx *Tx) error {
		changed := tx.orm.Model(&batchRow{}).Where("code = ?", batch).Update("sealed", sealed)
		if changed.Error != nil {
			return changed.Error
		}
		if changed.RowsAffected == 0 {
			return fmt.Errorf("%w: %s", ErrNoBatch, batch)
		}
		return tx.touchCatalog()
	})
}
