package job_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/admin/job"
	"zhiyuan/internal/sitetest"
)

func TestJobsWaitForARestoredDatabase(t *testing.T) {
	s, waited := sitetest.Embedded(t), false
	require.NoError(t, s.DB.SetRecovering(t.Context(), true))
	release, err := job.Job{Site: s.Site, Progress: func(string, int64, int64) {
		waited = true
		require.NoError(t, s.DB.SetRecovering(t.Context(), false))
	}}.Alone(t.Context())
	require.NoError(t, err)
	release()
	require.True(t, waited)
}
