package main

import (
	"context"
	"fmt"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/site"
)

func staffCommand() *cobra.Command {
	return group("staff", "Keep the console's accounts", inviteCommand(), resetStaffCommand(),
		accessCommand("disable", "Shut an account out at once", true), accessCommand("enable", "Let an account in again", false), listStaffCommand())
}

func inviting(cmd *cobra.Command, i staff.Invitation, err error) (func() error, error) {
	if err != nil {
		return nil, err
	}
	return saying(cmd, "Open /console/activate and enter the login %s with the invitation code\n\n  %s\n\nIt works once, until %s.\n",
		i.Login, i.Code, filing.ChinaTime(i.Expires)), nil
}

func inviteCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "invite LOGIN --name NAME --role ROLE", Short: "Make an account, and print its invitation code", Args: cobra.ExactArgs(1)}
	name := cmd.Flags().String("name", "", "the person's `name`")
	role := cmd.Flags().String("role", "", "the `role`: province, district, school, class or auditor")
	var places []*string
	for _, level := range []string{"district", "school", "class"} {
		places = append(places, cmd.Flags().String(level, "", "the "+level+", by its `name` in the roster"))
	}
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		a := staff.Account{Login: args[0], Name: *name, Role: staff.Role(*role)}
		for _, place := range places {
			a.Scope = append(a.Scope, strings.TrimSpace(*place))
		}
		for len(a.Scope) > 0 && a.Scope[len(a.Scope)-1] == "" {
			a.Scope = a.Scope[:len(a.Scope)-1]
		}
		invitation, err := staff.Directory{Site: j.Site}.Invite(ctx, staff.Actor{Operator: j.Operator}, a)
		return inviting(cmd, invitation, err)
	})
}

func reasonFlag(cmd *cobra.Command) *string {
	reason := cmd.Flags().String("reason", "", "why, in `words` for the audit record")
	_ = cmd.MarkFlagRequired("reason") // the flag exists
	return reason
}

func resetStaffCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "reset LOGIN --reason TEXT", Short: "Void an account's password and TOTP, and print a new invitation code", Args: cobra.ExactArgs(1)}
	reason := reasonFlag(cmd)
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		invitation, err := staff.Directory{Site: j.Site}.Reset(ctx, staff.Actor{Operator: j.Operator}, args[0], *reason)
		return inviting(cmd, invitation, err)
	})
}

func accessCommand(verb, short string, disabled bool) *cobra.Command {
	cmd := &cobra.Command{Use: verb + " LOGIN --reason TEXT", Short: short, Args: cobra.ExactArgs(1)}
	reason := reasonFlag(cmd)
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		return nil, staff.Directory{Site: j.Site}.SetDisabled(ctx, staff.Actor{Operator: j.Operator}, args[0], *reason, disabled)
	})
}

func listStaffCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the accounts", Args: cobra.NoArgs}
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return withSite(cmd, func(ctx context.Context, s *site.Site) error {
			members, err := staff.Directory{Site: s}.List(ctx, staff.Actor{}, "", "", math.MaxInt32)
			if err != nil {
				return err
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "LOGIN\tROLE\tSTATUS\tNAME AND SCOPE")
			for _, m := range members {
				fmt.Fprintf(table, "%s\t%s\t%s\t%s %s\n", m.Login, m.Role, m.Status, m.Name, strings.Join(m.Scope, " "))
			}
			return table.Flush()
		})
	}
	return cmd
}

func importStaffCommand() *cobra.Command {
	cmd := tableCommand("staff FILE", "Add the accounts of teachers, schools and districts, and issue their invitations")
	codes := outputFlag(cmd, "codes", "write the unused invitations to this .csv or .xlsx `file` (default: one in the site's folder codes)")
	return importing(cmd, "disable those whom the file lacks", func(ctx context.Context, j job.Job, from intake.Source, o intake.Options) (_ *intake.Report, err error) {
		path := *codes
		if path == "" && !o.DryRun {
			if path, err = besideSite(cmd, "codes", time.Now().Format("staff-2006-01-02-150405.000")+".csv"); err != nil {
				return nil, err
			}
		}
		report, err := staff.Import(ctx, j, from, path, o)
		if report.Codes > 0 {
			report.Note("the invitations are in %s", path)
		}
		return report, err
	})
}
