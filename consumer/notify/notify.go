// Package notify tells candidates by text message what has happened to their
// forms and accounts. It reads only SQL, so a slow gateway holds up no save.
// All its state is in SQL too: any number of nodes may run it, and any may die.
package notify

import (
	"context"
	"errors"
	"sync"
	"time"

	"zhiyuan/internal/controls"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
)

const (
	// shelfLife is the age past which a message would only confuse.
	shelfLife = 24 * time.Hour
	stepLimit = time.Minute
)

// What a notice is about. Its subject is a batch's code or, for an account, the entry's stamp.
const (
	aboutForm       = "form"
	aboutPlan       = "plan"
	aboutDeadline   = "deadline"
	aboutProfile    = "profile"
	aboutCredential = "credential"
)

type notifier struct {
	site    *site.Site
	gateway *gateway.Gateway
	now     func() time.Time
	horizon horizon
}

// Run queues and sends messages until ctx ends. Without a gateway it does nothing.
func Run(ctx context.Context, s *site.Site) {
	n := &notifier{site: s, gateway: gateway.New(s.Config), now: time.Now}
	if n.gateway == nil {
		return
	}
	var running sync.WaitGroup
	for what, step := range map[string]func(context.Context) (bool, error){
		"following changes for messages": n.follow, "finding whom to notify": n.sweep, "sending messages": n.send,
	} {
		running.Go(func() {
			repeat.Every(ctx, s.Log, what, time.Second, 0, func(ctx context.Context) error { return n.catchUp(ctx, step) })
		})
	}
	running.Wait()
}

// catchUp takes steps while there is more to do, unless another node is doing it.
func (n *notifier) catchUp(ctx context.Context, step func(context.Context) (more bool, err error)) (err error) {
	for more := true; more && err == nil && !n.site.Controls.Snapshot().Off(controls.Notices); {
		bounded, cancel := context.WithTimeout(ctx, stepLimit)
		more, err = step(bounded)
		cancel()
	}
	if errors.Is(err, records.ErrOvertaken) {
		return nil
	}
	return err
}

// advance queues notices and moves a setting in one transaction, so nothing is queued twice or not at all.
func (n *notifier) advance(ctx context.Context, setting, from, to string, notices []records.Notice) error {
	return n.site.DB.Write(ctx, func(tx *records.Tx) error {
		if err := tx.Swap(setting, from, to); err != nil {
			return err
		}
		return tx.QueueNotices(notices)
	})
}
