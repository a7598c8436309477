package rehearsal

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"
)

// bearable is the p99 up to which a stage counts towards the peak.
const bearable = time.Second

// Report is the outcome of a rehearsal. Rates are in requests a second.
type Report struct {
	Stages []Row `json:"stages"`
	// Peak is the stage that served most in a bearable time, by act. It is empty if none did.
	Peak     []Row `json:"peak"`
	PeakRate int   `json:"peak_rate"`
	// Saturated means that the site fell behind at some stage. If not, it can do more than the peak.
	Saturated bool `json:"saturated"`
	// PerRoute is the limits.per_route to set on each node.
	PerRoute     int `json:"per_route"`
	Acknowledged int `json:"acknowledged"`
	Lost         int `json:"lost"`
}

// Row is the figures of a stage, or of one act in it.
type Row struct {
	Name    string  `json:"name"`
	Seconds float64 `json:"seconds"`
	Figures
}

func (r Row) perSecond(n int) int { return int(float64(n)/r.Seconds + 0.5) }

func newReport(tallies []*Tally, nodes int) *Report {
	r := &Report{Peak: []Row{}}
	var peak *Tally
	for i, t := range tallies {
		row := Row{fmt.Sprint("spike ", i), t.Duration.Seconds(), t.Of()}
		if i == 0 {
			row.Name = "ordinary"
		}
		r.Stages = append(r.Stages, row)
		r.Saturated = r.Saturated || row.P99 > bearable || row.Served < row.Offered()*99/100
		if rate := row.perSecond(row.Served); row.P99 <= bearable && rate > r.PeakRate {
			peak, r.PeakRate = t, rate
		}
	}
	if peak == nil {
		return r
	}
	for act := range acts {
		row := Row{act.String(), peak.Duration.Seconds(), peak.Of(act)}
		r.Peak, r.PerRoute = append(r.Peak, row), max(r.PerRoute, 1, row.perSecond(row.Served)*4/5/nodes)
	}
	return r
}

// Print writes the report for an operator.
func (r *Report) Print(w io.Writer) error {
	var text strings.Builder
	table(&text, "stage", r.Stages)
	if len(r.Peak) > 0 {
		table(&text, "at the peak", r.Peak)
	}
	var failure string
	unsent := 0
	for _, row := range r.Stages {
		failure, unsent = cmp.Or(failure, row.Failure), unsent+row.Unsent
	}
	if failure != "" {
		fmt.Fprintf(&text, "One of the failures: %s\n", failure)
	}
	if unsent > 0 {
		fmt.Fprintf(&text, "%d requests were not sent, as too many were unanswered.\n", unsent)
	}
	fmt.Fprintf(&text, "Checked %d acknowledged saves: %d missing or altered.\n", r.Acknowledged, r.Lost)
	switch {
	case len(r.Peak) == 0:
		fmt.Fprintf(&text, "No stage was served with a p99 under %v. Rehearse at a lower --rate.\n", bearable)
	case r.Saturated:
		fmt.Fprintf(&text, "The peak was %d requests a second; plan for %d, a fifth under it.\nSet limits.per_route to %d on each node.\n", r.PeakRate, r.PeakRate*4/5, r.PerRoute)
	default:
		fmt.Fprintf(&text, "The site kept up with %d requests a second, so its peak is higher: raise --rate or --spike to find it.\nlimits.per_route can be at least %d on each node.\n", r.PeakRate, r.PerRoute)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func table(text *strings.Builder, title string, rows []Row) {
	out := tabwriter.NewWriter(text, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(out, "%s\toffered/s\tserved/s\trefused\tfailed\tp50 ms\tp99 ms\t\n", title)
	for _, r := range rows {
		fmt.Fprintf(out, "%s\t%d\t%d\t%d\t%d\t%.1f\t%.1f\t\n",
			r.Name, r.perSecond(r.Offered()), r.perSecond(r.Served), r.Refused, r.Failed, 1000*r.P50.Seconds(), 1000*r.P99.Seconds())
	}
	_ = out.Flush() // it writes to memory
	text.WriteByte('\n')
}
