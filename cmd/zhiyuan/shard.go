package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"zhiyuan/internal/config"
	"zhiyuan/internal/site"
	"zhiyuan/partition"
)

var errEmbedded = errors.New("this site is embedded, and has no shards")

func shardCommand() *cobra.Command {
	return group("shard", "List, add and remove shards, also under traffic", shardListCommand(), shardAddCommand(), shardRemoveCommand())
}

func shardListCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "list",
		Short: "Show each shard's servers, slots and backlog",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			return openSite(cmd.Context(), cfg, func(ctx context.Context, s *site.Site) error {
				switch {
				case s.Cluster == nil:
					return errEmbedded
				case asJSON:
					return json.NewEncoder(cmd.OutOrStdout()).Encode(s.Cluster.Statuses(ctx))
				}
				return printShards(cmd.OutOrStdout(), s.Cluster.Statuses(ctx))
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return cmd
}

func shardAddCommand() *cobra.Command {
	var (
		shard   config.Shard
		replace bool
	)
	cmd := &cobra.Command{
		Use:   "add NAME --redis ADDR --broker ADDR",
		Short: "Add a shard, and move its share of the slots to it",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			shard.Name = args[0]
			return reshard(cmd, func(ctx context.Context, c *partition.Cluster) error { return c.Add(ctx, shard, replace) })
		},
	}
	cmd.Flags().StringVar(&shard.Redis, "redis", "", "its Redis, as `HOST:PORT`")
	cmd.Flags().StringVar(&shard.Broker, "broker", "", "its broker, as `HOST:PORT`")
	cmd.Flags().BoolVar(&replace, "replace", false, "give an existing shard these servers; you confirm that those they replace are switched off")
	return cmd
}

func shardRemoveCommand() *cobra.Command {
	var off bool
	cmd := &cobra.Command{
		Use:   "remove NAME",
		Short: "Move a shard's slots to the others, and drop it",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return reshard(cmd, func(ctx context.Context, c *partition.Cluster) error { return c.Remove(ctx, args[0], off) })
		},
	}
	cmd.Flags().BoolVar(&off, "off", false, "you confirm that its Redis is switched off, and not merely out of reach")
	return cmd
}

// reshard changes the list of shards, and waits until the slots have followed.
func reshard(cmd *cobra.Command, change func(context.Context, *partition.Cluster) error) error {
	return withSite(cmd, func(ctx context.Context, s *site.Site) error {
		if s.Cluster == nil {
			return errEmbedded
		}
		if err := change(ctx, s.Cluster); err != nil {
			return err
		}
		if err := s.Cluster.AwaitBalance(ctx, func(left int) { cmd.PrintErrf("%d slots to go\n", left) }); err != nil {
			return fmt.Errorf("%w\nthe change stands, and a reconciler will finish it when it can", err)
		}
		return printShards(cmd.OutOrStdout(), s.Cluster.Statuses(ctx))
	})
}

func printShards(w io.Writer, shards []partition.Status) error {
	var text strings.Builder
	text.WriteString("NAME\tREDIS\tBROKER\tSTATE\tSLOTS\tOPEN\tSTAGED\tBACKLOG\tTROUBLE\n")
	for _, s := range shards {
		if s.Broken {
			s.Trouble += " its log has lost messages, and is being repaired"
		}
		fmt.Fprintf(&text, "%s\t%s\t%s\t%s\t%d\t%d\t%d\t%d\t%s\n",
			s.Name, s.Redis, s.Broker, s.State, s.Slots, s.Open, s.Staged, s.Backlog, strings.Join(strings.Fields(s.Trouble), " "))
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(table, text.String())
	return errors.Join(err, table.Flush())
}
