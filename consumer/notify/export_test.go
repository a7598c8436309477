package notify

import (
	"context"
	"errors"
	"time"

	"zhiyuan/internal/gateway"
	"zhiyuan/internal/site"
)

// Round returns a function that does all that a node has to do at the time that now tells.
func Round(s *site.Site, now func() time.Time) func(context.Context) error {
	n := &notifier{site: s, gateway: gateway.New(s.Config), now: now}
	return func(ctx context.Context) error {
		return errors.Join(n.catchUp(ctx, n.follow), n.catchUp(ctx, n.sweep), n.catchUp(ctx, n.send))
	}
}
