//go:build stack

package partition_test

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/consumer"
	"zhiyuan/internal/broker"
	"zhiyuan/internal/config"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
	"zhiyuan/reconciler"
)

func (w *world) editMySQL(statement string, args ...any) {
	w.t.Helper()
	db, err := sql.Open("mysql", w.Config.MySQL)
	require.NoError(w.t, err)
	defer db.Close()
	result, err := db.ExecContext(w.t.Context(), statement, args...)
	require.NoError(w.t, err)
	changed, _ := result.RowsAffected()
	require.Positive(w.t, changed)
}

func (w *world) check() reconciler.Report {
	w.t.Helper()
	report, err := reconciler.Check(w.t.Context(), w.Site.Site)
	require.NoError(w.t, err)
	return report
}

func forged(e *ledger.Entry) []byte { return append(bytes.Clone(e.Bytes()), '!') }

func TestHandEditsAreRepaired(t *testing.T) {
	w := newWorld(t)
	key, committed, staged := w.Cluster.Fields(w.key())
	inRedis := func(args ...any) { require.NoError(t, w.redis().Do(t.Context(), args...).Err()) }
	other := w.SignIn(w.Register(sitetest.Profile(2))).Save("somebody else's")

	for name, edit := range map[string]func(older, newest *ledger.Entry){
		"Redis: changed":      func(_, e *ledger.Entry) { inRedis("hset", key, committed, forged(e)) },
		"Redis: removed":      func(_, _ *ledger.Entry) { inRedis("hdel", key, committed) },
		"Redis: rolled back":  func(e, _ *ledger.Entry) { inRedis("hset", key, committed, e.Bytes()) },
		"Redis: swapped":      func(_, _ *ledger.Entry) { inRedis("hset", key, committed, other.Bytes()) },
		"Redis: staged again": func(e, _ *ledger.Entry) { inRedis("hset", key, staged, e.Bytes()) },
		"Redis: misplaced": func(_, e *ledger.Entry) {
			elsewhere, _, _ := w.Cluster.Fields(other.Key)
			inRedis("hset", elsewhere, committed, e.Bytes())
		},
		"MySQL: changed": func(_, e *ledger.Entry) {
			w.editMySQL("UPDATE entries SET body = ? WHERE stamp = ?", forged(e), e.Stamp)
		},
		"MySQL: removed":      func(_, e *ledger.Entry) { w.editMySQL("DELETE FROM entries WHERE stamp = ?", e.Stamp) },
		"MySQL: head removed": func(_, e *ledger.Entry) { w.editMySQL("DELETE FROM documents WHERE stamp = ?", e.Stamp) },
		"MySQL: head raised": func(_, e *ledger.Entry) {
			w.editMySQL("UPDATE documents SET stamp = stamp * 2 WHERE stamp = ?", e.Stamp)
		},
		"MySQL: rolled back": func(old, e *ledger.Entry) {
			w.editMySQL("UPDATE documents SET revision = ?, stamp = ?, digest = ? WHERE stamp = ?", old.Revision, old.Stamp, old.Digest[:], e.Stamp)
		},
	} {
		w.heal()
		older, newest := w.Save("older"), w.Save("newest")
		require.NoError(t, w.Ledger.Sync(t.Context()))
		edit(older, newest)

		findings, err := w.Cluster.Compare(t.Context())
		require.NoError(t, err, name)
		require.Len(t, findings, 1, name)
		assert.True(t, findings[0].Resolved, name)
		assert.Equal(t, w.ID, findings[0].Candidate, name)
		assert.Equal(t, ledger.Version{Entry: newest}, w.Read(), name)
		assert.Equal(t, newest, w.Stored().Entry, name)
	}
	report := w.check()
	assert.Zero(t, report.Drift+report.Repaired, report.Unresolved)
}

func TestAMangledSlotIsRebuilt(t *testing.T) {
	w := newWorld(t)
	saved := w.Save("form")
	key, _, _ := w.Cluster.Fields(w.key())
	for _, edit := range [][]any{{"set", key, "text"}, {"hdel", key, "#whole"}} {
		require.NoError(t, w.redis().Do(t.Context(), edit...).Err())
		w.heal()
		require.Equal(t, saved, w.Read().Entry)
	}
}

func TestAnInterruptedSealIsFinished(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, w.DB.SetSealed(t.Context(), sitetest.Batch().Code, true))
	_, err := w.Cluster.Compare(t.Context())
	require.NoError(t, err)
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(nil, "late")), ledger.ErrSealed)
}

