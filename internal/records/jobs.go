package records

import (
	"context"

	"gorm.io/gorm/clause"
)

// Job is a background job of the console. Times are in Unix microseconds, and State is JSON.
type Job struct {
	ID                      string `gorm:"primaryKey"`
	Kind, Subject, Operator string
	StartedAt, BeatAt       int64
	State                   string
}

// PutJob adds a job, or moves it on.
func (db *DB) PutJob(ctx context.Context, j Job) error {
	return db.Write(ctx, func(tx *Tx) error { return tx.orm.Clauses(clause.OnConflict{UpdateAll: true}).Create(&j).Error })
}

// Jobs returns the newest jobs or, given an id, that one.
func (db *DB) Jobs(ctx context.Context, id string, limit int) (all []Job, err error) {
	err = db.read(ctx).Where(&Job{ID: id}).Order("started_at DESC").Limit(limit).Find(&all).Error
	return all, err
}

// ForgetJobs deletes those that have not moved since a time.
func (db *DB) ForgetJobs(ctx context.Context, before int64) error {
	return db.Write(ctx, func(tx *Tx) error { return tx.orm.Where("beat_at < ?", before).Delete(&Job{}).Error })
}
