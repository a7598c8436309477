package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"zhiyuan/admin/job"
	"zhiyuan/internal/backup"
	"zhiyuan/internal/filing"
)

func backupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "backup DIR",
		Short: "Copy the whole site to a new folder, also under traffic",
		Args:  cobra.ExactArgs(1),
	}
	withoutKeys := cmd.Flags().Bool("without-keys", false, "leave out the keys and the configuration, which you keep elsewhere")
	keep := cmd.Flags().Uint16("keep", 0, "then delete this site's oldest backups beside DIR, until this `number` are left (default: delete none)")
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		secrets := configPath(cmd)
		if *withoutKeys {
			secrets = ""
		}
		work := backup.Work{Operator: j.Operator, Progress: j.Advance}
		m, err := work.Take(ctx, j.Site, args[0], secrets)
		if err != nil {
			return nil, err
		}
		text := fmt.Sprintf("Wrote %s.\n%s", args[0], describeBackup(m))
		if *keep > 0 {
			deleted, err := work.Prune(ctx, j.Site, args[0], int(*keep))
			if err != nil {
				return nil, fmt.Errorf("%s is whole, but deleting older backups failed: %w", args[0], err)
			}
			if len(deleted) > 0 {
				text += fmt.Sprintf("Deleted %s.\n", strings.Join(deleted, ", "))
			}
		}
		return saying(cmd, "%s", text), nil
	})
}

func describeBackup(m *backup.Manifest) string {
	text := fmt.Sprintf("It holds %d candidates and %d entries, as of %s.\n", m.Rows["candidates"], m.Rows["entries"], filing.ChinaTime(m.Taken))
	if m.Behind != "" {
		text += fmt.Sprintf("MySQL could not catch up first, so it may lack changes from before then: %s\n", m.Behind)
	}
	if m.HasKeys() {
		return text + fmt.Sprintf("It includes the keys (fingerprint %s): guard it as you guard the site.\n", m.Keys)
	}
	return text + fmt.Sprintf("It does NOT include the keys, and cannot be restored without the key file whose fingerprint is %s.\n", m.Keys)
}
