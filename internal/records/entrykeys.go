package records

import (
	"context"
	"fmt"
	"strconv"
)

// entryKeysSetting is the highest entry key that any node has signed with, or may.
const entryKeysSetting = "entry_keys"

// announceEntryKey runs before this process signs anything.
func (db *DB) announceEntryKey(ctx context.Context) error {
	mine := strconv.Itoa(int(db.keys.EntryKey()))
	announced, err := db.SettingOr(ctx, entryKeysSetting, mine)
	if err != nil || announced == mine {
		return err
	}
	// A node whose newest key is still staged must not take back another's announcement.
	if newest, _ := strconv.Atoi(announced); newest > int(db.keys.EntryKey()) {
		return db.KnowsEveryKey(ctx)
	}
	return db.Write(ctx, func(tx *Tx) error { return tx.Set(entryKeysSetting, mine) })
}

// KnowsEveryKey fails if another node has a newer key file. Its entries would
// look damaged here, so nothing may be set aside or repaired without asking this first.
func (db *DB) KnowsEveryKey(ctx context.Context) error {
	announced, err := db.Setting(ctx, entryKeysSetting)
	if newest, _ := strconv.Atoi(announced); newest > db.keys.EntryKeys() {
		return fmt.Errorf("entry key %d is in use, and this node's key file lacks it: restart it with the current key file", newest)
	}
	return err
}
