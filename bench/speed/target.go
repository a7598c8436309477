//go:build linux

package main

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"zhiyuan/bench/reference"
	"zhiyuan/internal/site"
)

// target is a server under load.
type target struct {
	name      string
	reference bool
	server
	// staff is the node with a site's other roles.
	staff  server
	cohort *cohort
	// pids are its own processes, by kind.
	pids      map[string][]int
	revisions func(context.Context, []person) (map[int64]uint32, error)
	// drain returns once every acknowledged save is in SQL, and saved counts those that are.
	drain func(context.Context) error
	saved func(context.Context) (int64, error)
}

// startSite starts Zhiyuan with n candidates: on a sharded site, a student node and one for the other roles.
func startSite(ctx context.Context, name string, n int, sharded bool) (t *target, err error) {
	dir := filepath.Join(*folder, fmt.Sprintf("%s-%d", name, n))
	if err := makeSite(ctx, dir, n, sharded); err != nil {
		return nil, err
	}
	t = &target{name: name, pids: map[string][]int{}}
	serve := []string{"serve"}
	if sharded {
		if t.staff, err = start(ctx, zhiyuan(ctx, dir, "serve", "--role", "admin,consumer,reconciler")); err != nil {
			return nil, err
		}
		t.pids["other roles"], serve = []int{t.staff.pid}, append(serve, "--role", "student")
	}
	if t.server, err = start(ctx, zhiyuan(ctx, dir, serve...)); err != nil {
		return nil, err
	}
	s, err := site.OpenFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	if t.cohort, err = newCohort(s, dir, n); err != nil {
		return nil, err
	}
	driver := "sqlite"
	if sharded {
		driver = "mysql"
	}
	db, err := sql.Open(driver, cmp.Or(s.Config.MySQL, s.Config.SQLite))
	if err != nil {
		return nil, err
	}
	var before int64
	t.saved = func(ctx context.Context) (n int64, err error) {
		err = db.QueryRowContext(ctx, "SELECT COUNT(*) FROM entries WHERE id > ?", before).Scan(&n)
		return n, err
	}
	t.pids["node"], t.revisions, t.drain = []int{t.pid}, t.cohort.revisions, s.Ledger.Sync
	if err := t.cohort.enrol(ctx); err != nil {
		return nil, err
	}
	return t, db.QueryRowContext(ctx, "SELECT MAX(id) FROM entries").Scan(&before)
}

// startReference starts a reference for the candidates of a sharded site.
func startReference(ctx context.Context, name string, like *target) (*target, error) {
	c := like.cohort
	store, err := reference.Open(ctx, c.Config, name)
	if err != nil {
		return nil, err
	}
	t := &target{name: name, reference: true, cohort: c, saved: store.Saved}
	t.revisions = func(ctx context.Context, _ []person) (map[int64]uint32, error) { return store.Revisions(ctx) }
	var accounts []reference.Account
	if name == "bare" {
		err = like.keepAnswers(ctx)
	} else {
		for _, p := range c.people {
			accounts = append(accounts, reference.Account{ID: int64(p.id), Token: p.token, Profile: province.Candidate(p.number), Choices: c.forms[p.anyForm()]})
		}
	}
	if err == nil {
		err = store.Load(ctx, accounts, name == "plain")
	}
	if err == nil {
		t.server, err = start(ctx, command(ctx, "/proc/self/exe", "-reference", name, "-dir", c.dir))
	}
	t.pids, t.drain = map[string][]int{"node": {t.pid}}, t.ready
	return t, err
}

var barePaths = []string{formPath, mePath, sessionPath, classPath}

func answerFile(dir, path string) string { return filepath.Join(dir, filepath.Base(path)+".answer") }

// keepAnswers stores real answers, so that bare sends as many bytes.
func (t *target) keepAnswers(ctx context.Context) error {
	for _, path := range barePaths {
		node, method, query, token, body := t.server, http.MethodGet, "", t.cohort.residents()[0].token, ""
		switch path {
		case sessionPath:
			method, body = http.MethodPost, t.cohort.visitors()[0].signInBody()
		case classPath:
			node, query, token = t.staff, "?limit=10", t.cohort.teachers[0]
		}
		answer, err := node.ask(ctx, method, path+query, token, body)
		if err != nil {
			return err
		}
		if err := os.WriteFile(answerFile(t.cohort.dir, path), answer, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// serveReference is the process of a reference, beside the site in dir.
func serveReference(ctx context.Context, name, dir, address string) error {
	s, err := site.OpenFolder(ctx, dir)
	if err != nil {
		return err
	}
	plan := s.Catalog.Snapshot().Batch(batch).Plan
	if err := s.Close(); err != nil {
		return err
	}
	store, err := reference.Open(ctx, s.Config, name)
	if err != nil {
		return err
	}
	var handler http.Handler
	switch name {
	case "plain":
		handler, err = store.Plain(ctx, plan)
	case "direct":
		handler = store.Direct(plan)
	default:
		answers := map[string][]byte{}
		for _, path := range barePaths {
			if answers[path], err = os.ReadFile(answerFile(dir, path)); err != nil {
				return err
			}
		}
		handler = reference.Bare(answers)
	}
	if err != nil {
		return err
	}
	return http.ListenAndServe(address, handler) // timeouts would slow the references down
}
