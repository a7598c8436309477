package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"zhiyuan/admin/job"
	"zhiyuan/admin/seal"
	"zhiyuan/admin/season"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
)

func sealCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "seal BATCH", Short: "After the deadline, close a batch, check everything, and write its signed result", Args: cobra.ExactArgs(1)}
	out := cmd.Flags().String("out", "", "a new `folder` for the result (default: sealed/BATCH-NUMBER in the site's folder)")
	damage := cmd.Flags().String("declare-damage", "", "go on although earlier revisions are damaged, and put them and this `reason` in the manifest")
	asJSON := cmd.Flags().Bool("json", false, "print the manifest, the folder and the digest as JSON")
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		r, err := seal.Batch(ctx, j, args[0], seal.Options{DeclareDamage: *damage, Folder: func(number int) string {
			return cmp.Or(*out, filepath.Join(filepath.Dir(configPath(cmd)), "sealed", fmt.Sprint(args[0], "-", number)))
		}})
		switch {
		case err != nil:
			return nil, err
		case *asJSON:
			return func() error { return printJSON(cmd, r) }, nil
		case r.Again:
			return saying(cmd, "The batch was already sealed. The same result is now also in %s.\n%s", r.Folder, describeManifest(r.Manifest, r.Digest)), nil
		}
		return saying(cmd, "Sealed. The result is in %s.\n%s", r.Folder, describeManifest(r.Manifest, r.Digest)), nil
	})
}

func reopenCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "reopen BATCH --reason TEXT", Short: "Lift a batch's seal, on record", Args: cobra.ExactArgs(1)}
	reason := cmd.Flags().String("reason", "", "why, for the audit record; name no candidate in this `text`")
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		number, err := seal.Reopen(ctx, j, args[0], *reason)
		if err != nil {
			return nil, err
		}
		return saying(cmd, "Seal %d is lifted, and the next will be %d. To let candidates save again, import a later deadline.\n", number, number+1), nil
	})
}

func seasonCommand() *cobra.Command {
	return group("season", "End the season", closeSeasonCommand(), purgeCommand())
}

func closeSeasonCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "close --out FOLDER", Short: "Write a signed archive of the results, the history and the audit record", Args: cobra.NoArgs}
	out := cmd.Flags().String("out", "", "a new `folder` for the archive")
	_ = cmd.MarkFlagRequired("out") // it fails only for an unknown flag
	return jobCommand(cmd, func(ctx context.Context, j job.Job, _ []string) (func() error, error) {
		digest, err := season.Close(ctx, j, *out)
		if err != nil {
			return nil, err
		}
		return saying(cmd, "The archive is in %s. Its history can be read only with the site's key file.\nManifest SHA-256 %s\n", *out, digest), nil
	})
}

func purgeCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "purge ARCHIVE --yes", Short: "Erase every candidate from the site, given the season's archive", Args: cobra.ExactArgs(1)}
	yes := cmd.Flags().Bool("yes", false, "this cannot be undone")
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		if !*yes {
			return nil, errors.New("this erases every candidate and form for good; give --yes if you mean it")
		}
		if err := season.Purge(ctx, j, os.DirFS(args[0])); err != nil {
			return nil, err
		}
		left := "the archive, sealed results, exports, files of codes and errors, and backups"
		if j.Site.Cluster != nil {
			left += "; and the brokers' logs and MySQL's binary log, until you delete their data"
		}
		return saying(cmd, "The site holds no candidate any more. Personal data remains in %s.\n", left), nil
	})
}

func auditCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "audit", Short: "Check and print the record of what operators did", Args: cobra.NoArgs}
	asJSON := cmd.Flags().Bool("json", false, "print a line of JSON for each record")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withSite(cmd, func(ctx context.Context, s *site.Site) error {
			return s.DB.EachAuditRecord(ctx, func(r records.AuditRecord) error {
				if *asJSON {
					return printJSON(cmd, r)
				}
				at := time.UnixMicro(r.At).In(filing.China).Format(time.DateTime)
				return saying(cmd, "%d\t%s\t%q\t%s\t%s\t%s\t%s\n", r.Number, at, r.Operator, r.Action, r.Subject, r.Result, r.Detail)()
			})
		})
	}
	return cmd
}
