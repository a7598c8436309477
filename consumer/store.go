package consumer

import (
	"context"
	"fmt"
	"time"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// item is one thing from a log, in its order: an entry or a marker.
type item struct {
	offset int64
	entry  *ledger.Entry
	epoch  int64
	marker broker.Marker
}

// pull is a run of messages, decoded and verified.
type pull struct {
	items      []item
	unreadable []records.Stray
	lastStamp  int64
}

func (l *log) decode(messages []broker.Message) (p pull) {
	for _, m := range messages {
		offset := m.Next.Offset - 1
		setAside := func(body []byte, why error) {
			p.unreadable = append(p.unreadable, records.Stray{Shard: l.shard, LogOffset: offset, Reason: why.Error(), Body: body})
		}
		entries, marker, err := broker.Decode(m.Body, l.site.Keys)
		if err != nil {
			setAside(m.Body, err)
		} else if marker != (broker.Marker{}) {
			p.items = append(p.items, item{offset: offset, marker: marker})
		}
		for _, flushed := range entries {
			entry, err := ledger.Decode(flushed.Entry, l.site.Keys)
			if err != nil {
				setAside(flushed.Entry, err)
				continue
			}
			p.items = append(p.items, item{offset: offset, entry: entry, epoch: flushed.Epoch})
			p.lastStamp = max(p.lastStamp, entry.Stamp)
		}
	}
	return p
}

// store writes the messages and the new cursor in one transaction.
func (l *log) store(ctx context.Context, from records.Cursor, messages []broker.Message) error {
	p, end := l.decode(messages), messages[len(messages)-1].Next
	if len(p.unreadable) > 0 {
		if err := l.site.DB.KnowsEveryKey(ctx); err != nil {
			return err
		}
	}
	var findings []records.Finding
	for _, s := range p.unreadable {
		findings = append(findings, records.Finding{
			Kind: records.Log, Subject: fmt.Sprintf("%s at offset %d", l.shard, s.LogOffset), Detail: "set aside, as " + s.Reason,
		})
	}
	err := l.site.DB.Write(ctx, func(tx *records.Tx) error {
		if err := tx.Advance(from, end.Offset, end.Anchor, p.lastStamp); err != nil {
			return err
		}
		counting, void, err := l.applyFences(tx, p.items)
		if err != nil {
			return err
		}
		if err := tx.Store(counting); err != nil {
			return err
		}
		if err := tx.SetAside(append(void, p.unreadable...)); err != nil {
			return err
		}
		return tx.PutFindings(findings, time.Now())
	})
	if err == nil && len(findings) > 0 {
		l.site.Log.Error("set aside what could not be read", "count", len(findings), "first", findings[0].String())
	}
	return err
}

// applyFences stores the markers, and sorts the entries by the fence that stood when each came.
func (l *log) applyFences(tx *records.Tx, items []item) (counting []*ledger.Entry, void []records.Stray, err error) {
	fences, err := tx.Fences(l.shard)
	if err != nil {
		return nil, nil, err
	}
	for _, it := range items {
		switch {
		case it.entry == nil:
			if err := l.pass(tx, it.marker, fences); err != nil {
				return nil, nil, err
			}
		case it.epoch >= fences[it.entry.Candidate.Slot()]:
			counting = append(counting, it.entry)
		default:
			void = append(void, records.Stray{
				Shard: l.shard, LogOffset: it.offset, Candidate: it.entry.Candidate, Body: it.entry.Bytes(),
				Reason: fmt.Sprintf("void: epoch %d had ended", it.epoch),
			})
		}
	}
	return counting, void, nil
}

func (l *log) pass(tx *records.Tx, m broker.Marker, fences *[ledger.Slots]int64) error {
	if f := m.Fence; f != nil {
		for _, slot := range f.Slots {
			fences[slot] = max(fences[slot], f.Epoch)
		}
		home := records.Shard{Name: f.Home, Redis: f.Redis, Broker: f.Broker, State: records.Active}
		if err := tx.RaiseFence(l.shard, f.Slots, f.Epoch, home); err != nil {
			return err
		}
	}
	return tx.PassMarker(m.ID)
}
