package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"runtime"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"zhiyuan/admin/console"
	"zhiyuan/admin/rehearsal"
	"zhiyuan/api"
	"zhiyuan/consumer"
	"zhiyuan/consumer/notify"
	"zhiyuan/internal/site"
	"zhiyuan/reconciler"
	"zhiyuan/student"
	"zhiyuan/web"
)

var allRoles = []string{"student", "admin", "consumer", "reconciler"}

// headroom is memory that a node never touches. The collector counts it as live, so it runs
// that much less often on a small heap, where a higher GOGC would also multiply a large one.
const headroom = 64 << 20

func serveCommand() *cobra.Command {
	var (
		listen, metrics string
		roles           []string
	)
	cmd := &cobra.Command{
		Use:   "serve",
		Short: "Run a node",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			for _, role := range roles {
				if !slices.Contains(allRoles, role) {
					return fmt.Errorf("there is no role %q; the roles are %s", role, strings.Join(allRoles, ", "))
				}
			}
			defer runtime.KeepAlive(make([]byte, headroom))
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			cfg.MetricsListen = cmp.Or(metrics, cfg.MetricsListen)
			return openSite(cmd.Context(), cfg, func(ctx context.Context, s *site.Site) error {
				l, err := api.Listen(ctx, cmp.Or(listen, cfg.Listen), cfg)
				if err != nil {
					return err
				}
				return serve(ctx, s, l, roles)
			})
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "", "the `address` to listen on, instead of the configured one")
	cmd.Flags().StringVar(&metrics, "metrics-listen", "", "the private `address` of the metrics and profiles, instead of the configured one")
	cmd.Flags().StringSliceVar(&roles, "role", allRoles, "the `roles` that this node plays")
	return cmd
}

// serve plays the roles until ctx ends.
func serve(ctx context.Context, s *site.Site, l net.Listener, roles []string) error {
	router, err := api.NewRouter(s.Config, s.Log, s.Ledger.Ready)
	if err != nil {
		return err
	}
	if s.Cluster != nil {
		if err := s.Cluster.CheckSettings(ctx); err != nil {
			return err
		}
	}
	running, ctx := errgroup.WithContext(ctx)
	if router.Traffic, err = watch(ctx, s, running); err != nil {
		return err
	}
	if slices.Contains(roles, "student") {
		service := student.New(s)
		service.Mount(router.V1)
		router.Traffic.TurnedAway = service.TurnedAway
		router.Pages = web.Handler()
	}
	if slices.Contains(roles, "admin") {
		service, err := console.New(s)
		if err != nil {
			return err
		}
		defer service.Close()
		running.Go(func() error {
			rehearsal.Tidy(ctx, s)
			return nil
		})
		if err := serveConsole(ctx, s, service, router, running); err != nil {
			return err
		}
	}
	if slices.Contains(roles, "consumer") {
		running.Go(func() error {
			consumer.Run(ctx, s)
			return nil
		})
		running.Go(func() error { return consumer.Follow(ctx, s) })
		running.Go(func() error {
			notify.Run(ctx, s)
			return nil
		})
	}
	if slices.Contains(roles, "reconciler") {
		running.Go(func() error { return reconciler.Run(ctx, s) })
	}
	running.Go(func() error { return api.Serve(ctx, l, router, s.Log) })
	s.Log.Info("serving", "address", l.Addr().String(), "roles", strings.Join(roles, ","))
	defer s.Log.Info("stopped")
	return running.Wait()
}

// serveConsole adds the console to the node's routes or, if it has an address of its own, serves it there alone.
func serveConsole(ctx context.Context, s *site.Site, service *console.Service, router *api.Router, running *errgroup.Group) (err error) {
	if address := s.Config.Console.Listen; address != "" {
		traffic := router.Traffic
		if router, err = api.NewRouter(s.Config, s.Log, s.Ledger.Ready); err != nil {
			return err
		}
		router.Traffic = traffic
		l, err := api.Listen(ctx, address, s.Config)
		if err != nil {
			return fmt.Errorf("console.listen: %w", err)
		}
		defer running.Go(func() error { return api.Serve(ctx, l, router, s.Log) })
	}
	service.Mount(router.V1)
	router.Pages = web.Console(router.Pages)
	return nil
}
