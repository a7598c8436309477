package repeat_test

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"zhiyuan/internal/repeat"
)

var errAway = errors.New("away")

func TestEveryOutlastsAnOutageAndLogsItSparingly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var log strings.Builder
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		calls, start := 0, time.Now()
		repeat.Every(ctx, slog.New(slog.NewTextHandler(&log, nil)), "task", time.Second, 0, func(ctx context.Context) error {
			switch calls++; {
			case calls <= 150:
				return errAway
			case calls == 200:
				stop()
			}
			return ctx.Err()
		})
		assert.Equal(t, 199*time.Second, time.Since(start))
		assert.Equal(t, 3, strings.Count(log.String(), "failing"))
		assert.Equal(t, 1, strings.Count(log.String(), "working again"))
	})
}

func TestEveryCutsAHangingCallShort(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 25*time.Second)
		defer stop()
		calls := 0
		repeat.Every(ctx, slog.New(slog.DiscardHandler), "task", time.Second, 9*time.Second, func(ctx context.Context) error {
			calls++
			<-ctx.Done()
			return ctx.Err()
		})
		assert.Equal(t, 3, calls)
	})
}

func TestUntil(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		calls := 0
		assert.NoError(t, repeat.Until(t.Context(), time.Second, time.Minute, func(context.Context) error {
			if calls++; calls < 5 {
				return errAway
			}
			return nil
		}))
		assert.Equal(t, 5, calls)

		start := time.Now()
		err := repeat.Until(t.Context(), time.Second, time.Minute, func(ctx context.Context) error {
			if time.Since(start) == 0 {
				return errAway
			}
			<-ctx.Done()
			return ctx.Err()
		})
		assert.ErrorIs(t, err, errAway, "the cause, not the timeout")
		assert.Equal(t, time.Minute, time.Since(start))
	})
}
