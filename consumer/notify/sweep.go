package notify

import (
	"context"
	"encoding/json"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// sweepSlots is how many slots one transaction covers. It divides ledger.Slots.
const sweepSlots = 16

// told is what a batch's candidates have been told of: a version of the plan, and a deadline.
type told struct {
	Plan     uint32 `json:"plan"`
	Deadline int64  `json:"deadline"`
}

// progress is a pass over the candidates, which takes them from Done to Next. It has come as far as Slot.
type progress struct {
	Done told        `json:"done"`
	Next told        `json:"next"`
	Slot ledger.Slot `json:"slot"`
}

// sweep looks for those whom a corrected plan or a near deadline concerns.
func (n *notifier) sweep(ctx context.Context) (more bool, err error) {
	for _, b := range n.site.Catalog.Snapshot().Batches {
		if b.Sealed || b.Practice {
			continue
		}
		going, err := n.sweepBatch(ctx, b)
		if err != nil {
			return false, err
		}
		more = more || going
	}
	return more, nil
}

func (p progress) String() string {
	text, _ := json.Marshal(p) // numbers always encode
	return string(text)
}

func (n *notifier) sweepBatch(ctx context.Context, b *catalog.Batch) (more bool, err error) {
	setting, p := "notices."+b.Code, progress{Done: told{Plan: b.Plan.Version}}
	stored, err := n.site.DB.SettingOr(ctx, setting, p.String())
	if err == nil {
		err = json.Unmarshal([]byte(stored), &p)
	}
	if err != nil {
		return false, err
	}
	if p.Slot == 0 {
		// Another node may know a newer plan than this one does.
		if p.Next = (told{max(b.Plan.Version, p.Done.Plan), p.Done.Deadline}); n.timeToRemind(b) {
			p.Next.Deadline = b.Closes.Unix()
		}
	}
	if p.Next == p.Done || p.Next.Plan > b.Plan.Version {
		return false, nil
	}
	var notices []records.Notice
	for end := p.Slot + sweepSlots; p.Slot < end; p.Slot++ {
		found, err := n.sweepSlot(ctx, b, p)
		if err != nil {
			return false, err
		}
		notices = append(notices, found...)
	}
	if p.Slot == ledger.Slots {
		p = progress{Done: p.Next}
	}
	return true, n.advance(ctx, setting, stored, p.String(), notices)
}

// timeToRemind waits for at least half of the window, or a short round would remind everybody as it opens.
func (n *notifier) timeToRemind(b *catalog.Batch) bool {
	left := b.Closes.Sub(n.now())
	return left > 0 && left <= min(n.site.Config.Gateway.Remind, b.Closes.Sub(b.Opens)/2)
}

func (n *notifier) sweepSlot(ctx context.Context, b *catalog.Batch, p progress) (notices []records.Notice, err error) {
	stored, err := n.site.DB.Newest(ctx, p.Slot, b.Form, ledger.Profile)
	if err != nil {
		return nil, err
	}
	now := n.now()
	for i, s := range stored {
		if s.Document != ledger.Profile || s.Damage != nil {
			continue
		}
		var form records.Stored // which sorts just before the profile
		if i > 0 && stored[i-1].Candidate == s.Candidate {
			form = stored[i-1]
		}
		f, readable := n.filer(b, s.Entry, form.Entry)
		if !readable || form.Damage != nil {
			continue // the reconciler reports damage
		}
		notice := records.Notice{Candidate: s.Candidate, Subject: b.Code, Since: now.UnixMilli(), Due: now.UnixMilli()}
		if kind, _ := f.reminder(now); kind != "" && p.Next.Deadline != p.Done.Deadline {
			notice.Topic = aboutDeadline
			notices = append(notices, notice)
		}
		if p.Next.Plan != p.Done.Plan {
			// Corrections up to Done have been told already.
			rows, err := n.corrected(f, max(f.form.PlanVersion, p.Done.Plan))
			if err != nil {
				return nil, err
			}
			if notice.Topic = aboutPlan; rows > 0 {
				notices = append(notices, notice)
			}
		}
	}
	return notices, nil
}
