package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"zhiyuan/admin/batches"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/admin/plans"
	"zhiyuan/admin/roster"
	"zhiyuan/admin/templates"
	"zhiyuan/internal/sheet"
)

func importCommand() *cobra.Command {
	return group("import", "Merge a file into the site; the whole file is checked before anything changes",
		importBatchesCommand(), importPlanCommand(), importCandidatesCommand(), importRoundCommand(), importStaffCommand())
}

// group makes a command that only holds others, and fails on any other word.
func group(use, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs, RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() }}
	cmd.AddCommand(commands...)
	return cmd
}

func importBatchesCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "batches FILE.yaml", Short: "Add batches, or change their settings"}
	return importing(cmd, "return the settings that the file leaves out to their defaults", batches.Import)
}

func importPlanCommand() *cobra.Command {
	cmd := tableCommand("plan FILE --batch CODE", "Add to or correct a batch's admission plan")
	batch := batchFlag(cmd)
	short := cmd.Flags().Bool("short-codes", false, "codes such as 1 and 12 are as published, and have lost no zeros")
	return importing(cmd, "remove the rows that the file lacks", func(ctx context.Context, j job.Job, from intake.Source, o intake.Options) (*intake.Report, error) {
		return plans.Import(ctx, j, from, *batch, plans.Options{Options: o, ShortCodes: *short})
	})
}

func importCandidatesCommand() *cobra.Command {
	cmd := tableCommand("candidates FILE", "Add or correct candidates, and issue their activation codes")
	codes := outputFlag(cmd, "codes", "write the unused activation codes to this .csv, .xlsx or .html `file` (default: one in the site's folder codes)")
	return importing(cmd, "remove the candidates whom the file lacks, and clear blank cells", func(ctx context.Context, j job.Job, from intake.Source, o intake.Options) (_ *intake.Report, err error) {
		options := roster.Options{Options: o, Codes: *codes, OnlyIfIssued: *codes == ""}
		if options.OnlyIfIssued && !o.DryRun {
			if options.Codes, err = besideSite(cmd, "codes", time.Now().Format("2006-01-02-150405.000")+".csv"); err != nil {
				return nil, err
			}
		}
		return roster.Import(ctx, j, from, options)
	})
}

func importRoundCommand() *cobra.Command {
	cmd := tableCommand("round FILE --batch CODE", "Open a later round (征集志愿) to the listed candidates")
	batch := batchFlag(cmd)
	return importing(cmd, "close the round to everyone else", func(ctx context.Context, j job.Job, from intake.Source, o intake.Options) (*intake.Report, error) {
		return roster.ImportRound(ctx, j, from, *batch, o)
	})
}

func batchFlag(cmd *cobra.Command) *string {
	batch := cmd.Flags().String("batch", "", "the batch's `code`")
	_ = cmd.MarkFlagRequired("batch") // it fails only for an unknown flag
	return batch
}

func tableCommand(use, short string) *cobra.Command {
	cmd := &cobra.Command{Use: use, Short: short}
	cmd.Flags().String("sheet", "", "read the sheet of this `name`")
	cmd.Flags().StringArray("where", nil, "read only the rows in which `COLUMN=VALUE`")
	cmd.Flags().StringArray("column", nil, "take a field from a header or column letter, as `FIELD=HEADER`; FIELD= leaves it out")
	return cmd
}

func tableOptions(cmd *cobra.Command) (o sheet.Options, err error) {
	if cmd.Flag("sheet") == nil {
		return o, nil
	}
	o.Sheet, o.Columns = cmd.Flag("sheet").Value.String(), map[string]string{}
	for _, flag := range []string{"where", "column"} {
		pairs, _ := cmd.Flags().GetStringArray(flag)
		for _, pair := range pairs {
			key, value, ok := strings.Cut(strings.Replace(pair, "＝", "=", 1), "=")
			switch {
			case !ok || key == "":
				return o, fmt.Errorf("--%s %s: write it as NAME=VALUE", flag, pair)
			case flag == "where":
				o.Where = append(o.Where, sheet.Filter{Column: key, Value: value})
			default:
				o.Columns[key] = value
			}
		}
	}
	return o, nil
}

// importing gives a command the flags, the file and the report of an import.
func importing(cmd *cobra.Command, replaces string, run func(context.Context, job.Job, intake.Source, intake.Options) (*intake.Report, error)) *cobra.Command {
	var o intake.Options
	cmd.Args = cobra.ExactArgs(1)
	cmd.Flags().BoolVar(&o.DryRun, "dry-run", false, "check the file and show what would change, but change nothing")
	cmd.Flags().BoolVar(&o.Replace, "replace", false, replaces)
	asJSON := cmd.Flags().Bool("json", false, "print the report as JSON")
	errorSheet := outputFlag(cmd, "errors", "write any errors to this .xlsx or .csv `file` (default: one in the site's folder errors)")
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		file, err := os.Open(args[0])
		if err != nil {
			return nil, err
		}
		defer file.Close()
		from, err := intake.FromFile(file)
		if err == nil {
			from.Options, err = tableOptions(cmd)
		}
		if err != nil {
			return nil, err
		}
		report, err := run(ctx, j, from, o)
		if errors.Is(err, intake.ErrRefused) {
			err = refusal(cmd, report, from.Name, *errorSheet)
		} else if err != nil {
			return nil, err
		}
		if *asJSON {
			return func() error { return printJSON(cmd, report) }, err
		}
		return func() error { return report.Print(cmd.OutOrStdout()) }, err
	})
}

// refusal writes the sheet of errors, and returns the first of them as one error.
func refusal(cmd *cobra.Command, report *intake.Report, name, path string) (err error) {
	if path == "" {
		path, err = besideSite(cmd, "errors", strings.TrimSuffix(name, filepath.Ext(name))+"-errors.xlsx")
	}
	if err == nil {
		err = report.WriteErrors(path)
	}
	if err == nil {
		err = fmt.Errorf("the errors are also in %s, to pass back", path)
	}
	return fmt.Errorf("%s: %w; %w\n%s", name, intake.ErrRefused, err, strings.TrimRight(report.ListErrors(), "\n"))
}

func templateCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "template " + strings.Join(templates.Kinds, "|") + " FILE",
		Short: "Write an empty file to fill in and import: .yaml for batches, otherwise .xlsx or .csv",
		Args:  cobra.ExactArgs(2),
		RunE:  func(_ *cobra.Command, args []string) error { return templates.Write(args[0], args[1]) },
	}
}
