package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"zhiyuan/api"
	"zhiyuan/consumer"
	"zhiyuan/internal/site"
	"zhiyuan/reconciler"
	"zhiyuan/student"
	"zhiyuan/web"
)

var allRoles = []string{"student", "admin", "consumer", "reconciler"}

func serveCommand() *cobra.Command {
	var (
		listen string
		roles  []string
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
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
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
	if slices.Contains(roles, "consumer") {
		running.Go(func() error {
			consumer.Run(ctx, s)
			return nil
		})
	}
	if slices.Contains(roles, "reconciler") {
		running.Go(func() error { return reconciler.Run(ctx, s) })
	}
	if slices.Contains(roles, "student") {
		student.New(s).Mount(router.V1)
		router.Pages = web.Handler()
	}
	running.Go(func() error { return api.Serve(ctx, l, router, s.Log) })
	s.Log.Info("serving", "address", l.Addr().String(), "roles", strings.Join(roles, ","))
	defer s.Log.Info("stopped")
	return running.Wait()
}
