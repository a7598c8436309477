package demo

import (
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"zhiyuan/admin/job"
	"zhiyuan/internal/config"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/site"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *site.Site {
	t.Helper()
	cfg, err := Folder(t.Context(), dir, nil)
	must(t, err)
	s, err := site.Open(t.Context(), cfg, slog.New(slog.DiscardHandler))
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func TestWindowsAreOpenWeeksLater(t *testing.T) {
	s := open(t, t.TempDir())
	first := time.Now()
	for _, days := range []int{0, 1, 9, 60} {
		now := first.AddDate(0, 0, days)
		must(t, openWindows(t.Context(), job.Job{Site: s, Operator: "test"}, now))
		for _, want := range invent.Batches(first) {
			b := s.Catalog.Snapshot().Batch(want.Code)
			for _, at := range []time.Time{now, now.AddDate(0, 0, 1)} {
				if err := b.Admit(&filing.Profile{}, filing.Save, at); err != nil {
					t.Errorf("%s, started on day %d: %v", b.Code, days, err)
				}
			}
			if !b.Opens.Equal(want.Opens) || b.Counts != want.Counts || b.ConfirmExtra != want.ConfirmExtra || b.Practice != want.Practice {
				t.Errorf("on day %d the batch is %+v, want %+v", days, b.Batch, want)
			}
		}
	}
}

func TestARealSiteIsLeftAlone(t *testing.T) {
	dir := t.TempDir()
	_, err := site.Create(t.Context(), dir, config.Default(), nil)
	must(t, err)
	if _, err := Folder(t.Context(), dir, nil); err == nil || !strings.Contains(err.Error(), "not a demo") {
		t.Errorf("in a real site's folder: %v", err)
	}

	t.Setenv("ZHIYUAN_SQLITE", filepath.Join(dir, site.SQLiteFile))
	t.Setenv("ZHIYUAN_KEYS", filepath.Join(dir, "keys.json"))
	cfg, err := Folder(t.Context(), t.TempDir(), nil)
	must(t, err)
	if _, err := site.Open(t.Context(), cfg, slog.New(slog.DiscardHandler)); err == nil {
		t.Error("the environment led the demo to a real site's database")
	}
}

func TestAFirstStartThatWasCutShortIsMadeAgain(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{markerFile, "keys.json", site.SQLiteFile, site.ConfigFile} {
		must(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	must(t, open(t, dir).Ledger.Ready(t.Context()))
}
