package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"zhiyuan/admin/export"
	"zhiyuan/admin/job"
)

func exportCommand() *cobra.Command {
	return group("export", "Write the site's data to files", exportFormsCommand())
}

func outFlag(cmd *cobra.Command, usage string) *string {
	out := cmd.Flags().String("out", "", usage)
	_ = cmd.MarkFlagRequired("out") // it fails only for an unknown flag
	return out
}

func exportFormsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "forms --batch CODE --out FILE", Short: "Write the forms that count in a batch; before the seal they are provisional", Args: cobra.NoArgs}
	batch, out := batchFlag(cmd), outFlag(cmd, "a .jsonl, .csv, .xlsx or .dbf `file`")
	everyone := cmd.Flags().Bool("all", false, "also list the candidates for whom no choices count, with the reason")
	asJSON := cmd.Flags().Bool("json", false, "print the report as JSON")
	return jobCommand(cmd, func(ctx context.Context, j job.Job, _ []string) (func() error, error) {
		r, err := export.Forms(ctx, j, *batch, *out, export.Options{Everyone: *everyone, Provisional: true})
		if err != nil {
			return nil, err
		}
		if *asJSON {
			return func() error { return printJSON(cmd, r) }, nil
		}
		text := fmt.Sprintf("Wrote %d candidates to %s.\n", r.Candidates, strings.Join(r.Files, ", "))
		if r.Seal == 0 {
			text += "This is PROVISIONAL, and marked so: the batch is not sealed.\n"
		} else {
			text += fmt.Sprintf("It matches seal %d.\n", r.Seal)
		}
		if r.AgainstRules > 0 {
			text += fmt.Sprintf("%d of the forms are against the current rules, and marked so.\n", r.AgainstRules)
		}
		if r.RareNames > 0 {
			text += fmt.Sprintf("%d names have characters that GBK lacks. They are in GB18030, and listed in %s.\n", r.RareNames, r.RareNamesFile)
		}
		return saying(cmd, "%s", text), nil
	})
}
