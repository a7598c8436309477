//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"zhiyuan/internal/packed"
)

// visit is one candidate's way through every page and route, on a server with nothing else to do.
type visit struct {
	*target
	person
	names []string
	times map[string][]time.Duration
	err   error
}

// do times one request, and decodes its answer into each of into.
func (v *visit) do(ctx context.Context, name, method, path, body string, into ...any) []byte {
	if v.err != nil {
		return nil
	}
	begun := time.Now()
	answer, err := v.ask(ctx, method, path, v.token, body)
	if v.times[name] == nil {
		v.names = append(v.names, name)
	}
	v.times[name], v.err = append(v.times[name], time.Since(begun)), err
	for _, value := range into {
		if v.err == nil && packed.Unmarshal(answer, value) != nil {
			v.err = json.Unmarshal(answer, value)
		}
	}
	return answer
}

func (v *visit) run(ctx context.Context) {
	var got struct {
		Token, Text string
		Revision    int
	}
	const get, post = http.MethodGet, http.MethodPost
	row, choices := anyOf(v.cohort.Catalog.Snapshot().Batch(batch).Plan.Rows), `"choices":`+string(v.cohort.texts[v.anyForm()])
	v.do(ctx, "The first page", get, "/", "")
	v.do(ctx, "The site's settings", get, "/api/v1/site", "")
	v.do(ctx, "Sign in", post, sessionPath, v.signInBody(), &got)
	v.token = got.Token
	v.do(ctx, "Registration", get, mePath, "")
	v.do(ctx, "Batches", get, "/api/v1/batches", "")
	v.do(ctx, "Search by college", get, "/api/v1/plans/"+batch+"?q="+url.QueryEscape(row.CollegeName), "")
	v.do(ctx, "Search by major", get, "/api/v1/plans/"+batch+"?q="+url.QueryEscape(row.MajorName), "")
	v.do(ctx, "Search by pinyin", get, "/api/v1/plans/"+batch+"?q=jsj", "")
	v.do(ctx, "A college", get, "/api/v1/plans/"+batch+"/colleges/"+row.College, "")
	v.do(ctx, "Read a form", get, formPath, "", &got)
	v.do(ctx, "Check and describe a form", post, formPath+"/check", `{"describe":true,`+choices)
	v.do(ctx, "Read a sheet", post, formPath+"/sheet", string(v.do(ctx, "Write a sheet", post, formPath+"/list", "{"+choices)))
	v.do(ctx, "Save", http.MethodPut, formPath, fmt.Sprintf(`{"base_revision":%d,%s`, got.Revision, choices), &got)
	v.do(ctx, "Receipt", get, fmt.Sprintf("%s/revisions/%d/receipt", formPath, got.Revision), "", &got)
	v.do(ctx, "Check a receipt", post, "/api/v1/receipts/check", fmt.Sprintf(`{"text":%q}`, got.Text))
	v.do(ctx, "An earlier revision", get, fmt.Sprintf("%s/revisions/%d", formPath, got.Revision-1), "")
	v.do(ctx, "History", get, "/api/v1/history", "")
	v.do(ctx, "Confirm", post, formPath+"/confirm", fmt.Sprintf(`{"base_revision":%d,"key":"%x"}`, got.Revision, password[:]), &got)
	v.do(ctx, "Unconfirm", post, formPath+"/unconfirm", fmt.Sprintf(`{"base_revision":%d,"key":"%x"}`, got.Revision, password[:]))
}

// reportRoutes prints the median and the worst time of each of a candidate's routes, on each site.
func reportRoutes(ctx context.Context, sites []*target) error {
	const visits = 21
	var all []*visit
	head, rule := "\n| Route: median and worst, ms |", "|---|"
	for _, t := range sites {
		v := &visit{target: t, times: map[string][]time.Duration{}}
		for _, v.person = range t.cohort.visitors()[:visits] {
			if v.run(ctx); v.err != nil {
				return fmt.Errorf("visiting %s: %w", t.name, v.err)
			}
		}
		all, head, rule = append(all, v), head+" "+t.name+" |", rule+"---|"
	}
	fmt.Println(head + "\n" + rule)
	for _, name := range all[0].names {
		fmt.Print("| ", name, " |")
		for _, v := range all {
			times := slices.Sorted(slices.Values(v.times[name]))
			fmt.Printf(" %.1f, %.0f |", times[visits/2].Seconds()*1000, times[visits-1].Seconds()*1000)
		}
		fmt.Println()
	}
	return nil
}
