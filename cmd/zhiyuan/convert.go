package main

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"zhiyuan/internal/backup"
	"zhiyuan/internal/config"
)

func convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert --stack FILE",
		Short: "Make an embedded site a sharded one, keeping everything",
		Args:  cobra.NoArgs,
	}
	stackFile := cmd.Flags().String("stack", "", "a `file` that lists Redis, RocketMQ and MySQL servers")
	cobra.CheckErr(cmd.MarkFlagRequired("stack"))
	return restorationCommand(cmd, func(ctx context.Context, w backup.Work, _ []string) (string, *backup.Outcome, error) {
		stack, err := config.LoadStack(*stackFile)
		if err != nil {
			return "", nil, err
		}
		o, err := w.Convert(ctx, configPath(cmd), stack)
		return fmt.Sprintf("The site is sharded now, and everybody is signed out. Give %s and the keys to every node.\n"+
			"Take a backup now: an earlier one cannot be brought up to date from these servers.\n"+
			"The old database and configuration end in %s, and can be deleted after that.\n", configPath(cmd), backup.Retired), o, err
	})
}
