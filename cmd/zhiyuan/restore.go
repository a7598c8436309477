package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"zhiyuan/internal/backup"
	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/site"
)

const (
	confirmAdvice = "Later saves and candidates are back from the brokers and Redis. Batches, plans, seals\n" +
		"and the audit record live in MySQL alone: check those below, and redo any later change.\n"
	lossAdvice = "Whatever came after %s is NOT here: those saves are lost, and passwords and\n" +
		"activation codes are as they were then. Everybody is signed out.\n"
)

// restoration does its work, and returns what to say about it. The outcome is nil where nothing was changed.
type restoration func(ctx context.Context, w backup.Work, args []string) (said string, o *backup.Outcome, err error)

// restorationCommand completes a command that works on a site which cannot be opened yet.
func restorationCommand(cmd *cobra.Command, run restoration) *cobra.Command {
	operator := operatorFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		bar := newProgressBar(cmd)
		said, o, err := run(cmd.Context(), backup.Work{Operator: operatorName(*operator), Progress: bar.update, Assist: assist}, args)
		if bar.erase(); err != nil {
			return err
		}
		if _, err := io.WriteString(cmd.OutOrStdout(), said); err != nil || o == nil {
			return err
		}
		return printOutcome(cmd.OutOrStdout(), o)
	}
	return cmd
}

type restoreFlags struct {
	into, stack, keys string
	promoted, dryRun  bool
}

func restoreCommand() *cobra.Command {
	var f restoreFlags
	cmd := &cobra.Command{
		Use:   "restore BACKUP | --promoted",
		Short: "Put a backup back, make a new site of it, or catch a promoted replica up",
		Long: "Put a backup back, make a new site of it, or catch a promoted replica up.\n" +
			"A database is never overwritten: first move the SQLite file away, or drop the MySQL database.",
		Args: cobra.MaximumNArgs(1),
	}
	cmd.Flags().StringVar(&f.into, "into", "", "make a new site in this `folder`, and leave the configured one alone")
	cmd.Flags().StringVar(&f.stack, "stack", "", "with --into, a `file` that lists the new site's servers; without it the new site is embedded")
	cmd.Flags().StringVar(&f.keys, "keys", "", "the key `file`, if neither the site nor the backup has it")
	cmd.Flags().BoolVar(&f.dryRun, "dry-run", false, "only verify the backup")
	cmd.Flags().BoolVar(&f.promoted, "promoted", false, "the configured MySQL is a replica that was promoted, and may be behind")
	for _, other := range []string{"into", "keys", "dry-run"} {
		cmd.MarkFlagsMutuallyExclusive("promoted", other)
	}
	return restorationCommand(cmd, func(ctx context.Context, w backup.Work, args []string) (string, *backup.Outcome, error) {
		switch {
		case f.promoted == (len(args) == 1):
			return "", nil, errors.New("name either a backup's folder or --promoted")
		case f.stack != "" && f.into == "":
			return "", nil, errors.New("--stack is for a new site, whose folder --into names")
		case f.dryRun:
			return f.verify(ctx, cmd, args[0])
		case f.into != "":
			return f.restoreInto(ctx, w, args[0])
		}
		cfg, err := config.Load(configPath(cmd))
		if err != nil {
			return "", nil, fmt.Errorf("%w\nname the site with --config, or make a new one of the backup with --into DIR", err)
		}
		if f.promoted {
			o, err := w.Promote(ctx, cfg)
			return "MySQL has caught up.\n" + confirmAdvice, o, err
		}
		b, err := backup.Open(ctx, args[0], f.keyFile(cfg))
		if err != nil {
			return "", nil, err
		}
		advice := confirmAdvice
		if !cfg.Sharded() {
			advice = fmt.Sprintf(lossAdvice, filing.ChinaTime(b.Taken))
		}
		o, err := w.Restore(ctx, b, cfg, filepath.Dir(configPath(cmd)))
		return fmt.Sprintf("Restored the backup of %s.\n%s", filing.ChinaTime(b.Taken), advice), o, err
	})
}

// keyFile prefers the site's keys, which may be newer than the backup's, and vouch that it is this site's.
func (f restoreFlags) keyFile(cfg config.Config) string {
	if _, err := os.Stat(cfg.Keys); err == nil && f.keys == "" {
		return cfg.Keys
	}
	return f.keys
}

// verify works without a site too, as where backups are kept.
func (f restoreFlags) verify(ctx context.Context, cmd *cobra.Command, dir string) (string, *backup.Outcome, error) {
	if cfg, err := loadConfig(cmd); err == nil && f.into == "" {
		f.keys = f.keyFile(cfg)
	}
	b, err := backup.Open(ctx, dir, f.keys)
	if err != nil {
		return "", nil, err
	}
	return fmt.Sprintf("%s is whole.\n%s", dir, describeBackup(b.Manifest)), nil, b.Verify(ctx)
}

func (f restoreFlags) restoreInto(ctx context.Context, w backup.Work, dir string) (string, *backup.Outcome, error) {
	stack, err := loadStack(f.stack)
	if err != nil {
		return "", nil, err
	}
	b, err := backup.Open(ctx, dir, f.keys)
	if err != nil {
		return "", nil, err
	}
	o, err := w.RestoreInto(ctx, b, f.into, stack)
	return fmt.Sprintf("Made %s, with the default settings.\n"+lossAdvice, filepath.Join(f.into, site.ConfigFile), filing.ChinaTime(b.Taken)), o, err
}

func printOutcome(w io.Writer, o *backup.Outcome) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	var text strings.Builder
	text.WriteString("\nBATCH\tPLAN VERSION\tSEALED\tWINDOW\n")
	for _, b := range o.Batches {
		fmt.Fprintf(&text, "%s\t%d\t%t\t%s\n", b.Code, b.PlanVersion, b.Sealed, b.Schedule())
	}
	for _, batch := range slices.Sorted(maps.Keys(o.LostPlans)) {
		fmt.Fprintf(&text, "Forms of %s were saved under plan version %d, which is NOT here: repeat the imports up to it, in their order.\n", batch, o.LostPlans[batch])
	}
	_, err := io.WriteString(table, text.String()+"\n")
	if err = errors.Join(err, table.Flush()); err == nil && len(o.Shards) > 0 {
		err = printShards(w, o.Shards)
	}
	if err == nil && len(o.Unresolved) > 0 {
		err = fmt.Errorf("it is done, but leaves %s unresolved, which zhiyuan reconcile lists; the first is: %s",
			english.Plural(len(o.Unresolved), "finding", ""), o.Unresolved[0])
	}
	return err
}
