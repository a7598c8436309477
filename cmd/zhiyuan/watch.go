package main

import (
	"context"
	"fmt"
	"net"

	"golang.org/x/sync/errgroup"

	"zhiyuan/api"
	"zhiyuan/internal/monitor"
	"zhiyuan/internal/site"
)

// watch starts the shedding and, if it has an address, the listener for metrics and profiles.
func watch(ctx context.Context, s *site.Site, running *errgroup.Group) (*api.Traffic, error) {
	traffic := api.NewTraffic(s.Config.Limits.MaxDelay)
	if s.Config.MetricsListen != "" {
		l, err := new(net.ListenConfig).Listen(ctx, "tcp", s.Config.MetricsListen)
		if err != nil {
			return nil, fmt.Errorf("metrics_listen: %w", err)
		}
		running.Go(func() error { return api.Serve(ctx, l, monitor.Handler(s, traffic), s.Log) })
	}
	running.Go(func() error { return traffic.Run(ctx) })
	return traffic, nil
}
