package rehearsal

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/codes"
	"zhiyuan/admin/export"
	"zhiyuan/admin/seal"
	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sitetest"
	"zhiyuan/reconciler"
	"zhiyuan/student"
)

// venue serves a batch that opens next week. Meddle, unless nil, stands between the shadows and the site.
func venue(t *testing.T, s *sitetest.Site, meddle func(http.ResponseWriter, *http.Request, http.Handler)) Venue {
	t.Helper()
	plan := province.Plan(invent.Batch("benke", time.Now()), 30)
	plan.Batch.Opens, plan.Batch.Closes = time.Now().AddDate(0, 0, 7), time.Now().AddDate(0, 0, 14)
	s.PutBatch(plan.Batch, plan.Rows)
	router, err := api.NewRouter(s.Config, s.Log, s.Ledger.Ready)
	require.NoError(t, err)
	student.New(s.Site).Mount(router.V1)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if meddle != nil && r.Method == http.MethodPut {
			meddle(w, r, router)
		} else {
			router.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	return Venue{URL: server.URL, Batch: "benke", Shadows: 100}
}

func present(t assert.TestingT, s *sitetest.Site) (n int) {
	views, errs := s.Ledger.ReadMany(context.Background(), candidatesOf(cast(s.Keys, 100)), ledger.Profile)
	assert.NoError(t, cmp.Or(errs...))
	for _, v := range views {
		if _, err := s.Codec.Profile(v.Versions[0].Entry); err == nil {
			n++
		}
	}
	return n
}

func TestARehearsalCanBeRepeatedAndLeavesNobody(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		script := Script{Venue: venue(t, s, nil), Rate: 50, Spike: 2, Duration: time.Second, Nodes: 1}
		for range 2 {
			report, err := Run(t.Context(), admintest.Job(s), script)
			require.NoError(t, err)
			for _, stage := range report.Stages {
				assert.Equal(t, stage.Offered(), stage.Served, stage.Failure)
			}
			assert.Positive(t, report.Acknowledged)
			assert.Zero(t, present(t, s))
		}
		checked, err := reconciler.Check(t.Context(), s.Site)
		require.NoError(t, err)
		assert.Zero(t, checked.Drift+checked.Repaired)
	})
}

func TestTheCheckFindsSavesThatWereOnlyAcknowledged(t *testing.T) {
	for name, c := range map[string]struct {
		meddle func(http.ResponseWriter, *http.Request, http.Handler)
		lost   int
	}{
		"dropped": {func(http.ResponseWriter, *http.Request, http.Handler) {}, 1},
		"altered": {func(w http.ResponseWriter, r *http.Request, site http.Handler) {
			r.Body, r.ContentLength = io.NopCloser(strings.NewReader(`{"base_revision":0,"choices":[]}`)), -1
			site.ServeHTTP(w, r)
		}, 1},
		"kept, but not answered": {func(w http.ResponseWriter, r *http.Request, site http.Handler) {
			site.ServeHTTP(httptest.NewRecorder(), r)
			w.WriteHeader(http.StatusBadGateway)
		}, 0},
	} {
		s := sitetest.Embedded(t)
		var saves atomic.Int64
		v := venue(t, s, func(w http.ResponseWriter, r *http.Request, site http.Handler) {
			if saves.Add(1) == 1 {
				c.meddle(w, r, site)
			} else {
				site.ServeHTTP(w, r)
			}
		})
		require.NoError(t, Gather(t.Context(), admintest.Job(s), v, func(crowd *Crowd) error {
			for _, shadow := range append(crowd.shadows[:5:5], crowd.shadows[:5]...) {
				crowd.save(t.Context(), shadow)
			}
			acknowledged, lost, err := crowd.Check(t.Context())
			assert.GreaterOrEqual(t, acknowledged, 9, name)
			assert.Equal(t, c.lost, lost, name)
			return err
		}))
	}
}

