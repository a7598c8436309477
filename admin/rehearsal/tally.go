package rehearsal

import (
	"cmp"
	"net/http"
	"slices"
	"sync"
	"time"
)

// Tally is what became of one stage's requests.
type Tally struct {
	Duration time.Duration

	mu      sync.Mutex
	byAct   [acts]Figures
	samples [acts][]time.Duration
}

// Figures count requests. The times are those of the served ones.
type Figures struct {
	Served int `json:"served"`
	// Refused got 429 or 503 with Retry-After, and Failed any other error or no answer.
	Refused int `json:"refused"`
	Failed  int `json:"failed"`
	// Unsent were due while every shadow was waiting for an answer.
	Unsent int           `json:"unsent"`
	P50    time.Duration `json:"p50_ns"`
	P99    time.Duration `json:"p99_ns"`
	// Failure is an example of Failed.
	Failure string `json:"failure,omitempty"`
}

// Offered is how many requests were due.
func (f Figures) Offered() int { return f.Served + f.Refused + f.Failed + f.Unsent }

func (t *Tally) count(act Act, a answer, took time.Duration) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch f := &t.byAct[act]; {
	case a.status == http.StatusOK:
		f.Served++
		t.samples[act] = append(t.samples[act], took)
	case a.refused():
		f.Refused++
	default:
		f.Failed++
		f.Failure = a.String()
	}
}

func (t *Tally) unsent(act Act) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.byAct[act].Unsent++
}

// Of sums up some acts, or all if none is named.
func (t *Tally) Of(named ...Act) (sum Figures) {
	var samples []time.Duration
	for act := range acts {
		if f := t.byAct[act]; len(named) == 0 || slices.Contains(named, act) {
			sum = Figures{
				Served: sum.Served + f.Served, Refused: sum.Refused + f.Refused, Failed: sum.Failed + f.Failed, Unsent: sum.Unsent + f.Unsent,
				Failure: cmp.Or(sum.Failure, f.Failure),
			}
			samples = append(samples, t.samples[act]...)
		}
	}
	if slices.Sort(samples); len(samples) > 0 {
		sum.P50, sum.P99 = samples[len(samples)/2], samples[len(samples)*99/100]
	}
	return sum
}
