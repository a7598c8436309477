package notify

import (
	"cmp"
	"context"
	"errors"
	"time"

	"zhiyuan/internal/gateway"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

const (
	sendNotices = 200
	// firstRetry is longer than a call to the gateway, so that no other node repeats one under way.
	firstRetry = 3 * gateway.Timeout
)

// send words the notices that are due from what SQL holds now, and hands them to the gateway in one call.
func (n *notifier) send(ctx context.Context) (more bool, err error) {
	due, err := n.site.DB.ClaimNotices(ctx, n.now(), firstRetry, sendNotices)
	if err != nil || len(due) == 0 {
		return false, err
	}
	candidates, docs := make([]ledger.Candidate, len(due)), []ledger.Document{ledger.Profile}
	for i, notice := range due {
		candidates[i] = notice.Candidate
	}
	batches := n.site.Catalog.Snapshot().Batches
	for _, b := range batches {
		docs = append(docs, b.Form)
	}
	var (
		views, errs = n.site.DB.Documents(ctx, candidates, docs...)
		messages    []gateway.Message
		settled     []records.Notice
		expired     int
	)
	for i, notice := range due {
		var worded []gateway.Message
		if n.now().Sub(time.UnixMilli(notice.Since)) > shelfLife {
			errs[i], expired = nil, expired+1
		} else if errs[i] == nil {
			worded, errs[i] = n.word(ctx, notice, batches, views[i].Versions)
		}
		// One that cannot be worded holds up no other, and comes again.
		if errs[i] == nil {
			messages, settled = append(messages, worded...), append(settled, notice)
		}
	}
	if len(messages) > 0 {
		if err := n.gateway.Send(ctx, messages...); err != nil {
			return false, err
		}
	}
	if expired > 0 {
		n.site.Log.Warn("gave up on messages that could not be sent for a day", "count", expired)
	}
	// What has been sent is settled even by a node that is stopping.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), gateway.Timeout)
	defer cancel()
	err = n.site.DB.SettleNotices(ctx, settled, n.now().Add(n.site.Config.Gateway.Gather))
	return len(due) == sendNotices, errors.Join(err, cmp.Or(errs...))
}
