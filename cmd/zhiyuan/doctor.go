package main

import (
	"encoding/json"
	"fmt"
	"io"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"zhiyuan/internal/doctor"
)

func doctorCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the site and its servers from this machine, and say how to mend what is wrong",
		Long:  "Check the site and its servers from this machine, and say how to mend what is wrong.\nIt changes nothing. It fails if any check does, but not for a warning.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			report := doctor.Examine(cmd.Context(), configPath(cmd))
			if asJSON {
				err = json.NewEncoder(cmd.OutOrStdout()).Encode(report)
			} else {
				err = printExamination(cmd.OutOrStdout(), report)
			}
			if failed := report.Count(doctor.Failure); failed > 0 {
				return fmt.Errorf("%d of %d checks failed", failed, len(report))
			}
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the checks as JSON")
	return cmd
}

func printExamination(w io.Writer, report doctor.Report) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, c := range report {
		fmt.Fprintf(table, "%s\t%s\t%s\n", c.Verdict, c.Name, c.Found)
		if c.Remedy != "" {
			fmt.Fprintf(table, "\t\tRemedy: %s\n", c.Remedy)
		}
	}
	return table.Flush()
}
