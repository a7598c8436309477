package main

import (
	"context"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"zhiyuan/admin/codes"
	"zhiyuan/admin/job"
)

func codesCommand() *cobra.Command {
	return group("codes", "Hand out activation codes",
		deliveryCommand("print", "Write the unused codes again, by class", codes.Print),
		deliveryCommand("reissue", "Issue new codes to those who have not activated, or to named candidates, whose passwords it voids", codes.Reissue))
}

func deliveryCommand(use, short string, run func(context.Context, job.Job, codes.Selection, string) (int, error)) *cobra.Command {
	cmd := &cobra.Command{Use: use + " [EXAM_NUMBER...] --out FILE", Short: short}
	out := outFlag(cmd, "an .html `file` of cards to print, or a .csv or .xlsx table")
	var s codes.Selection
	cmd.Flags().StringVar(&s.District, "district", "", "only this `district`")
	cmd.Flags().StringVar(&s.School, "school", "", "only this `school`")
	cmd.Flags().StringVar(&s.Class, "class", "", "only this `class`")
	if use == "reissue" {
		cmd.Flags().BoolVar(&s.All, "all", false, "everyone who has not activated")
	}
	return jobCommand(cmd, func(ctx context.Context, j job.Job, args []string) (func() error, error) {
		s.ExamNumbers = args
		n, err := run(ctx, j, s, *out)
		if err != nil {
			return nil, err
		}
		return saying(cmd, "Wrote %s to %s. Hand each to its candidate alone.\n", english.Plural(n, "code", ""), *out), nil
	})
}
