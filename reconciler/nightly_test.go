package reconciler_test

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
	"zhiyuan/reconciler"
)

func TestTheNightlyReportListsWhatHasStayedTwoNights(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		see := func(subject string, kind records.FindingKind, ago time.Duration) {
			require.NoError(t, s.DB.Write(t.Context(), func(tx *records.Tx) error {
				return tx.PutFindings([]records.Finding{{Kind: kind, Subject: subject}}, time.Now().Add(-ago))
			}))
		}
		see("since last night", records.Log, 24*time.Hour)
		see("since last night", records.Log, time.Hour)
		see("since this morning", records.Log, 20*time.Hour)
		see("no longer there", records.History, 48*time.Hour)

		require.NoError(t, reconciler.Nightly(t.Context(), s.Site))
		text, err := s.DB.Setting(t.Context(), reconciler.ReportSetting)
		require.NoError(t, err)
		var report reconciler.Report
		require.NoError(t, json.Unmarshal([]byte(text), &report))
		require.Len(t, report.Unresolved, 1)
		assert.Equal(t, "since last night", report.Unresolved[0].Subject)
	})
}
