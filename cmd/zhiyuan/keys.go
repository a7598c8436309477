package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"zhiyuan/internal/keys"
)

func keysCommand() *cobra.Command {
	step := func(use, short string, change func(path string) (int, error), done string) *cobra.Command {
		return &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error {
			cfg, err := loadConfig(cmd)
			if err != nil {
				return err
			}
			id, err := change(cfg.Keys)
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), done, id, cfg.Keys)
			}
			return err
		}}
	}
	return group("keys", "Change to new keys, while all that the old ones made stays valid",
		step("rotate", "Add new keys to the key file, which make nothing until they are promoted", keys.Rotate,
			"Added key %d for each purpose to %s.\n"+
				"Back the file up, copy it to every node, and restart each. Only then run: zhiyuan keys promote\n"),
		step("promote", "Use the newest keys for new work, once every node has been restarted with them", keys.Promote,
			"Key %d is now the one for new work in %s.\nCopy the file to every node, and restart each.\n"),
	)
}
