package console

import (
	"context"
	"sync"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/internal/search"
	"zhiyuan/partition"
)

// shardWatch keeps pages from asking every shard how it is.
type shardWatch struct {
	mu       sync.Mutex
	asked    time.Time
	statuses []partition.Status
	// stored is the time up to which SQL has every log's entries, or zero if it has them all.
	stored time.Time
}

const (
	watchInterval = 2 * time.Second
	watchPatience = 200 * time.Millisecond
)

func (s *Service) watchShards(ctx context.Context) (statuses []partition.Status, stored time.Time) {
	w := &s.shards
	w.mu.Lock()
	defer w.mu.Unlock()
	if s.site.Cluster == nil || time.Since(w.asked) < watchInterval {
		return w.statuses, w.stored
	}
	asking, cancel := context.WithTimeout(context.WithoutCancel(ctx), watchPatience)
	defer cancel()
	w.statuses, w.stored = s.site.Cluster.Statuses(asking), time.Time{}
	for _, shard := range w.statuses {
		if shard.Backlog == 0 && shard.Trouble == "" && !shard.Broken {
			continue
		}
		cursor, err := s.site.DB.Cursor(ctx, shard.Name)
		if at := time.UnixMicro(cursor.LastStamp); err == nil && cursor.LastStamp != 0 && (w.stored.IsZero() || at.Before(w.stored)) {
			w.stored = at
		}
	}
	w.asked = time.Now()
	return w.statuses, w.stored
}

// asOf allows, in a time up to which the lists follow SQL, for what has yet to reach SQL.
func (s *Service) asOf(ctx context.Context, followed time.Time) time.Time {
	if _, stored := s.watchShards(ctx); !stored.IsZero() && stored.Before(followed) {
		return stored
	}
	return followed
}

const maxFindings = 100

func (s *Service) getHealth(c *call) error {
	shards, _ := s.watchShards(c.ctx)
	drift, err := s.site.DB.CountOpenFindings(c.ctx)
	if err != nil {
		return err
	}
	findings, err := s.site.DB.OldestOpenFindings(c.ctx, maxFindings)
	if err != nil {
		return err
	}
	listed := []gin.H{}
	for _, f := range findings {
		listed = append(listed, gin.H{"kind": f.Kind, "text": f.String(), "since": time.UnixMicro(f.FirstSeen)})
	}
	probe, err := s.finder.Find(c.ctx, search.Query{Limit: 1})
	if err != nil {
		return err
	}
	return c.answer(gin.H{
		"sharded": s.site.Cluster != nil, "shards": list(shards), "drift": drift, "findings": listed, "candidates": probe.Total,
		"search": gin.H{"source": probe.Source, "elasticsearch": s.site.Config.Elasticsearch != "", "as_of": s.asOf(c.ctx, probe.AsOf)},
	})
}
