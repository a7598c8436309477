//go:build stack

package search_test

import (
	"context"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/consumer"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/search"
	"zhiyuan/internal/site"
	"zhiyuan/internal/sitetest"
	"zhiyuan/test/rig"
)

func indexedTown(t *testing.T) (town, *search.Index) {
	s := sitetest.Embedded(t)
	s.Config.Elasticsearch = sitetest.Stack(t).Elasticsearch
	index, err := search.OpenIndex(s.Site)
	require.NoError(t, err)
	return newTown(t, s), index
}

// await waits until a query has this answer from this source.
func await(t *testing.T, f *search.Finder, q search.Query, want, wantSource string) {
	t.Helper()
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		got, source := names(t, f, q)
		assert.Equal(c, [2]string{want, wantSource}, [2]string{got, source})
	}, 2*time.Minute, 100*time.Millisecond)
}

func TestElasticsearchPassesTheSameCases(t *testing.T) {
	w, index := indexedTown(t)
	f := w.finder(t)
	require.NoError(t, index.Feed(t.Context()))
	await(t, f, search.Query{}, everybody, "elasticsearch")
	runCases(t, f, "elasticsearch")
	w.listsANewBatch(t, f, "elasticsearch")

	rebuilt := make(chan error, 1)
	go func() { rebuilt <- index.Rebuild(t.Context(), func(int) {}) }()
	for len(rebuilt) == 0 {
		got, _ := names(t, f, search.Query{})
		require.Equal(t, everybody, got, "while the index is rebuilt")
	}
	require.NoError(t, <-rebuilt)
	await(t, f, search.Query{}, everybody, "elasticsearch")

	// A restored database has not sent what the index holds.
	admintest.Tamper(t, w.Site, "UPDATE settings SET value = '0000000000000000001' WHERE name = 'index.sent'")
	admintest.Tamper(t, w.Site, "DELETE FROM listings WHERE name = '张三'")
	admintest.Tamper(t, w.Site, "UPDATE tallies SET n = n - 1 WHERE state = 'listed' AND depth = 0")
	_, source := names(t, f, search.Query{})
	assert.Equal(t, "sql", source)
	require.NoError(t, index.Feed(t.Context()))
	await(t, f, search.Query{Text: "张"}, "张三丰", "elasticsearch")

	require.NoError(t, w.DB.LeaveServers(t.Context()))
	_, source = names(t, f, search.Query{})
	assert.Equal(t, "sql", source, "a copy of the database trusts no index that it finds")
	require.NoError(t, index.Feed(t.Context()))
	await(t, f, search.Query{Text: "张"}, "张三丰", "elasticsearch")

	require.NoError(t, w.DB.Purge(t.Context()))
	require.NoError(t, search.Erase(t.Context(), w.Site.Site))
	left, err := index.Names(t.Context())
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestAReplicaIsUsedWhileItAnswers(t *testing.T) {
	stack := rig.OpenStack(t)
	stack.Start("mysql-replica")
	s := sitetest.Sharded(t)
	s.Config.Elasticsearch = ""
	require.NotEqual(t, s.Config.MySQL, s.Config.MySQLReplica)
	w := newTown(t, s)
	f := w.finder(t)
	await(t, f, search.Query{}, everybody, "replica")
	runCases(t, f, "replica")

	stack.Kill("mysql-replica")
	admintest.Act(t, s, w.people["吕𠮷"], filing.Save, sitetest.Choices(3))
	w.catchUp(t)
	await(t, f, states(search.Saved), "张三丰 吕𠮷", "sql")
	stack.Start("mysql-replica")
	await(t, f, states(search.Saved), "张三丰 吕𠮷", "replica")
}

func TestSearchOutlivesElasticsearch(t *testing.T) {
	stack := rig.OpenStack(t)
	w, _ := indexedTown(t)
	w.Play(func(ctx context.Context, s *site.Site) { assert.NoError(t, consumer.Follow(ctx, s)) })
	f := w.finder(t)
	await(t, f, states(search.Saved), "张三丰", "elasticsearch")

	stack.Kill("elasticsearch")
	runCases(t, f, "sql")
	admintest.Act(t, w.Site, w.people["吕𠮷"], filing.Save, sitetest.Choices(3))
	await(t, f, states(search.Saved), "张三丰 吕𠮷", "sql")

	stack.Start("elasticsearch")
	await(t, f, states(search.Saved), "张三丰 吕𠮷", "elasticsearch")
}

func TestARebuildOutlastsABusyServer(t *testing.T) {
	w, _ := indexedTown(t)
	server, err := url.Parse(w.Config.Elasticsearch)
	require.NoError(t, err)
	var writes atomic.Int64
	front := httptest.NewServer(http.HandlerFunc(func(answer http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && writes.Add(1)%2 == 1 {
			answer.WriteHeader(http.StatusTooManyRequests)
			return
		}
		httputil.NewSingleHostReverseProxy(server).ServeHTTP(answer, r)
	}))
	defer front.Close()
	w.Config.Elasticsearch = front.URL
	index, err := search.OpenIndex(w.Site.Site)
	require.NoError(t, err)
	require.NoError(t, index.Rebuild(t.Context(), func(int) {}))
	w.Config.Elasticsearch = server.String()
	await(t, w.finder(t), search.Query{}, everybody, "elasticsearch")
}
