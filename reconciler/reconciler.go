// Package reconciler runs the jobs that find and repair damage. Any number of
// reconcilers may run, and any may die: each job can be cut short and begun again.
package reconciler

import (
	"context"
	"log/slog"

	"github.com/robfig/cron/v3"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/site"
)

// The schedules are in China's time.
const (
	upkeepSchedule  = "@every 1s"
	compareSchedule = "*/30 * * * *"
	nightlySchedule = "10 3 * * *"
)

// Run plays the reconciler's role until ctx ends.
func Run(ctx context.Context, s *site.Site) error {
	jobs := map[string]func(context.Context) error{
		nightlySchedule: func(ctx context.Context) error { return nightly(ctx, s) },
	}
	if s.Cluster != nil {
		u := newUpkeep(s)
		defer u.wait()
		u.tick(ctx)
		jobs[upkeepSchedule] = func(ctx context.Context) error {
			u.tick(ctx)
			return nil
		}
		jobs[compareSchedule] = func(ctx context.Context) error {
			_, err := s.Cluster.Compare(ctx)
			return err
		}
	}

	// Recover must be the inner wrapper: a panic inside SkipIfStillRunning would stop its job for good.
	log := cronLog{s.Log}
	scheduler := cron.New(cron.WithLocation(filing.China), cron.WithLogger(log), cron.WithChain(cron.SkipIfStillRunning(log), cron.Recover(log)))
	for schedule, job := range jobs {
		_, err := scheduler.AddFunc(schedule, func() {
			if err := job(ctx); err != nil && ctx.Err() == nil {
				s.Log.Error("a scheduled check failed", "schedule", schedule, "error", err)
			}
		})
		if err != nil {
			return err
		}
	}
	scheduler.Start()
	<-ctx.Done()
	<-scheduler.Stop().Done()
	return nil
}

type cronLog struct{ log *slog.Logger }

func (cronLog) Info(string, ...any) {}

func (l cronLog) Error(err error, message string, details ...any) {
	l.log.Error(message, append(details, "error", err)...)
}
