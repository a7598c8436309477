package main

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"zhiyuan/admin/job"
	"zhiyuan/admin/rehearsal"
)

func rehearseCommand() *cobra.Command {
	var (
		script rehearsal.Script
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "rehearse --url URL --batch CODE",
		Short: "Load your own running site with shadow candidates, check every save, and report the limits to set",
		Args:  cobra.NoArgs,
	}
	flags := cmd.Flags()
	flags.StringVar(&script.URL, "url", "", "the `address` at which candidates reach this site")
	flags.StringVar(&script.Batch, "batch", "", "the `code` of a batch that has a plan; it need not be open")
	flags.IntVar(&script.Shadows, "candidates", 5000, "how many shadow candidates take part")
	flags.IntVar(&script.Rate, "rate", 500, "requests a second before the spike")
	flags.Float64Var(&script.Spike, "spike", 5, "how many `times` that rate come at the deadline")
	flags.DurationVar(&script.Duration, "duration", 2*time.Minute, "how long the load lasts")
	flags.IntVar(&script.Nodes, "nodes", 1, "how many nodes serve candidates, for working out each one's limit")
	flags.BoolVar(&asJSON, "json", false, "print the report as JSON")
	return jobCommand(cmd, func(ctx context.Context, j job.Job, _ []string) (func() error, error) {
		if script.URL == "" || script.Batch == "" {
			return nil, errors.New("name the site with --url, and a batch with --batch")
		}
		report, err := rehearsal.Run(ctx, j, script)
		switch {
		case report == nil:
			return nil, err
		case asJSON:
			return func() error { return printJSON(cmd, report) }, err
		default:
			return func() error { return report.Print(cmd.OutOrStdout()) }, err
		}
	})
}
