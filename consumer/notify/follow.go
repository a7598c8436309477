package notify

import (
	"context"
	"math"
	"strconv"
	"time"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

const (
	cursorSetting = "notices"
	followRows    = 5000
	// longestWrite is longer than any transaction that stores entries may take.
	longestWrite = time.Minute
)

// horizon is the id up to which every row of the history has committed, or never will.
// MySQL hands out ids before the commit, so a gap beyond it may still be filled.
type horizon struct {
	id, next int64
	seen     time.Time
}

func (h *horizon) observe(last int64, now time.Time) {
	if now.Sub(h.seen) > longestWrite {
		h.id, h.next, h.seen = h.next, last, now
	}
}

// follow queues a notice for each entry past the cursor. It reads no form.
func (n *notifier) follow(ctx context.Context) (more bool, err error) {
	db := n.site.DB
	// The cursor is read first, or another node could have taken it past the last row seen.
	stored, err := db.Setting(ctx, cursorSetting)
	if err != nil {
		return false, err
	}
	last, err := db.LastArrival(ctx)
	if err != nil {
		return false, err
	}
	n.horizon.observe(last, n.now())
	switch cursor, _ := strconv.ParseInt(stored, 10, 64); {
	case stored == "":
		// What happened before there was a gateway is not told.
		_, err = db.SettingOr(ctx, cursorSetting, strconv.FormatInt(last, 10))
		return false, err
	case cursor > last:
		// A purge has emptied the history.
		n.horizon = horizon{}
		return false, n.advance(ctx, cursorSetting, stored, strconv.FormatInt(last, 10), nil)
	case cursor == last:
		return false, nil
	default:
		return n.followFrom(ctx, cursor)
	}
}

func (n *notifier) followFrom(ctx context.Context, from int64) (more bool, err error) {
	rows, err := n.site.DB.Arrivals(ctx, from+1, math.MaxInt64, followRows)
	cursor, taken := from, 0
	for ; taken < len(rows) && rows[taken].ID-1 <= max(cursor, n.horizon.id); taken++ {
		cursor = rows[taken].ID
	}
	if err != nil || taken == 0 {
		return false, err
	}
	notices := n.noticesOf(ctx, rows[:taken])
	return taken == followRows, n.advance(ctx, cursorSetting, strconv.FormatInt(from, 10), strconv.FormatInt(cursor, 10), notices)
}

func (n *notifier) noticesOf(ctx context.Context, rows []records.Arrival) (notices []records.Notice) {
	now, gathered, newcomers := n.now(), map[ledger.Key]bool{}, n.newcomers(ctx, rows)
	for _, row := range rows {
		notice := records.Notice{Candidate: row.Candidate, Since: now.UnixMilli(), Due: now.UnixMilli()}
		switch batch, isForm := row.Document.Batch(); {
		case gathered[row.Key], now.Sub(time.UnixMicro(row.Stamp)) > shelfLife, row.Document == ledger.Profile && newcomers[row.Candidate]:
			continue
		case isForm:
			gathered[row.Key] = true
			notice.Topic, notice.Subject, notice.Due = aboutForm, batch, now.Add(n.site.Config.Gateway.Gather).UnixMilli()
		default:
			notice.Topic, notice.Subject = string(row.Document), strconv.FormatInt(row.Stamp, 10)
		}
		notices = append(notices, notice)
	}
	return notices
}

// newcomers finds those whose only profile is their first, so that an import queues nothing.
// One that it misses costs only a look when the notice is due.
func (n *notifier) newcomers(ctx context.Context, rows []records.Arrival) map[ledger.Candidate]bool {
	var candidates []ledger.Candidate
	for _, row := range rows {
		if row.Document == ledger.Profile {
			candidates = append(candidates, row.Candidate)
		}
	}
	found := map[ledger.Candidate]bool{}
	views, _ := n.site.DB.Documents(ctx, candidates, ledger.Profile)
	for i, view := range views {
		found[candidates[i]] = len(view.Versions) > 0 && view.Versions[0].Entry.HeadOrZero().Revision == 1
	}
	return found
}
