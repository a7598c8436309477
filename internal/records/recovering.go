package records

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"zhiyuan/internal/ledger"
)

const (
	recoveringSetting = "recovering"
	// serverSetting is the server_id of the MySQL that was last known to be up to date. A replica has another.
	serverSetting = "server_id"
	noServer      = "none"
)

// ErrRecovering means that MySQL may lack what the logs and Redis have.
var ErrRecovering = errors.New("MySQL was restored or replaced, and rebuilds wait until the logs have been replayed")

// NotACopyOfMySQL fails for a SQLite file that was filled from a sharded site, and never restored.
// It would wait for logs that an embedded site does not have, and honour sessions that have since ended.
func (db *DB) NotACopyOfMySQL(ctx context.Context) error {
	if db.dialect == mysqlDialect {
		return nil
	}
	server, err := db.Setting(ctx, serverSetting)
	if err == nil && server != "" && server != noServer {
		return fmt.Errorf("%s is a sharded site's data, as a backup holds it, and no embedded site's database", db.path)
	}
	return err
}

func (db *DB) serverID(ctx context.Context) (id string, err error) {
	if db.dialect != mysqlDialect {
		return noServer, nil
	}
	err = db.read(ctx).Raw("SELECT @@server_id").Scan(&id).Error
	return id, err
}

// Recovering reports whether the database may have gone back in time, and has yet to catch up from the logs.
func (db *DB) Recovering(ctx context.Context) (bool, error) {
	flag, err := db.Setting(ctx, recoveringSetting)
	if err != nil || flag == "true" {
		return err == nil, err
	}
	server, err := db.serverID(ctx)
	if err != nil {
		return false, err
	}
	known, err := db.SettingOr(ctx, serverSetting, server)
	return err == nil && known != server, err
}

// SetRecovering begins or ends that state.
func (db *DB) SetRecovering(ctx context.Context, recovering bool) error {
	server, err := db.serverID(ctx)
	if err != nil {
		return err
	}
	return db.Write(ctx, func(tx *Tx) error {
		return errors.Join(tx.Set(recoveringSetting, strconv.FormatBool(recovering)), tx.Set(serverSetting, server))
	})
}

// UpToDate returns ErrRecovering while the database is.
func (db *DB) UpToDate(ctx context.Context) error {
	recovering, err := db.Recovering(ctx)
	if recovering {
		return ErrRecovering
	}
	return err
}

// StillFenced returns nil if this is still the database that stored the slot's
// fence of an epoch, and no later one. So what was just read from it is all that counts.
func (db *DB) StillFenced(ctx context.Context, slot ledger.Slot, epoch int64) error {
	var p Placement
	if err := db.read(ctx).Where("slot = ?", slot).Take(&p).Error; err != nil {
		return err
	}
	if p.Fence != epoch {
		return ErrMapMoved
	}
	return db.UpToDate(ctx)
}