func TestAnInventedBreakExcusesNothing(t *testing.T) {
	w := newWorld(t)
	// Old enough that no break of today can have lost it.
	var previous *ledger.Entry
	for range 2 {
		e := ledger.Next(w.key(), previous, ledger.Save, time.Now().Add(-time.Hour), ledger.Origin{})
		previous, _ = e.Sign(w.Keys)
	}
	require.NoError(t, w.DB.Write(t.Context(), func(tx *records.Tx) error { return tx.Store([]*ledger.Entry{previous}) }))
	w.editMySQL("UPDATE cursors SET breaks = breaks + 1, lost_after = 0")
	report := w.check()
	assert.Zero(t, report.Gaps)
	assert.Equal(t, 1, report.Drift)
}

func TestANodeWithAnOlderKeyFileRepairsNothing(t *testing.T) {
	w := newWorld(t)
	var file map[string]any
	text, err := os.ReadFile(w.Config.Keys)
	require.NoError(t, errors.Join(err, json.Unmarshal(text, &file)))
	older, _ := file["entry"].([]any)
	file["entry"] = append(older, file["lookup"])
	text, err = json.Marshal(file)
	require.NoError(t, errors.Join(err, os.WriteFile(w.Config.Keys, text, 0o600)))

	restarted := sitetest.Open(t, w.Path)
	restarted.AwaitReady()
	saved := restarted.SignIn(w.Person).Save("under the new key")
	restarted.Play(consumer.Run)
	require.NoError(t, restarted.Ledger.Sync(t.Context()))
	_, err = w.Cluster.Compare(t.Context())
	require.Error(t, err)
	assert.Equal(t, saved, restarted.SignIn(w.Person).Read().Entry)
	open, err := w.DB.OpenFindings(t.Context(), time.Now())
	require.NoError(t, err)
	assert.Empty(t, open)
}

func TestADamagedEntryIsNeverServedOrCopied(t *testing.T) {
	w := newWorld(t)
	saved := w.Save("form")
	require.NoError(t, w.Ledger.Sync(t.Context()))
	w.editMySQL("UPDATE entries SET body = ? WHERE stamp = ?", forged(saved), saved.Stamp)
	w.loseRedis()
	w.heal()

	_, err := w.Ledger.Read(t.Context(), w.ID, sitetest.Form)
	require.ErrorIs(t, err, ledger.ErrDamaged, "not an empty form")
	require.NotEmpty(t, w.check().Unresolved)

	w.editMySQL("UPDATE entries SET body = ? WHERE stamp = ?", saved.Bytes(), saved.Stamp)
	assert.Empty(t, w.check().Unresolved)
	assert.Equal(t, saved, w.Read().Entry)
}

func TestLostPointersComeBack(t *testing.T) {
	w := newWorld(t)
	w.editMySQL("DELETE FROM lookups")
	w.editMySQL("DELETE FROM candidates")
	w.loseRedis()
	w.heal()
	assert.Equal(t, 1, w.check().Repaired)
	found, err := w.Find(w.IDNumber)
	require.NoError(t, err)
	assert.Equal(t, w.ID, found)
}

func TestUnreadableMessagesAreSetAside(t *testing.T) {
	w := newWorld(t)
	first := w.Save("first")
	require.NoError(t, w.Cluster.Send(w.ID.Slot(), []byte("nonsense")))
	require.NoError(t, w.Cluster.Send(w.ID.Slot(), broker.EncodeEntries([]broker.Flushed{{Epoch: 99, Entry: forged(w.Change(first, "forged").Entry)}})[0]))
	w.requireSettled(w.Save("second"))

	open, err := w.DB.OpenFindings(t.Context(), time.Now())
	require.NoError(t, err)
	require.Len(t, open, 2)
	assert.Equal(t, records.Log, open[0].Kind)
}

func TestARedisThatEvictsIsRefused(t *testing.T) {
	w := newWorld(t)
	setPolicy := func(policy string) {
		require.NoError(t, w.redis().Do(t.Context(), "config", "set", "maxmemory-policy", policy).Err())
	}
	setPolicy("allkeys-lru")
	defer setPolicy("noeviction")

	require.Eventually(t, func() bool { return w.Ledger.Ready(t.Context()) != nil }, time.Minute, 10*time.Millisecond)
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(nil, "form")), config.ErrUnsafe)
	assert.ErrorContains(t, sitetest.Open(t, w.Path).Cluster.CheckSettings(t.Context()), "maxmemory-policy allkeys-lru")
}
