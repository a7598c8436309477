package ledger_test

import (
	"errors"
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/sitetest"
)

// TestContract is what services may rely on, whichever backing they get.
func TestContract(t *testing.T) {
	cases := map[string]func(*testing.T, *sitetest.Writer){
		"an unknown candidate is empty":           unknownCandidate,
		"a change must follow the newest entry":   mustFollow,
		"a change names its profile":              namesProfile,
		"a form needs the current session":        needsSession,
		"a sign-in names what it checked":         signInIsConditional,
		"some actions end the session":            endsSession,
		"one of many racing changes wins":         oneWinner,
		"bulk results stand apart":                bulkResults,
		"a seal holds until it is lifted":         sealHolds,
		"every revision is in SQL after the sync": historyIsKept,
	}
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), nil)
		n := 0
		for name, test := range cases {
			n++
			w := s.SignIn(s.Register(sitetest.Profile(n)))
			t.Run(name, func(t *testing.T) { test(t, w) })
		}
	})
}

func unknownCandidate(t *testing.T, w *sitetest.Writer) {
	view, err := w.Ledger.Read(t.Context(), w.ID+1, ledger.Profile, sitetest.Form)
	require.NoError(t, err)
	assert.Equal(t, ledger.View{Versions: make([]ledger.Version, 2)}, view)

	_, err = w.Find("nobody")
	require.ErrorIs(t, err, ledger.ErrNotFound)
	found, err := w.Find(w.IDNumber)
	require.NoError(t, err)
	assert.Equal(t, w.ID, found)
}

func mustFollow(t *testing.T, w *sitetest.Writer) {
	first, rival := w.Change(nil, "first"), w.Change(nil, "rival")
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(first.Entry, "too early")), ledger.ErrStale)
	require.NoError(t, w.Ledger.Append(t.Context(), first))
	require.ErrorIs(t, w.Ledger.Append(t.Context(), first), ledger.ErrStale)
	require.ErrorIs(t, w.Ledger.Append(t.Context(), rival), ledger.ErrStale)
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(rival.Entry, "right number, wrong parent")), ledger.ErrStale)
	assert.Equal(t, ledger.Version{Entry: first.Entry}, w.Read())
}

func namesProfile(t *testing.T, w *sitetest.Writer) {
	change := w.Change(nil, "checked against the old profile")
	w.Correct(w.Person, ledger.Correct)
	require.ErrorIs(t, w.Ledger.Append(t.Context(), change), ledger.ErrStale)
	assert.Zero(t, w.Read())
}

func needsSession(t *testing.T, w *sitetest.Writer) {
	change := w.Change(nil, "form")
	for _, session := range []ledger.Session{{}, {1}} {
		require.ErrorIs(t, w.Ledger.Append(t.Context(), ledger.Change{Entry: change.Entry, Session: session}), ledger.ErrSessionEnded)
	}
	require.NoError(t, w.Ledger.EndSession(t.Context(), w.ID, ledger.Session{1}))
	require.NoError(t, w.Ledger.Append(t.Context(), change), "ending another session leaves this one")
	require.NoError(t, w.Ledger.EndSession(t.Context(), w.ID, w.Session))
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(change.Entry, "after signing out")), ledger.ErrSessionEnded)
}

func signInIsConditional(t *testing.T, w *sitetest.Writer) {
	for _, in := range []ledger.SignIn{{Profile: ledger.Digest{1}}, {Profile: w.ProfileDigest, Credential: ledger.Digest{1}}} {
		in.Candidate, in.Session = w.ID, ledger.Session{2}
		require.ErrorIs(t, w.Ledger.StartSession(t.Context(), in), ledger.ErrStale)
	}
	w.Save("the earlier session holds")
}

func endsSession(t *testing.T, w *sitetest.Writer) {
	for action, ends := range map[ledger.Action]bool{ledger.Correct: false, ledger.Reissue: true, ledger.Remove: true} {
		session := w.SignIn(w.Person).Session
		w.Correct(w.Person, action)
		view, err := w.Ledger.Read(t.Context(), w.ID, ledger.Profile)
		require.NoError(t, err)
		assert.Equal(t, ends, view.Session != session, action)
	}
}

func oneWinner(t *testing.T, w *sitetest.Writer) {
	var (
		all  sync.WaitGroup
		errs [50]error
	)
	for i := range errs {
		change := w.Change(nil, fmt.Sprint(i))
		all.Go(func() { errs[i] = w.Ledger.Append(t.Context(), change) })
	}
	all.Wait()
	for i, err := range errs {
		if string(w.Read().Entry.Content) == fmt.Sprint(i) {
			require.NoError(t, err)
		} else {
			require.ErrorIs(t, err, ledger.ErrStale)
		}
	}
}

func bulkResults(t *testing.T, w *sitetest.Writer) {
	var (
		ids     []ledger.Candidate
		changes []ledger.Change
	)
	for n := range 20 {
		other := w.SignIn(w.Register(sitetest.Profile(1000 + n)))
		ids, changes = append(ids, other.ID), append(changes, other.Change(nil, fmt.Sprint(n)))
	}
	changes[7].Session = ledger.Session{1}
	errs := w.Ledger.AppendMany(t.Context(), changes)
	views, readErrs := w.Ledger.ReadMany(t.Context(), ids, ledger.Profile, sitetest.Form)
	require.NoError(t, errors.Join(readErrs...))
	for i, view := range views {
		assert.Equal(t, ids[i], view.Versions[0].Entry.Candidate)
		if i == 7 {
			require.ErrorIs(t, errs[i], ledger.ErrSessionEnded)
			assert.Zero(t, view.Versions[1])
			continue
		}
		require.NoError(t, errs[i])
		assert.Equal(t, changes[i].Entry, view.Versions[1].Entry)
	}
}

func sealHolds(t *testing.T, w *sitetest.Writer) {
	require.NoError(t, w.Ledger.Seal(t.Context(), sitetest.Form, true))
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(nil, "late")), ledger.ErrSealed)
	require.NoError(t, w.Ledger.Seal(t.Context(), sitetest.Form, false))
	w.Save("reopened")
}

func historyIsKept(t *testing.T, w *sitetest.Writer) {
	first, second := w.Save("first"), w.Save("second")
	require.NoError(t, w.Ledger.Sync(t.Context()))
	history, err := w.DB.History(t.Context(), first.Key, 0, 10)
	require.NoError(t, err)
	assert.Equal(t, []*ledger.Entry{second, first}, history)
	assert.Equal(t, second, w.Stored().Entry)
}
