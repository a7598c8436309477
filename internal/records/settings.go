package records

import (
	"context"

	"gorm.io/gorm/clause"
)

type setting struct {
	Name  string `gorm:"primaryKey"`
	Value string
}

// Setting returns a site-wide value, or "" if it has none.
func (db *DB) Setting(ctx context.Context, name string) (string, error) {
	var s setting
	err := db.read(ctx).Where("name = ?", name).Limit(1).Find(&s).Error
	return s.Value, err
}

// SettingOr returns a site-wide value, giving it the initial one if it has none.
func (db *DB) SettingOr(ctx context.Context, name, initial string) (string, error) {
	if value, err := db.Setting(ctx, name); value != "" || err != nil {
		return value, err
	}
	err := db.Write(ctx, func(tx *Tx) error {
		return tx.orm.Clauses(clause.OnConflict{DoNothing: true}).Create(&setting{name, initial}).Error
	})
	if err != nil {
		return "", err
	}
	return db.Setting(ctx, name)
}

// Set stores a site-wide value.
func (tx *Tx) Set(name, value string) error {
	return tx.orm.Clauses(clause.OnConflict{UpdateAll: true}).Create(&setting{name, value}).Error
}
