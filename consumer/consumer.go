// Package consumer carries each shard's log into MySQL. Its place in a log is
// stored in the same transaction as what it read there, so any number of
// consumers may run, and any may die at any moment.
package consumer

import (
	"context"
	"errors"
	"sync"
	"time"

	"zhiyuan/internal/broker"
	"zhiyuan/internal/records"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
)

const (
	// rest, once caught up, lets messages gather: large transactions cost MySQL far less for each entry.
	rest      = 200 * time.Millisecond
	stepLimit = 30 * time.Second
)

// Run consumes every shard's log until ctx ends, following shards as they come and go.
// An embedded site has no logs.
func Run(ctx context.Context, s *site.Site) { run(ctx, s, stepLimit) }

func run(ctx context.Context, s *site.Site, limit time.Duration) {
	if !s.Config.Sharded() {
		return
	}
	type source struct{ name, broker string }
	var (
		running sync.WaitGroup
		stops   = map[source]context.CancelFunc{}
	)
	defer running.Wait()
	repeat.Every(ctx, s.Log, "listing the logs", 250*time.Millisecond, limit, func(step context.Context) error {
		shards, err := s.DB.Shards(step)
		if err != nil {
			return err
		}
		wanted := map[source]bool{}
		for _, shard := range shards {
			src := source{shard.Name, shard.Broker}
			if wanted[src] = true; stops[src] != nil {
				continue
			}
			reader, err := broker.NewReader(broker.NewTopic(s.Config.Cluster, shard.Name, shard.Broker))
			if err != nil {
				return err
			}
			ctx, stop := context.WithCancel(ctx)
			stops[src] = stop
			running.Go(func() { (&log{site: s, shard: shard.Name, reader: reader, limit: limit}).follow(ctx) })
		}
		for src, stop := range stops {
			if !wanted[src] {
				stop()
				delete(stops, src)
			}
		}
		return nil
	})
}

// log consumes one shard's log.
type log struct {
	site   *site.Site
	shard  string
	reader *broker.Reader
	limit  time.Duration
	// pace is what each message of the last transaction took, whether or not it committed.
	pace time.Duration
	// seen is the cursor as last read.
	seen records.Cursor
}

func (l *log) follow(ctx context.Context) {
	defer func() { _ = l.reader.Close() }()
	repeat.Every(ctx, l.site.Log, "consuming "+l.shard, rest, 0, func(ctx context.Context) error {
		for {
			more, err := l.step(ctx)
			if errors.Is(err, records.ErrOvertaken) {
				return nil
			}
			if err != nil || !more {
				return err
			}
		}
	})
}

// step stores as many of one pull's messages as fit half its time limit. If it
// always took them all, a slow MySQL would roll back the same backlog for ever.
func (l *log) step(ctx context.Context) (more bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, l.limit)
	defer cancel()
	cursor, err := l.site.DB.Cursor(ctx, l.shard)
	if err != nil {
		return false, err
	}
	if cursor.Breaks < l.seen.Breaks || cursor.Breaks == l.seen.Breaks && cursor.NextOffset < l.seen.NextOffset {
		l.site.Log.Error("MySQL has gone back in time; replaying the log", "shard", l.shard, "from", cursor.NextOffset)
		if err := l.site.DB.SetRecovering(ctx, true); err != nil {
			return false, err
		}
	}
	l.seen = cursor
	messages, more, err := l.reader.Read(ctx, broker.Position{Offset: cursor.NextOffset, Anchor: cursor.Anchor})
	if broken, ok := errors.AsType[*broker.BrokenError](err); ok {
		if err = l.site.DB.Write(ctx, func(tx *records.Tx) error { return tx.Break(cursor, broken.Resume.Offset) }); err == nil {
			l.site.Log.Error("a broker has lost messages; the reconciler will repair from Redis", "shard", l.shard, "offset", cursor.NextOffset)
		}
		return true, err
	}
	if err != nil || len(messages) == 0 {
		return false, err
	}
	if fit := max(1, int(l.limit/2/max(l.pace, time.Microsecond))); fit < len(messages) {
		messages, more = messages[:fit], true
	}
	begun := time.Now()
	err = l.store(ctx, cursor, messages)
	l.pace = time.Since(begun) / time.Duration(len(messages))
	return more, err
}
