// Console times the console's routes on a site of invented candidates, as the province, a district and a class teacher.
//
//	go run ./bench/console -config SITE/zhiyuan.yaml [-sql]
//
// It brings the lists up to date and serves the console itself, on loopback. It leaves
// its accounts behind, disabled, and changes one candidate: never use it on a real site.
package main

import (
	"context"
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"net/http/httptest"
	"os"
	"os/signal"
	"time"

	"zhiyuan/admin/console"
	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/config"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/search"
	"zhiyuan/internal/site"
)

var (
	configFile = flag.String("config", site.ConfigFile, "the site's configuration")
	sqlOnly    = flag.Bool("sql", false, "search on SQL, even if the site has Elasticsearch")
	rounds     = flag.Int("n", 9, "requests to each route, 12 at most if the limit on downloads is not to refuse them")
)

func main() {
	flag.Parse()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	if stop(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context) error {
	cfg, err := config.Load(*configFile)
	if err != nil {
		return err
	}
	if cfg.Limits, cfg.Console.Allow = (config.Limits{}), nil; *sqlOnly {
		cfg.Elasticsearch = ""
	}
	s, err := site.Open(ctx, cfg, cfg.Log.Logger())
	if err != nil {
		return err
	}
	defer s.Close()
	router, err := api.NewRouter(cfg, s.Log, s.Ledger.Ready)
	if err != nil {
		return err
	}
	service, err := console.New(s)
	if err != nil {
		return err
	}
	defer service.Close()
	service.Mount(router.V1)
	server := httptest.NewServer(router)
	defer server.Close()

	who, err := prepare(ctx, s, service)
	if err != nil {
		return err
	}
	d, by := staff.Directory{Site: s}, staff.Actor{Operator: "bench"}
	for _, a := range []staff.Account{
		{Login: "bench-province", Role: staff.Province}, {Login: "bench-district", Role: staff.District, Scope: who.Place[:1]},
		{Login: "bench-class", Role: staff.Class, Scope: who.Place},
	} {
		var key keys.PasswordKey
		_, _ = rand.Read(key[:]) // it never fails
		a.Name = "测试"
		_, token, err := d.Instate(ctx, by.Operator, a, key)
		if err != nil {
			return err
		}
		err = visitor{server.URL + "/api/v1/console", token, a.Role}.timeAll(ctx, routes(s.Catalog.Snapshot().Batches[0].Code, who))
		if err = errors.Join(err, d.SetDisabled(ctx, by, a.Login, "the benchmark has ended", true)); err != nil {
			return err
		}
	}
	return nil
}

// prepare returns the last candidate, who is the worst case for whatever reads in order.
func prepare(ctx context.Context, s *site.Site, service *console.Service) (last search.Row, err error) {
	index, err := search.OpenIndex(s)
	if err != nil {
		return last, err
	}
	step, searching := time.Now(), service.Warm
	if index != nil {
		searching = index.Feed
	}
	if err := search.CatchUp(ctx, s); err != nil {
		return last, err
	}
	fmt.Printf("bringing the lists up to date: %.1f s\n", time.Since(step).Seconds())
	step = time.Now()
	if err := searching(ctx); err != nil {
		return last, err
	}
	fmt.Printf("readying search: %.1f s\n", time.Since(step).Seconds())
	finder, err := search.NewFinder(s)
	if err != nil {
		return last, err
	}
	defer finder.Close()
	page, err := finder.Find(ctx, search.Query{Sort: "-exam_number", Limit: 1})
	if err != nil || len(page.Rows) == 0 || len(s.Catalog.Snapshot().Batches) == 0 {
		return last, errors.Join(err, errors.New("the site needs a batch and candidates"))
	}
	fmt.Printf("%d candidates, searched on %s\n\n%-9s %9s %9s\n", *page.Total, page.Source, "", "median ms", "worst ms")
	return page.Rows[0], nil
}
