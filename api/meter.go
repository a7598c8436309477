package api

import (
	"net/http"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
)

var bounds = [...]time.Duration{
	time.Millisecond, 2500 * time.Microsecond, 5 * time.Millisecond, 10 * time.Millisecond, 25 * time.Millisecond, 50 * time.Millisecond,
	100 * time.Millisecond, 250 * time.Millisecond, 500 * time.Millisecond, time.Second, 2500 * time.Millisecond, 10 * time.Second,
}

// meter counts one route's requests.
type meter struct {
	priority   priority
	searchable bool

	// answers is by status. Only successes are timed, as quick refusals would hide slow saves.
	answers [600]atomic.Uint64
	within  [len(bounds) + 1]atomic.Uint64
	spent   atomic.Int64
	shed    atomic.Uint64

	reviewed      uint64
	reviewedSpent int64
}

func (r route) ofConsole() bool { return strings.HasPrefix(r.path, "/api/v1/console/") }

func (m *meter) count(status int, took time.Duration) {
	m.answers[min(status, len(m.answers)-1)].Add(1)
	if status >= http.StatusBadRequest {
		return
	}
	i := 0
	for i < len(bounds) && took > bounds[i] {
		i++
	}
	m.within[i].Add(1)
	m.spent.Add(int64(took))
}

// sinceReview returns the successes since it was last called, and the time that they took.
func (m *meter) sinceReview() (n uint64, spent time.Duration) {
	before, spentBefore := m.reviewed, m.reviewedSpent
	m.reviewed, m.reviewedSpent = 0, m.spent.Load()
	for i := range m.within {
		m.reviewed += m.within[i].Load()
	}
	return m.reviewed - before, time.Duration(m.reviewedSpent - spentBefore)
}

var (
	requestsMetric = prometheus.NewDesc("zhiyuan_requests_total", "Requests that were admitted, by their answer.", []string{"method", "route", "status"}, nil)
	secondsMetric  = prometheus.NewDesc("zhiyuan_request_seconds", "Time from a request's last byte to its successful answer.", []string{"method", "route"}, nil)
	shedMetric     = prometheus.NewDesc("zhiyuan_requests_shed_total", "Requests that were turned away for overload.", []string{"method", "route", "priority"}, nil)
	switchedMetric = prometheus.NewDesc("zhiyuan_requests_switched_off_total", "Requests for features that were switched off.", nil, nil)
	runningMetric  = prometheus.NewDesc("zhiyuan_requests_running", "Requests being answered.", nil, nil)
	delayMetric    = prometheus.NewDesc("zhiyuan_delay_seconds", "Time that an essential request now takes, with its wait for the CPU.", nil, nil)
	sheddingMetric = prometheus.NewDesc("zhiyuan_shedding", "1 while the node is shedding load.", nil, nil)
)

// Describe implements prometheus.Collector.
func (t *Traffic) Describe(out chan<- *prometheus.Desc) {
	for _, d := range []*prometheus.Desc{requestsMetric, secondsMetric, shedMetric, switchedMetric, runningMetric, delayMetric, sheddingMetric} {
		out <- d
	}
}

// Collect implements prometheus.Collector.
func (t *Traffic) Collect(out chan<- prometheus.Metric) {
	shedding := 0.0
	if t.shedder.wary.Load() {
		shedding = 1
	}
	out <- prometheus.MustNewConstMetric(sheddingMetric, prometheus.GaugeValue, shedding)
	out <- prometheus.MustNewConstMetric(runningMetric, prometheus.GaugeValue, float64(t.shedder.running.Load()))
	out <- prometheus.MustNewConstMetric(delayMetric, prometheus.GaugeValue, time.Duration(t.shedder.delay.Load()).Seconds())
	out <- prometheus.MustNewConstMetric(switchedMetric, prometheus.CounterValue, float64(t.switchedOff.Load()))
	for r, m := range *t.meters.Load() {
		for status := range m.answers {
			if n := m.answers[status].Load(); n > 0 {
				out <- prometheus.MustNewConstMetric(requestsMetric, prometheus.CounterValue, float64(n), r.method, r.path, strconv.Itoa(status))
			}
		}
		out <- prometheus.MustNewConstMetric(shedMetric, prometheus.CounterValue, float64(m.shed.Load()), r.method, r.path, m.priority.String())

		buckets, total := map[float64]uint64{}, uint64(0)
		for i, bound := range bounds {
			total += m.within[i].Load()
			buckets[bound.Seconds()] = total
		}
		total += m.within[len(bounds)].Load()
		out <- prometheus.MustNewConstHistogram(secondsMetric, total, time.Duration(m.spent.Load()).Seconds(), buckets, r.method, r.path)
	}
}
