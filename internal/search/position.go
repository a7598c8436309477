package search

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"math"
	"time"

	"zhiyuan/internal/records"
)

const positionSetting = "listings"

// position is how far the projection has come. It is stored with what it describes,
// so the two agree in any backup, and of two followers that race only one commits.
type position struct {
	// Generation changes when the projection starts afresh.
	Generation string `json:"generation"`
	// Last is the highest row of the history that has been seen. Holes are the ids below it that have not.
	Last  records.Arrival `json:"last"`
	Holes []hole          `json:"holes,omitempty"`
	// Version is the newest listing's. A change of device alone, which no index holds, moves only ChangedAt.
	Version   int64 `json:"version"`
	ChangedAt int64 `json:"changed_at"`

	// Rules is a digest of the batches and plans, which have been the same since RulesSince.
	Rules      string `json:"rules"`
	RulesSince int64  `json:"rules_since"`
	Sweep      *sweep `json:"sweep,omitempty"`
	SweepAt    int64  `json:"sweep_at,omitempty"`

	stored string
}

// sweep is a pass over every candidate, in the order of their exam numbers.
type sweep struct {
	After string `json:"after"`
	// Since is the stamp from which changes may be missing until it ends.
	Since int64 `json:"since"`
	// Again, unless 0, is the Since of another sweep, for changes that this one may have passed.
	Again int64 `json:"again,omitempty"`
}

func (p *position) needSweep(since int64) {
	switch s := p.Sweep; {
	case s == nil:
		p.Sweep = &sweep{Since: since}
	case s.After != "" && s.Again == 0:
		s.Again = since
	}
}

func readPosition(ctx context.Context, db *records.DB) (p position, err error) {
	if p.stored, err = db.Setting(ctx, positionSetting); p.stored != "" {
		err = json.Unmarshal([]byte(p.stored), &p)
	}
	return p, err
}

// commit stores the position together with what write does, unless another follower has moved it.
func (p *position) commit(ctx context.Context, db *records.DB, write func(*records.Tx) error) error {
	text, err := json.Marshal(p)
	if err != nil || string(text) == p.stored {
		return err
	}
	return db.Write(ctx, func(tx *records.Tx) error {
		if err := tx.Swap(positionSetting, p.stored, string(text)); err != nil {
			return err
		}
		return write(tx)
	})
}

// holds reports whether the history still has the last row seen. After a purge, or
// a restore that numbered the rows anew, it does not.
func (p *position) holds(ctx context.Context, db *records.DB) (bool, error) {
	if p.Last.ID == 0 {
		return p.Generation != "", nil
	}
	rows, err := db.Arrivals(ctx, p.Last.ID, p.Last.ID, 1)
	return len(rows) == 1 && rows[0].Key == p.Last.Key && rows[0].Stamp == p.Last.Stamp, err
}

func (p *position) startAfresh(ctx context.Context, db *records.DB) error {
	if p.stored == "" {
		p.stored = "{}"
		if _, err := db.SettingOr(ctx, positionSetting, p.stored); err != nil {
			return err
		}
	}
	fresh := position{Generation: rand.Text(), Version: p.Version, stored: p.stored}
	return fresh.commit(ctx, db, (*records.Tx).ClearListings)
}

// hole is a run of ids that were missing when higher ones had committed: a slower
// transaction's, or nobody's. It is looked into until no transaction can be that old.
type hole struct {
	First int64 `json:"first"`
	Last  int64 `json:"last"`
	Seen  int64 `json:"seen"`
}

const (
	holePatience = 5 * time.Minute
	maxHoles     = 200
)

// arrivals returns the rows that have come since the position, and moves it past them.
func (p *position) arrivals(ctx context.Context, db *records.DB, now time.Time, limit int) (all []records.Arrival, more bool, err error) {
	var holes []hole
	// take notes the ids from h.First on that the rows leave out, and returns the id after the last row.
	take := func(h hole, rows []records.Arrival) (next int64) {
		for _, row := range rows {
			if row.ID > h.First {
				holes = append(holes, hole{h.First, row.ID - 1, h.Seen})
			}
			h.First = row.ID + 1
		}
		all = append(all, rows...)
		return h.First
	}
	for _, h := range p.Holes {
		rows, err := db.Arrivals(ctx, h.First, h.Last, limit)
		if err != nil {
			return nil, false, err
		}
		if len(rows) == 0 && now.Sub(time.Unix(h.Seen, 0)) > holePatience {
			continue
		}
		if h.First = take(h, rows); h.First <= h.Last {
			holes = append(holes, h)
		}
	}
	rows, err := db.Arrivals(ctx, p.Last.ID+1, math.MaxInt64, limit)
	if err != nil {
		return nil, false, err
	}
	if take(hole{First: p.Last.ID + 1, Seen: now.Unix()}, rows); len(rows) > 0 {
		p.Last = rows[len(rows)-1]
	}
	if len(holes) > maxHoles {
		// Too many to watch. Whatever the oldest turn out to hold, a later sweep finds it.
		holes, p.SweepAt = holes[len(holes)-maxHoles:], now.Add(holePatience).Unix()
	}
	if p.SweepAt != 0 && now.Unix() > p.SweepAt {
		p.SweepAt = 0
		p.needSweep(now.UnixMicro())
	}
	p.Holes = holes
	return all, len(rows) == limit, nil
}
