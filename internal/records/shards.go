package records

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"gorm.io/gorm/clause"

	"zhiyuan/internal/ledger"
)

// ShardState says whether a shard should hold slots.
type ShardState string

// The states of a shard.
const (
	Active  ShardState = "active"
	Leaving ShardState = "leaving"
	// Off is leaving, with the operator's word that its Redis is switched off.
	Off ShardState = "off"
	// Gone has handed over all its slots. The row stays, as its name can be found in logs.
	Gone ShardState = "gone"
)

// Shard is one Redis and one broker.
type Shard struct {
	Name   string `gorm:"primaryKey"`
	Redis  string
	Broker string
	State  ShardState
}

// Placement says where a slot is, and where it is going.
type Placement struct {
	Slot ledger.Slot `gorm:"primaryKey;autoIncrement:false"`
	// Target is the shard that the newest Epoch was taken for. Requests go there.
	Target string
	Epoch  int64
	// Home is the shard that the newest stored Fence named: the one whose log may hold the slot's entries.
	Home  string
	Fence int64
}

// TableName implements GORM's Tabler.
func (Placement) TableName() string { return "slots" }

// ErrMapMoved means that somebody else took a newer epoch for a slot.
var ErrMapMoved = errors.New("another node is placing these slots")

// Shards returns the shards that are not gone, by name.
func (db *DB) Shards(ctx context.Context) (shards []Shard, err error) {
	err = db.read(ctx).Where("state <> ?", Gone).Order("name").Find(&shards).Error
	return shards, err
}

// Placements returns the map, indexed by slot. It is empty before the first start.
func (db *DB) Placements(ctx context.Context) (slots []Placement, err error) {
	rows, err := db.reader.sql.QueryContext(ctx, "SELECT slot, target, epoch, home, fence FROM slots ORDER BY slot")
	if err != nil {
		return nil, err
	}
	var p Placement
	err = eachRow(rows, func() error {
		slots = append(slots, p)
		return nil
	}, &p.Slot, &p.Target, &p.Epoch, &p.Home, &p.Fence)
	if err == nil && len(slots) != 0 && len(slots) != ledger.Slots {
		err = fmt.Errorf("the table slots has %d rows, and must have %d", len(slots), ledger.Slots)
	}
	return slots, err
}

// StartMap stores the first map. It does nothing where there already is one.
func (db *DB) StartMap(ctx context.Context, shards []Shard, slots []Placement) error {
	// Asking also notes which server this is, before a replica of it can be promoted.
	if _, err := db.Recovering(ctx); err != nil {
		return err
	}
	if existing, err := db.Placements(ctx); err != nil || len(existing) > 0 {
		return err
	}
	return db.Write(ctx, func(tx *Tx) error {
		for _, s := range shards {
			if err := tx.PutShard(s); err != nil {
				return err
			}
		}
		return tx.orm.Clauses(clause.OnConflict{DoNothing: true}).Create(slots).Error
	})
}

// PutShard adds a shard, or replaces its addresses and state.
func (tx *Tx) PutShard(s Shard) error {
	return tx.putShard(s, clause.OnConflict{UpdateAll: true})
}

func (tx *Tx) putShard(s Shard, existing clause.OnConflict) error {
	if err := tx.orm.Clauses(existing).Create(&s).Error; err != nil {
		return err
	}
	return tx.orm.Clauses(clause.OnConflict{DoNothing: true}).Create(&Cursor{Shard: s.Name}).Error
}

// RetireShards marks as gone the leaving shards that no slot refers to any more.
func (db *DB) RetireShards(ctx context.Context) error {
	return db.Write(ctx, func(tx *Tx) error {
		return tx.orm.Exec(`UPDATE shards SET state = ? WHERE state IN (?, ?)
			AND NOT EXISTS (SELECT 1 FROM slots WHERE home = shards.name OR target = shards.name)`, Gone, Leaving, Off).Error
	})
}

// TakeEpoch gives slots a new target under a fresh epoch that is also above floor.
// It fails with ErrMapMoved unless they are still placed as seen.
func (db *DB) TakeEpoch(ctx context.Context, seen []Placement, target string, floor int64) (epoch int64, err error) {
	slots := make([]ledger.Slot, len(seen))
	for i, p := range seen {
		slots[i], floor = p.Slot, max(floor, p.Epoch)
	}
	err = db.Write(ctx, func(tx *Tx) error {
		var now []Placement
		if err := tx.orm.Clauses(clause.Locking{Strength: "UPDATE"}).Where("slot IN ?", slots).Order("slot").Find(&now).Error; err != nil {
			return err
		}
		if !slices.Equal(now, seen) {
			return ErrMapMoved
		}
		return tx.orm.Model(&Placement{}).Where("slot IN ?", slots).Updates(map[string]any{"target": target, "epoch": floor + 1}).Error
	})
	return floor + 1, err
}
