package student_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api/apitest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/receipt"
	"zhiyuan/internal/sitetest"
)

type historyLine struct {
	Kind, Device, Address, Reason string
	Revision                      int
}

// wholeHistory waits until SQL has everything, and then reads every page.
func wholeHistory(s *sitetest.Site, c apitest.Client, query string) (all []historyLine) {
	c.T.Helper()
	require.NoError(c.T, s.Ledger.Sync(c.T.Context()))
	require.NoError(c.T, s.Events.Flush(c.T.Context()))
	for before := int64(0); ; {
		var page struct {
			Items []historyLine
			Next  int64
		}
		c.Do(http.MethodGet, fmt.Sprintf("/api/v1/history?before=%d%s", before, query), nil).OK(&page)
		if all, before = append(all, page.Items...), page.Next; before == 0 {
			return all
		}
	}
}

func TestHistoryShowsCodesSignInsAndSaves(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		c, p := candidate(t, s, 1)
		save(c.With("User-Agent", "Mozilla/5.0 (Linux; Android 12) Chrome/107 MicroMessenger/8"), 0, sitetest.Choices(1)).OK(nil)
		save(c, 0, sitetest.Choices(2)).Refused(http.StatusConflict, "stale_revision")
		c.Do(http.MethodPost, "/api/v1/session", object{"id_number": p.IDNumber, "key": keys.PasswordKey{}}).Refused(http.StatusUnauthorized, "sign_in_failed")
		p.CodeIssue++
		p.Code = s.Keys.ActivationCode(p.ID, p.CodeIssue)
		s.Correct(p, ledger.Reissue)
		require.NoError(t, s.Events.Flush(t.Context()))
		c = enter(c, "activation", activation(p))
		candidate(t, s, 2)

		const from = "192.0.*.*"
		assert.Equal(t, []historyLine{
			{Kind: "signed_in", Address: from}, {Kind: "activate", Address: from}, {Kind: "reissue"},
			{Kind: "sign_in_failed", Address: from, Reason: "sign_in_failed"}, {Kind: "save_refused", Address: from, Reason: "stale_revision"},
			{Kind: "save", Device: "Android WeChat", Address: from, Revision: 1},
			{Kind: "signed_in", Address: from}, {Kind: "activate", Address: from}, {Kind: "register"},
		}, wholeHistory(s, c, ""))
	})
}

func TestEveryRevisionCanBeReadAndProved(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		const revisions = 55
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		c, p := candidate(t, s, 1)
		for base := range revisions {
			save(c, base, sitetest.Choices(base+1, 60)).OK(nil)
		}
		// The newest is there at once, however far SQL lags.
		c.Do(http.MethodGet, fmt.Sprintf("%s/revisions/%d/receipt", benke, revisions), nil).OK(nil)

		lines := wholeHistory(s, c, "&batch=benke")
		require.Len(t, lines, revisions)
		for i, line := range lines {
			assert.Equal(t, revisions-i, line.Revision)
		}
		var filed struct{ Form filing.Form }
		c.Do(http.MethodGet, benke+"/revisions/3", nil).OK(&filed)
		assert.Equal(t, sitetest.Choices(3, 60), filed.Form.Choices)

		var signed struct{ Text string }
		c.Do(http.MethodGet, benke+"/revisions/3/receipt", nil).OK(&signed)
		public := visitor(t, s)
		published, err := receipt.ParseKeys(public.Do(http.MethodGet, "/api/v1/receipts/keys", nil).Body.Bytes())
		require.NoError(t, err)
		proved, err := receipt.Verify(signed.Text, published)
		require.NoError(t, err)
		assert.Equal(t, []any{p.ExamNumber, uint32(3), filed.Form.Choices}, []any{proved.Statement.ExamNumber, proved.Statement.Revision, proved.Choices})
		assert.WithinDuration(t, filed.Form.SavedAt, proved.Statement.SavedAt, 0)

		public.Do(http.MethodPost, "/api/v1/receipts/check", object{"text": signed.Text}).OK(nil)
		public.Do(http.MethodPost, "/api/v1/receipts/check", object{"text": strings.Replace(signed.Text, `"0003"`, `"0004"`, 1)}).
			Refused(http.StatusUnprocessableEntity, "receipt_choices")

		other, _ := candidate(t, s, 2)
		other.Do(http.MethodGet, benke+"/revisions/3", nil).Refused(http.StatusNotFound, "unknown_revision")
		for _, number := range []string{"0", "56", "-1", "4294967297", "x"} {
			c.Do(http.MethodGet, benke+"/revisions/"+number+"/receipt", nil).Refused(http.StatusNotFound, "unknown_revision")
		}
	})
}
