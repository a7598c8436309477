package search_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sitetest"
)

// The short cut for saves must end where going over everybody's documents does.
func TestFollowingSavesAgreesWithASweep(t *testing.T) {
	onSQL(t, func(t *testing.T, w town) {
		p := w.people["吕𠮷"]
		act := func(act filing.Act, choices ...int) func() {
			return func() { admintest.Act(t, w.Site, p, act, sitetest.Choices(choices...)) }
		}
		score := func(to float64) func() {
			return func() {
				p.Score = &to
				w.Correct(p, ledger.Correct)
			}
		}
		version := func() int64 {
			rows, err := w.DB.Listings(t.Context(), []ledger.Candidate{p.ID})
			require.NoError(t, err)
			return rows[p.ID].Version
		}
		f := w.finder(t)
		f.SieveFrom = 0
		require.NoError(t, f.Warm(t.Context()))
		for i, step := range []struct {
			do   []func()
			want search.State
		}{
			{[]func(){act(filing.Save, 1)}, search.Saved},
			{[]func(){act(filing.Save), act(filing.Save, 2)}, search.Saved},
			{[]func(){act(filing.Save, 3), act(filing.Save)}, search.Abandoned},
			{[]func(){act(filing.Save, 1), score(1)}, search.Attention},
			{[]func(){score(600), act(filing.Save, 2)}, search.Saved},
			{[]func(){act(filing.Confirm)}, search.Confirmed},
			{[]func(){act(filing.Unconfirm)}, search.Saved},
		} {
			for _, do := range step.do {
				do()
			}
			w.catchUp(t)
			got, _ := names(t, f, search.Query{Text: "吕", States: []search.State{step.want}})
			assert.Equal(t, "吕𠮷", got, i)
		}
		followed := version()
		require.NoError(t, search.Reproject(t.Context(), w.Site.Site))
		w.catchUp(t)
		assert.Equal(t, followed, version())
	})
}
