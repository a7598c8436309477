package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"zhiyuan/admin/export"
	"zhiyuan/admin/job"
)

func exportCommand() *cobra.Command {
	return group("export", "Write the site's data to files", exportFormsCommand())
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
		text := fmt.Sprintf("Wrote %s to %s.\n", english.Plural(r.Candidates, "candidate", ""), strings.Join(r.Files, ", "))
		if r.Seal == 0 {
			text += "This is PROVISIONAL, and marked so: the batch is not sealed.\n"
		} else {
			text += fmt.Sprintf("It matches seal %d.\n", r.Seal)
		}
		if r.AgainstRules > 0 {
			text += fmt.Sprintf("%s against the current rules, and marked so.\n", english.Plural(r.AgainstRules, "form is", "forms are"))
		}
		if r.RareNames > 0 {
			text += fmt.Sprintf("GBK lacks characters of %s, written in GB18030 and listed in %s.\n", english.Plural(r.RareNames, "name", ""), r.RareNamesFile)
		}
		return saying(cmd, "%s", text), nil
	})
}
