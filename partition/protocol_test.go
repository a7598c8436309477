//go:build stack

package partition_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/consumer"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
	"zhiyuan/partition"
)

func TestASaveOvertakenByARebuildIsNotAcknowledged(t *testing.T) {
	w := newWorld(t)
	first := w.Save("first")
	resume := w.stallSave(after, partition.StageStep, w.Change(first, "overtaken"))
	w.loseRedis()
	w.heal()
	require.ErrorIs(t, resume(), ledger.ErrStaged, "the answer to a void save")
}

func TestALateEntryNeverCounts(t *testing.T) {
	w := newWorld(t)
	first := w.Save("first")
	resume := w.stallSave(after, partition.StageStep, w.Change(first, "late"))
	w.loseRedis()
	w.heal()
	require.Equal(t, ledger.Version{Entry: first}, w.Read())
	_ = resume() // it reaches the broker now
	w.requireSettled(first)
}

func TestAReadFlushesWhatItSettles(t *testing.T) {
	w := newWorld(t)
	change := w.Change(nil, "staged, and never flushed by its node")
	w.stallSave(after, partition.StageStep, change)
	w.requireSettled(change.Entry)
}

func TestAReadShowsWhatTheBrokerMayHave(t *testing.T) {
	w := newWorld(t)
	change := w.Change(w.Save("first"), "flushed, and never committed by its node")
	w.stallSave(before, partition.CommitStep, change)
	w.requireSettled(change.Entry)
}

func TestACommitPromotesOnlyItsOwnEntry(t *testing.T) {
	w := newWorld(t)
	first := w.Change(nil, "first")
	commitFirst := w.stallSave(before, partition.CommitStep, first)
	require.Equal(t, first.Entry, w.Read().Entry)
	second := w.Change(first.Entry, "second, not flushed")
	w.stallSave(after, partition.StageStep, second)
	require.NoError(t, commitFirst())
	w.requireSettled(second.Entry)
}

func TestASaveThatOthersSettledAndReplacedIsAcknowledged(t *testing.T) {
	w := newWorld(t)
	commit := w.stallSave(before, partition.CommitStep, w.Change(nil, "first"))
	second := w.Save("second")
	require.NoError(t, commit())
	w.requireSettled(second)
}

func TestAnOvertakenRebuilderOpensNothing(t *testing.T) {
	w := newWorld(t)
	w.Save("first")
	slow := w.stall(before, partition.ClaimStep, func(ctx context.Context, node *sitetest.Site) error {
		return node.Cluster.Rebuild(ctx, w.ID.Slot())
	})
	w.heal()
	w.loseRedis() // an empty Redis takes the slow one's old epoch
	_ = slow()
	w.heal()
	w.requireSettled(w.Save("second"))
}

func TestAnOvertakenLoadIsDropped(t *testing.T) {
	w := newWorld(t)
	w.Save("first")
	slow := w.stall(before, partition.OpenStep, func(ctx context.Context, node *sitetest.Site) error {
		return node.Cluster.Rebuild(ctx, w.ID.Slot())
	})
	w.heal()
	second := w.Save("second")
	require.ErrorIs(t, slow(), records.ErrMapMoved)
	w.requireSettled(second)
}

func TestARebuildWaitsForTheConsumer(t *testing.T) {
	w := newWorld(t)
	w.stopConsumer()
	saved := w.Save("only in Redis and the broker")
	w.loseRedis()

	ctx, cancel := context.WithTimeout(t.Context(), 500*time.Millisecond)
	defer cancel()
	require.ErrorIs(t, w.Cluster.Heal(ctx, w.Cluster.Serving()[0]), context.DeadlineExceeded)
	_, err := w.Ledger.Read(t.Context(), w.ID, sitetest.Form)
	require.ErrorIs(t, err, ledger.ErrUnavailable)

	w.Play(consumer.Run)
	w.Play(consumer.Run) // two may race
	w.heal()
	w.requireSettled(saved)
}

func TestTheNextSaveAndTheJobSettle(t *testing.T) {
	w := newWorld(t)
	first := w.Change(nil, "first")
	w.stallSave(after, partition.StageStep, first)
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(nil, "rival")), ledger.ErrStale)

	second := w.Change(first.Entry, "second")
	w.stallSave(after, partition.StageStep, second)
	require.NoError(t, w.Cluster.Settle(t.Context(), w.Cluster.Serving()[0]))
	w.loseRedis()
	w.heal()
	assert.Equal(t, second.Entry, w.Read().Entry)
}

func TestAnArrivalMustBeTrue(t *testing.T) {
	w := newWorld(t)
	for _, off := range []time.Duration{-time.Minute, time.Minute} {
		w.StopClock(time.Now().Add(off))
		require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(nil, "form")), ledger.ErrUnavailable)
	}
	assert.Zero(t, w.Read())
}

func TestASealSurvivesARebuild(t *testing.T) {
	w := newWorld(t)
	require.NoError(t, w.Ledger.Seal(t.Context(), sitetest.Form, true))
	w.loseRedis()
	w.heal()
	require.ErrorIs(t, w.Ledger.Append(t.Context(), w.Change(nil, "late")), ledger.ErrSealed)
}
