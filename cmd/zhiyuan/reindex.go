package main

import (
	"context"

	"github.com/spf13/cobra"

	"zhiyuan/admin/job"
	"zhiyuan/internal/search"
)

func reindexCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "reindex", Short: "Rebuild staff's lists and the search index, while the console goes on working", Args: cobra.NoArgs}
	return jobCommand(cmd, func(ctx context.Context, j job.Job, _ []string) (func() error, error) {
		index, err := search.OpenIndex(j.Site)
		if err != nil {
			return nil, err
		}
		err = j.Audited(ctx, "reindex", "", struct{}{}, func() error {
			j.Advance("Checking every candidate's listing", 0, 0)
			if err := search.Reproject(ctx, j.Site); err != nil {
				return err
			}
			if err := search.CatchUp(ctx, j.Site); err != nil || index == nil {
				return err
			}
			return index.Rebuild(ctx, func(rows int) { j.Advance("Indexing", int64(rows), 0) })
		})
		switch {
		case err != nil:
			return nil, err
		case index == nil:
			return saying(cmd, "The lists are up to date. This site has no Elasticsearch, so search runs on SQL.\n"), nil
		}
		return saying(cmd, "The lists are up to date, and a new search index is in use.\n"), nil
	})
}
