package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"zhiyuan/admin/staff"
	"zhiyuan/internal/search"
)

// route is a GET or, with a body, a POST. REVISION in a body stands for that of the page at subject.
type route struct{ path, body, subject string }

// routes leaves out signing in, the changes that would lock somebody out, and the jobs, which bench/files times.
func routes(batch string, who search.Row) (all []route) {
	b, candidate := "/batches/"+batch, "/candidates/"+who.ExamNumber
	in := func(depth int) string { return url.Values{"place": who.Place[:depth]}.Encode() }
	for _, path := range []string{
		"/site", "/me", "/batches", "/places", b + "/progress", b + "/progress?" + in(2), candidate, candidate + "/timeline",
		"/flags", "/flags/candidates", "/flags/candidates?device=192.0.2.1&" + in(2),
		"/audit", "/audit?q=nothing", "/audit?q=" + who.ExamNumber, "/staff", "/staff?q=nobody", "/health", "/jobs",
	} {
		all = append(all, route{path: path})
	}
	for _, query := range []string{
		"limit=10", "sort=name", "sort=-name", "sort=-place", "sort=-exam_number", in(1) + "&sort=name", in(2),
		"state=saved", "state=attention", "state=outstanding&sort=place&limit=1000",
		"q=" + url.QueryEscape(who.Name), "q=zhang&sort=name", "q=z&sort=-place", "q=nobodyatall", "q=" + who.ExamNumber, "q=" + who.ExamNumber[len(who.ExamNumber)-4:], "q=7",
	} {
		all = append(all, route{path: b + "/candidates?" + query})
	}
	const change = `{"reason": "bench", "base_revision": REVISION, `
	return append(all,
		route{path: b + "/downloads?" + in(2), body: "{}"},
		route{path: "/audit/check", body: "{}"},
		route{path: candidate + "/reveal", body: `{"reason": "bench"}`},
		route{candidate + "/corrections", change + `"fields": {"收件人": "测试REVISION"}}`, candidate},
		route{candidate + "/suspension", change + `"suspended": false}`, candidate},
	)
}

type visitor struct {
	root, token string
	role        staff.Role
}

func (v visitor) ask(ctx context.Context, path, body string) (status int, answer []byte, err error) {
	method := http.MethodGet
	if body != "" {
		method = http.MethodPost
	}
	request, err := http.NewRequestWithContext(ctx, method, v.root+path, strings.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	request.Header = http.Header{"Authorization": {"Bearer " + v.token}, "Content-Type": {"application/json"}}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	answer, err = io.ReadAll(response.Body)
	return response.StatusCode, answer, err
}

func (v visitor) timeAll(ctx context.Context, all []route) error {
	for _, r := range all {
		times, err := v.time(ctx, r)
		if err != nil {
			return fmt.Errorf("%s as %s: %w", r.path, v.role, err)
		}
		if slices.Sort(times); len(times) > 0 {
			shown, _ := url.QueryUnescape(r.path) // it was escaped here
			fmt.Printf("%-9s %9.1f %9.1f  %s\n", v.role, times[len(times)/2], times[len(times)-1], shown)
		}
	}
	return nil
}

// time returns nothing for a route that is not this role's.
func (v visitor) time(ctx context.Context, r route) (milliseconds []float64, err error) {
	for range *rounds {
		var page struct{ Revision json.Number }
		if r.subject != "" {
			if _, answer, err := v.ask(ctx, r.subject, ""); err != nil || json.Unmarshal(answer, &page) != nil {
				return nil, fmt.Errorf("reading the revision from %.200q: %w", answer, err)
			}
		}
		begun := time.Now()
		status, answer, err := v.ask(ctx, r.path, strings.ReplaceAll(r.body, "REVISION", page.Revision.String()))
		if err != nil || status == http.StatusForbidden && v.role != staff.Province {
			return nil, err
		} else if status != http.StatusOK {
			return nil, fmt.Errorf("%d %.200s", status, answer)
		}
		milliseconds = append(milliseconds, 1000*time.Since(begun).Seconds())
	}
	return milliseconds, nil
}
