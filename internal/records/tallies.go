package records

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"zhiyuan/internal/ledger"
)

// TallyKey names a count of the listings that have a state, in a place so many levels below the province.
type TallyKey struct {
	State string
	Depth int
	Place string
}

// Tally is such a count.
type Tally struct {
	TallyKey
	N int64
}

// Tallies returns the counts at a depth, in the places that start with a prefix.
func (db *DB) Tallies(ctx context.Context, states []string, depth int, prefix string) (all []Tally, err error) {
	err = within(db.read(ctx).Table("tallies"), prefix).Where("state IN ? AND depth = ? AND n > 0", states, depth).Order("place").Scan(&all).Error
	return all, err
}

// AddTallies moves counts.
func (tx *Tx) AddTallies(moves map[TallyKey]int64) error {
	var values []any
	for _, k := range slices.SortedFunc(maps.Keys(moves), func(a, b TallyKey) int {
		return cmp.Or(cmp.Compare(a.State, b.State), cmp.Compare(a.Depth, b.Depth), cmp.Compare(a.Place, b.Place))
	}) {
		if moves[k] != 0 {
			values = append(values, k.State, k.Depth, k.Place, moves[k])
		}
	}
	return tx.insert("tallies (state, depth, place, n)", 4, values, tx.onConflict("state, depth, place", "n = n + "+tx.proposed("n")))
}

// Beat is the stretch of time by which saves are counted.
const Beat = 10 * time.Minute

// PulseKey names a form, the province or a district, and a Beat by the stamp at which it begins.
type PulseKey struct {
	Document ledger.Document
	Place    string
	Beat     int64
}

// Pulse is how many entries a form got in a Beat.
type Pulse struct{ Beat, N int64 }

// AddPulses raises counts.
func (tx *Tx) AddPulses(counts map[PulseKey]int64) error {
	var values []any
	for k, n := range counts {
		values = append(values, string(k.Document), k.Place, k.Beat, n)
	}
	return tx.insert("pulses (document, place, beat, n)", 4, values, tx.onConflict("document, place, beat", "n = n + "+tx.proposed("n")))
}

// Pulses returns a form's counts in a place, oldest first. The province's and
// the districts' are stored; a smaller place's are counted from the entries' index.
func (db *DB) Pulses(ctx context.Context, form ledger.Document, place string, depth int) (all []Pulse, err error) {
	q := db.read(ctx).Table("pulses").Select("beat, n").Where("place = ?", place)
	if depth > 1 {
		q = within(db.read(ctx).Table("listings l CROSS JOIN entries e ON e.candidate = l.candidate"), place).
			Select("stamp - stamp % " + strconv.FormatInt(Beat.Microseconds(), 10) + " AS beat, COUNT(*) AS n").Group("beat")
	}
	err = q.Where("document = ?", form).Order("beat").Scan(&all).Error
	return all, err
}

// CrowdedDevice is a device from which many of one school's candidates last saved.
type CrowdedDevice struct {
	Place, Device string
	Accounts      int64
}

// CountDevices returns a school's devices that have at least so many accounts.
func (db *DB) CountDevices(ctx context.Context, school string, least int) (all []CrowdedDevice, err error) {
	err = within(db.read(ctx).Table("listings"), school).Select("? AS place, device, COUNT(*) AS accounts", school).
		Where("device <> ''").Group("device").Having("COUNT(*) >= ?", least).Scan(&all).Error
	return all, err
}

// PutCrowdedDevices replaces them all.
func (db *DB) PutCrowdedDevices(ctx context.Context, all []CrowdedDevice) error {
	var values []any
	for _, d := range all {
		values = append(values, d.Place, d.Device, d.Accounts)
	}
	return db.Write(ctx, func(tx *Tx) error {
		if err := tx.orm.Exec("DELETE FROM crowded_devices").Error; err != nil {
			return err
		}
		return tx.insert("crowded_devices (place, device, accounts)", 3, values, "")
	})
}

// CrowdedDevices returns those of a place, the most crowded first.
func (db *DB) CrowdedDevices(ctx context.Context, place string, limit int) (all []CrowdedDevice, err error) {
	err = within(db.read(ctx).Table("crowded_devices"), place).Order("accounts DESC, place, device").Limit(limit).Scan(&all).Error
	return all, err
}