func TestShadowsThatAKillLeftAreInNothingRealAndAreRemoved(t *testing.T) {
	s := sitetest.Embedded(t)
	v, j, ctx, dir := venue(t, s, nil), admintest.Job(s), t.Context(), t.TempDir()
	person := s.Register(sitetest.Profile(1))
	assert.Equal(t, filing.ErrNotOpenYet, s.Catalog.Snapshot().Batch("benke").Admit(&person.Profile, filing.Save, time.Now()))

	wire, err := newWire(v.URL, nil)
	require.NoError(t, err)
	crowd, err := newCrowd(ctx, j, v, wire)
	require.NoError(t, err)
	require.NoError(t, register(ctx, j, v.Batch, crowd.shadows))
	crowd.shadows = crowd.shadows[:50]
	require.NoError(t, crowd.activate(ctx))
	for _, shadow := range crowd.shadows {
		require.Equal(t, http.StatusOK, crowd.save(ctx, shadow).status)
	}

	printed, err := codes.Print(ctx, j, codes.Selection{}, filepath.Join(dir, "codes.csv"))
	require.NoError(t, err)
	assert.Equal(t, 1, printed)

	_, err = export.Forms(ctx, j, "benke", filepath.Join(dir, "forms.jsonl"), export.Options{Provisional: true})
	require.NoError(t, err)
	exported, err := os.ReadFile(filepath.Join(dir, "forms.jsonl"))
	require.NoError(t, err)
	assert.Empty(t, exported)

	require.NoError(t, search.CatchUp(ctx, s.Site))
	finder, err := search.NewFinder(s.Site)
	require.NoError(t, err)
	defer finder.Close()
	found, err := finder.Find(ctx, search.Query{Limit: 200})
	require.NoError(t, err)
	assert.EqualValues(t, 1, *found.Total)

	b := s.Catalog.Snapshot().Batch("benke")
	closed := *b.Batch
	closed.Opens, closed.Closes = time.Now().Add(-time.Hour), time.Now().Add(-time.Minute)
	s.PutBatch(&closed, nil)
	sealed, err := seal.Batch(ctx, j, "benke", seal.Options{Folder: func(int) string { return filepath.Join(dir, "result") }})
	require.NoError(t, err)
	var result strings.Builder
	files, err := filepath.Glob(filepath.Join(sealed.Folder, "*"))
	require.NoError(t, err)
	for _, file := range files {
		content, err := os.ReadFile(file)
		require.NoError(t, err)
		result.Write(content)
	}
	assert.Contains(t, result.String(), person.ExamNumber)
	assert.NotContains(t, result.String(), "SHADOW")

	require.Equal(t, 100, present(t, s))
	tidying, stop := context.WithCancel(ctx)
	stopped := make(chan struct{})
	go func() { Tidy(tidying, s.Site); close(stopped) }()
	defer func() { stop(); <-stopped }()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.Zero(c, present(c, s)) }, time.Minute, 20*time.Millisecond)
}

func TestTheLimitIsAFifthUnderTheBestBearableStage(t *testing.T) {
	stage := func(saves, refused int, took time.Duration) *Tally {
		tally := &Tally{Duration: time.Second}
		for range saves {
			tally.count(Save, answer{status: http.StatusOK}, took)
		}
		for range refused {
			tally.count(Search, answer{status: http.StatusServiceUnavailable, retryAfter: true}, 0)
		}
		return tally
	}
	r := newReport([]*Tally{stage(100, 0, time.Millisecond), stage(500, 50, time.Second/2), stage(600, 0, 2*time.Second)}, 2)
	var text strings.Builder
	require.NoError(t, r.Print(&text))
	assert.Contains(t, text.String(), "The peak was 500 requests a second; plan for 400")
	assert.Contains(t, text.String(), "per_route to 200 on each node")
	assert.False(t, newReport([]*Tally{stage(100, 0, time.Millisecond)}, 1).Saturated)
}
