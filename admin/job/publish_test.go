package job_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/job"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/site"
)

// opening refuses so many calls.
type opening struct {
	ledger.Ledger
	refusals int
}

func (o *opening) Publish(context.Context, []ledger.Pointer) error {
	if o.refusals--; o.refusals >= 0 {
		return ledger.ErrUnavailable
	}
	return nil
}

func TestPublishingWaitsForAShardToOpen(t *testing.T) {
	shard := &opening{refusals: 2}
	require.NoError(t, job.Job{Site: &site.Site{Ledger: shard}}.Publish(t.Context(), nil))
	require.Equal(t, -1, shard.refusals)
}
