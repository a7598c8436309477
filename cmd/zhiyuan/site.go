package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"

	"github.com/spf13/cobra"

	"zhiyuan/consumer"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/config"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
	"zhiyuan/reconciler"
)

func addConfigFlag(root *cobra.Command) {
	root.PersistentFlags().String("config", cmp.Or(os.Getenv("ZHIYUAN_CONFIG"), site.ConfigFile), "the site's configuration `file` (ZHIYUAN_CONFIG)")
}

func configPath(cmd *cobra.Command) string { return cmd.Flag("config").Value.String() }

func loadConfig(cmd *cobra.Command) (config.Config, error) {
	cfg, err := config.Load(configPath(cmd))
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w\nname a site with --config, or make one with: zhiyuan init DIR", err)
	}
	return cfg, err
}

// openSite runs fn on the open site.
func openSite(ctx context.Context, cfg config.Config, fn func(context.Context, *site.Site) error) error {
	s, err := site.Open(ctx, cfg, cfg.Log.Logger())
	if err != nil {
		return err
	}
	return errors.Join(fn(ctx, s), s.Close())
}

// withSite runs an operator's command on the configured site, whether or not it is being served.
func withSite(cmd *cobra.Command, fn func(context.Context, *site.Site) error) error {
	cfg, err := loadConfig(cmd)
	if err != nil {
		return err
	}
	return openSite(cmd.Context(), cfg, func(ctx context.Context, s *site.Site) error {
		defer assist(ctx, s)()
		before := s.Catalog.Snapshot()
		if err := fn(ctx, s); err != nil {
			return err
		}
		// Once the command has returned, running nodes should be using what it changed.
		if s.Catalog.Refresh(ctx) == nil && s.Catalog.Snapshot() != before {
			repeat.Rest(ctx, 2*catalog.Interval)
		}
		return nil
	})
}

// assist consumes the logs and opens slots until its result is called, in case no node is doing so.
func assist(ctx context.Context, s *site.Site) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { consumer.Run(ctx, s) })
	running.Go(func() { reconciler.Upkeep(ctx, s) })
	return func() {
		cancel()
		running.Wait()
	}
}
