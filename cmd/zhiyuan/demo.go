package main

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"zhiyuan/api"
	"zhiyuan/internal/demo"
	"zhiyuan/internal/site"
)

func demoCommand() *cobra.Command {
	var listen, dir, stackFile string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run an invented province, and print accounts to try",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			stack, err := loadStack(stackFile)
			if err != nil {
				return err
			}
			cfg, err := demo.Folder(cmd.Context(), dir, stack)
			if err != nil {
				return err
			}
			l, err := api.Listen(cmd.Context(), cmp.Or(listen, cfg.Listen), cfg)
			if err != nil {
				return fmt.Errorf("%w\nchoose another address with --listen", err)
			}
			defer l.Close()
			err = openSite(cmd.Context(), cfg, func(ctx context.Context, s *site.Site) error { return runDemo(ctx, cmd, s, l, dir) })
			if err != nil {
				return fmt.Errorf("%w\nto start the demo afresh, name a new folder with --data", err)
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&listen, "listen", "", "the `address` to listen on (default 127.0.0.1:8080)")
	cmd.Flags().StringVar(&dir, "data", "zhiyuan-demo", "the `folder` that keeps the demo across restarts")
	cmd.Flags().StringVar(&stackFile, "stack", "", "a `file` that lists Redis, RocketMQ and MySQL servers; without it the demo is embedded")
	return cmd
}

// runDemo seeds beside the running roles, which a sharded site needs, and lets visitors in afterwards.
func runDemo(ctx context.Context, cmd *cobra.Command, s *site.Site, l net.Listener, dir string) error {
	running, alive := errgroup.WithContext(ctx)
	seeding, seeded := context.WithCancel(alive)
	defer seeded()
	running.Go(func() error { return serve(alive, s, heldListener{l, seeding.Done()}, allRoles) })
	running.Go(func() error {
		if err := demo.Seed(alive, s, time.Now(), cmd.OutOrStdout()); err != nil {
			return err
		}
		scheme := "http://"
		if s.Config.TLS.Certificate != "" {
			scheme = "https://"
		}
		welcome, err := demo.Welcome(alive, s, scheme+l.Addr().String())
		if err != nil {
			return err
		}
		accounts, err := demo.Staff(alive, s, scheme+cmp.Or(s.Config.Console.Listen, l.Addr().String()))
		if err != nil {
			return err
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s%s\nIts data is kept in %s. Ctrl-C stops it.\n", welcome, accounts, dir)
		seeded()
		return err
	})
	if err := running.Wait(); ctx.Err() == nil {
		return err
	}
	return nil // stopped on request, perhaps while seeding
}

// heldListener leaves connections waiting until it is released.
type heldListener struct {
	net.Listener
	released <-chan struct{}
}

func (l heldListener) Accept() (net.Conn, error) {
	<-l.released
	return l.Listener.Accept()
}
