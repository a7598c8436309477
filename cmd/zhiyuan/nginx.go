package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"zhiyuan/internal/nginx"
	"zhiyuan/internal/site"
	"zhiyuan/web"
)

func staticCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "static DIR",
		Short: "Write the candidates' pages, precompressed, for nginx or a CDN to serve",
		Args:  cobra.ExactArgs(1),
		RunE:  func(_ *cobra.Command, args []string) error { return web.WriteStatic(args[0]) },
	}
}

func upstreamsCommand() *cobra.Command {
	var layout nginx.Layout
	cmd := &cobra.Command{
		Use:   "upstreams",
		Short: "Print nginx's upstreams.conf, which keeps each shard's candidates on the same nodes",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(layout.Nodes) == 0 {
				return errors.New("name the nodes with --nodes")
			}
			if len(layout.Consoles) == 0 {
				layout.Consoles = layout.Nodes
			}
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			return openSite(cmd.Context(), cfg, func(ctx context.Context, s *site.Site) error {
				placements, err := s.DB.Placements(ctx)
				if err != nil {
					return err
				}
				for _, p := range placements {
					layout.Shards[p.Slot] = p.Target
				}
				return layout.WriteUpstreams(cmd.OutOrStdout())
			})
		},
	}
	cmd.Flags().StringSliceVar(&layout.Nodes, "nodes", nil, "the `addresses` of the nodes that serve candidates")
	cmd.Flags().StringSliceVar(&layout.Consoles, "consoles", nil, "the `addresses` that serve the console (default: the nodes)")
	return cmd
}
