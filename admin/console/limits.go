package console

import (
	"time"

	"zhiyuan/api"
	"zhiyuan/internal/config"
)

// paces are each account's limits, beside those by address and by route.
type paces struct {
	requests api.Pace
	// reveals keeps one account from collecting a district's phone numbers, and reports from holding the database.
	reveals, reports api.Pace
}

func newPaces(limits config.Limits) paces {
	return paces{api.PerSecond(limits.PerCandidate), api.NewPace(100, 10*time.Second), api.NewPace(30, 10*time.Second)}
}

// paced puts a further limit on a route.
func paced(p api.Pace, handle func(*call) error) func(*call) error {
	return func(c *call) error {
		if err := p.Admit(c.account.Login); err != nil {
			return err
		}
		return handle(c)
	}
}
