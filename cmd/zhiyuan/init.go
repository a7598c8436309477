package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"zhiyuan/internal/config"
	"zhiyuan/internal/site"
)

func initCommand() *cobra.Command {
	var stackFile string
	cmd := &cobra.Command{
		Use:   "init DIR",
		Short: "Make a new site: its configuration, keys and empty database",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			stack, err := loadStack(stackFile)
			if err != nil {
				return err
			}
			path, err := site.Create(cmd.Context(), args[0], config.Default(), stack)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "Made %s.\nKeep a copy of the keys.json beside it somewhere safe: without it the data cannot be read.\n", path)
			return err
		},
	}
	cmd.Flags().StringVar(&stackFile, "stack", "", "a `file` that lists Redis, RocketMQ and MySQL servers; without it the site is embedded")
	return cmd
}

// loadStack returns nil, which means embedded, if no file is named.
func loadStack(path string) (*config.Stack, error) {
	if path == "" {
		return nil, nil //nolint:nilnil // no stack is not an error
	}
	return config.LoadStack(path)
}
