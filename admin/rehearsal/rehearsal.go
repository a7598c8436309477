// Package rehearsal loads a running site as the real days will, with shadow candidates, and checks
// that it kept every save. Shadows write their forms as anybody does: over HTTP, in their own sessions.
package rehearsal

import (
	"context"
	"errors"
	"fmt"
	"time"

	"zhiyuan/admin/job"
)

const (
	maxRate     = 1_000_000
	maxDuration = 2 * time.Hour
	// spikeSteps lead from the ordinary rate to the deadline's, each a stage of the report.
	spikeSteps = 6
)

// Script is the load of a rehearsal.
type Script struct {
	Venue
	// Rate is the ordinary requests a second, and Spike how many times that come at the deadline.
	Rate     int
	Spike    float64
	Duration time.Duration
	// Nodes is how many share the load, as each has limits of its own.
	Nodes int
}

func (s Script) check() error {
	switch {
	case s.Rate < 1 || !(s.Spike >= 1 && float64(s.Rate)*s.Spike <= maxRate):
		return fmt.Errorf("the rate and the spike must each be at least 1, and together at most %d requests a second", maxRate)
	case s.Duration < time.Second || s.Duration > maxDuration:
		return fmt.Errorf("a rehearsal lasts from 1s to %v", maxDuration)
	case s.Nodes < 1:
		return errors.New("there must be at least one node")
	}
	return nil
}

// stages spends a quarter of the time at the ordinary rate.
func (s Script) stages() []Stage {
	stages := []Stage{{s.Rate, s.Duration / 4, ordinaryMix}}
	for step := 1.0; step <= spikeSteps; step++ {
		stages = append(stages, Stage{int(float64(s.Rate) * (1 + (s.Spike-1)*step/spikeSteps)), s.Duration * 3 / 4 / spikeSteps, deadlineMix})
	}
	return stages
}

// Run plays the script. It returns a report whenever the load ran to its end, and an error too if a save was lost.
func Run(ctx context.Context, j job.Job, s Script) (report *Report, err error) {
	if err := s.check(); err != nil {
		return nil, err
	}
	err = Gather(ctx, j, s.Venue, func(c *Crowd) error {
		tallies := c.Offer(ctx, s.stages()...)
		acknowledged, lost, err := c.Check(ctx)
		if err != nil {
			return err
		}
		report = newReport(tallies, s.Nodes)
		report.Acknowledged, report.Lost = acknowledged, lost
		switch {
		case lost > 0:
			return fmt.Errorf("%d acknowledged saves are missing or altered", lost)
		case acknowledged == 0:
			return errors.New("no save was acknowledged")
		}
		return nil
	})
	return report, err
}
