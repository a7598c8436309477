package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"zhiyuan/internal/records"
	"zhiyuan/internal/site"
	"zhiyuan/reconciler"
)

func reconcileCommand() *cobra.Command {
	var asJSON, dismiss bool
	cmd := &cobra.Command{
		Use:   "reconcile",
		Short: "Check every entry in every store now, and repair what can be repaired",
		Long:  "Check every entry in every store now, and repair what can be repaired.\nIt fails if anything is still wrong afterwards.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return withSite(cmd, func(ctx context.Context, s *site.Site) error {
				if dismiss {
					if err := s.DB.Write(ctx, func(tx *records.Tx) error { return tx.ResolveFindings(records.Log, time.Now()) }); err != nil {
						return err
					}
				}
				report, err := reconciler.Check(ctx, s)
				if err != nil {
					return err
				}
				if asJSON {
					err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
				} else {
					err = printCheck(cmd.OutOrStdout(), report)
				}
				if err == nil && report.Drift > 0 {
					err = fmt.Errorf("%s unresolved", english.Plural(report.Drift, "finding is", "findings are"))
				}
				return err
			})
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the report as JSON")
	cmd.Flags().BoolVar(&dismiss, "dismiss-log-findings", false, "close the findings about logs, which no check can resolve, once you have looked into them")
	return cmd
}

func printCheck(w io.Writer, r reconciler.Report) error {
	var text strings.Builder
	for _, f := range r.Unresolved {
		fmt.Fprintln(&text, f)
	}
	_, err := fmt.Fprintf(w, "%sChecked %d entries: %d repaired, %d unresolved, %d signed gaps.\n", &text, r.Entries, r.Repaired, r.Drift, r.Gaps)
	return err
}
