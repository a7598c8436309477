package records

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"gorm.io/driver/mysql"

	"zhiyuan/internal/ledger"
)

// Arrival is a row of the history.
type Arrival struct {
	ID int64
	ledger.Key
	Stamp int64
	// Start is as much of the body as ledger.Glimpse needs.
	Start []byte `json:"-"`
}

// Arrivals returns the history's rows with ids from first to last, in order. On
// MySQL an id that is missing may belong to a transaction that has yet to commit.
func (db *DB) Arrivals(ctx context.Context, first, last int64, limit int) (all []Arrival, err error) {
	rows, err := db.reader.sql.QueryContext(ctx,
		"SELECT id, candidate, document, stamp, SUBSTR(body, 1, ?) FROM entries WHERE id BETWEEN ? AND ? ORDER BY id LIMIT ?", ledger.GlimpseSize, first, last, limit)
	if err != nil {
		return nil, err
	}
	var a Arrival
	err = eachRow(rows, func() error {
		all = append(all, a)
		return nil
	}, &a.ID, (*int64)(&a.Candidate), (*string)(&a.Document), &a.Stamp, &a.Start)
	return all, err
}

// LastArrival returns the highest id in the history.
func (db *DB) LastArrival(ctx context.Context) (id int64, err error) {
	err = db.reader.sql.QueryRowContext(ctx, "SELECT COALESCE(MAX(id), 0) FROM entries").Scan(&id)
	return id, err
}

// RegistrationsAfter returns the registrations that follow an exam number.
func (db *DB) RegistrationsAfter(ctx context.Context, examNumber string, limit int) (all []Registration, err error) {
	err = db.read(ctx).Table("candidates").Select("exam_number, id AS candidate").
		Where("exam_number > ?", examNumber).Order("exam_number").Limit(limit).Scan(&all).Error
	return all, err
}

// Swap changes a setting, or returns ErrOvertaken if it is no longer as it was read.
func (tx *Tx) Swap(name, from, to string) error {
	changed := tx.orm.Model(&setting{}).Where("name = ? AND value = ?", name, from).Update("value", to)
	if changed.Error == nil && changed.RowsAffected == 0 {
		return ErrOvertaken
	}
	return changed.Error
}

// ClearListings empties the listings and all that is counted from them.
func (tx *Tx) ClearListings() (err error) {
	for _, table := range []string{"listings", "tallies", "pulses", "crowded_devices"} {
		err = errors.Join(err, tx.orm.Exec("DELETE FROM "+table).Error)
	}
	return err
}

// OpenReplica prepares to read from a MySQL replica. It connects only when it is first read.
func (db *DB) OpenReplica(dsn string) (*DB, error) {
	cfg, err := parseDSN(dsn)
	if err != nil {
		return nil, err
	}
	conns, err := sql.Open("mysql", cfg.FormatDSN())
	if err != nil {
		return nil, err
	}
	p, err := openPool(mysql.New(mysql.Config{Conn: unpinged{conns}, DSNConfig: cfg, SkipInitializeWithVersion: true}), 16)
	if err != nil {
		return nil, errors.Join(err, conns.Close())
	}
	p.sql.SetConnMaxIdleTime(10 * time.Second)
	return &DB{dialect: mysqlDialect, keys: db.keys, reader: p, writer: p}, nil
}

// unpinged keeps GORM from refusing a replica that is away when the node starts.
type unpinged struct{ *sql.DB }

func (unpinged) Ping() error                   { return nil }
func (u unpinged) GetDBConn() (*sql.DB, error) { return u.DB, nil }

// Raise makes a setting at least a number. All its values have the same width, so they compare as text.
func (tx *Tx) Raise(name string, to int64) error {
	proposed := tx.proposed("value")
	return tx.insert("settings (name, value)", 2, []any{name, fmt.Sprintf("%019d", to)},
		tx.onConflict("name", "value = CASE WHEN value < "+proposed+" THEN "+proposed+" ELSE value END"))
}
