package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"
)

// maxUnderWay stays within the ports that one machine has for one address.
const maxUnderWay = 20_000

// Stage is a stretch of time with one rate of arrivals, in requests a second.
type Stage struct {
	Rate     int
	Duration time.Duration
	Mix      Mix
}

// Offer sends each request when it is due, however many are unanswered, as a crowd does.
// A request's time counts from when it was due, so a sender that falls behind hides nothing.
func (c *Crowd) Offer(ctx context.Context, stages ...Stage) []*Tally {
	var (
		tallies  []*Tally
		underWay sync.WaitGroup
		begun    = time.Now()
	)
	for _, stage := range stages {
		t := &Tally{Duration: stage.Duration}
		tallies = append(tallies, t)
		total := int64(float64(stage.Rate) * stage.Duration.Seconds())
		for n := range total {
			due := begun.Add(time.Duration(n) * time.Second / time.Duration(stage.Rate))
			if wait := time.Until(due); wait > 0 {
				c.job.Advance(fmt.Sprintf("Sending %d a second", stage.Rate), n, total)
				time.Sleep(max(wait, time.Millisecond))
			}
			if ctx.Err() != nil {
				break
			}
			act := stage.Mix.draw()
			if len(c.idle) == 0 || len(c.shadows)-len(c.idle) >= maxUnderWay {
				t.unsent(act)
				continue
			}
			s := <-c.idle
			underWay.Go(func() { c.send(ctx, s, act, due, t) })
		}
		begun = begun.Add(stage.Duration)
	}
	underWay.Wait()
	return tallies
}

// Connect has so many connections open and idle.
func (c *Crowd) Connect(ctx context.Context, n int) error {
	c.wire.hangUp(0)
	for range n {
		conn, err := c.wire.connect(ctx)
		if err != nil {
			return err
		}
		// nginx soon closes one that has asked nothing.
		conn.out = fmt.Appendf(nil, "GET /icon.svg HTTP/1.1\r\nHost: %s\r\n\r\n", c.wire.host)
		if _, _, err := conn.exchange(); err != nil {
			return errors.Join(err, conn.Close())
		}
		c.wire.keep(conn)
	}
	return nil
}

// Press keeps so many requests under way, which shows the most that the site can do.
func (c *Crowd) Press(ctx context.Context, underWay int, d time.Duration, mix Mix) *Tally {
	var senders sync.WaitGroup
	t, begun := new(Tally), time.Now()
	for range underWay {
		senders.Go(func() {
			for time.Since(begun) < d && ctx.Err() == nil {
				c.send(ctx, <-c.idle, mix.draw(), time.Now(), t)
			}
		})
	}
	senders.Wait()
	t.Duration = time.Since(begun)
	return t
}

func (c *Crowd) send(ctx context.Context, s *shadow, act Act, due time.Time, t *Tally) {
	// A sign-in whose answer was lost has ended the session, so a person would sign in again.
	if s.token == "" {
		act = SignIn
	}
	a := c.perform(ctx, s, act)
	t.count(act, a, time.Since(due))
	c.idle <- s
}
