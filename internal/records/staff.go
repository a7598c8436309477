package records

import (
	"context"
	"errors"

	"gorm.io/gorm/clause"
)

// ErrNoStaff means that no member of staff has the login.
var ErrNoStaff = errors.New("no member of staff has that login")

// ErrLoginTaken means that one has.
var ErrLoginTaken = errors.New("that login is taken")

// Staff is a stored account. Package staff gives the fields their meaning. Times are in Unix seconds.
type Staff struct {
	Login             string `gorm:"primaryKey"`
	Name, Role, Place string
	Disabled          bool

	Invitation   int64
	InvitedUntil int64
	Verifier     []byte
	TOTP         []byte `gorm:"column:totp"`
	TOTPStep     int64  `gorm:"column:totp_step"`

	Failures             int
	WaitUntil            int64
	Session              []byte
	SignedInAt, ActiveAt int64
}

// TableName implements GORM's schema.Tabler.
func (Staff) TableName() string { return "staff" }

// Staff returns an account.
func (db *DB) Staff(ctx context.Context, login string) (s Staff, err error) {
	if err = db.read(ctx).Where("login = ?", login).Limit(1).Find(&s).Error; err == nil && s.Login == "" {
		err = ErrNoStaff
	}
	return s, err
}

// StaffIn returns the accounts of some roles in a place, whose login or name holds the text, after a login.
func (db *DB) StaffIn(ctx context.Context, place string, roles []string, text, after string, limit int) (all []Staff, err error) {
	q := within(db.read(ctx), place).Where("role IN ? AND login > ?", roles, after)
	if text != "" {
		q = q.Where("INSTR(login, ?) > 0 OR INSTR(name, ?) > 0", text, text)
	}
	err = q.Order("login").Limit(limit).Find(&all).Error
	return all, err
}

// AddStaff stores a new account, on record.
func (db *DB) AddStaff(ctx context.Context, s Staff, record AuditRecord) error {
	return db.Write(ctx, func(tx *Tx) error {
		// The audit chain's lock keeps others out between the check and the insert.
		if err := tx.Audit(record); err != nil {
			return err
		}
		var n int64
		if err := tx.orm.Model(&Staff{}).Where("login = ?", s.Login).Count(&n).Error; err != nil {
			return err
		}
		if n > 0 {
			return ErrLoginTaken
		}
		return tx.orm.Create(&s).Error
	})
}

// ChangeStaff edits an account while nobody else can, together with the audit record that the edit returns, if any.
func (db *DB) ChangeStaff(ctx context.Context, login string, edit func(*Staff) (*AuditRecord, error)) error {
	return db.Write(ctx, func(tx *Tx) error { return tx.changeStaff(login, edit) })
}

func (tx *Tx) changeStaff(login string, edit func(*Staff) (*AuditRecord, error)) error {
	var s Staff
	if err := tx.orm.Clauses(clause.Locking{Strength: clause.LockingStrengthUpdate}).Where("login = ?", login).Limit(1).Find(&s).Error; err != nil {
		return err
	}
	if s.Login == "" {
		return ErrNoStaff
	}
	record, err := edit(&s)
	if err == nil && record != nil {
		err = tx.Audit(*record)
	}
	if err != nil {
		return err
	}
	return tx.orm.Save(&s).Error
}

// MergeStaff adds some accounts and edits others, all or none.
func (db *DB) MergeStaff(ctx context.Context, added []Staff, edits map[string]func(*Staff)) error {
	return db.Write(ctx, func(tx *Tx) error {
		for login, edit := range edits {
			err := tx.changeStaff(login, func(s *Staff) (*AuditRecord, error) {
				edit(s)
				return nil, nil
			})
			if err != nil {
				return err
			}
		}
		// Few at a time: SQLite's driver binds placeholders in quadratic time.
		return tx.orm.CreateInBatches(added, 20).Error
	})
}
