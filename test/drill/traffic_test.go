//go:build stack

package drill

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/repeat"
	"zhiyuan/test/drill/history"
	"zhiyuan/test/rig"
)

const (
	batch   = invent.GroupsBatch
	workers = 96
	// beat is how often every worker visits somebody. They start together, so that saves travel in batches as at a real peak.
	beat = 50 * time.Millisecond
)

var epoch = time.Now()

func now() int64 { return int64(time.Since(epoch)) }

// filer is one candidate. Several workers may act for them at once, as tabs do.
type filer struct {
	slot ledger.Slot
	// options are valid choices, three of which make each draft.
	options []filing.Choice

	mu       sync.Mutex
	client   rig.Client
	revision uint32
	drafts   int
	ops      []history.Op
}

// draft returns a form that this candidate has never sent, and the revision last seen.
func (f *filer) draft() (choices []filing.Choice, base uint32) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.drafts++
	third := len(f.options) / 3
	for part, n := 0, f.drafts; part < 3; part, n = part+1, n/third {
		choices = append(choices, f.options[part*third+n%third])
	}
	return choices, f.revision
}

func (f *filer) record(o history.Op) {
	o.Return = now()
	f.mu.Lock()
	defer f.mu.Unlock()
	f.ops = append(f.ops, o)
	if o.Kind == history.Saved || o.Kind == history.Settled {
		f.revision = max(f.revision, o.State.Revision)
	}
}

func stateOf(revision uint32, choices []filing.Choice) history.State {
	if revision == 0 {
		return history.State{}
	}
	h := fnv.New64a()
	for _, c := range choices {
		fmt.Fprintln(h, c.College, c.Group, c.Majors, *c.Adjust)
	}
	return history.State{Revision: revision, Content: h.Sum64()}
}

// traffic is candidates who read and save through every student node, and note all that they see.
type traffic struct {
	filers []*filer
	nodes  []string

	acknowledged atomic.Int64
	// began holds when each worker's latest visit began.
	began [workers]atomic.Int64

	mu sync.Mutex
	// failures holds each slot's latest 5xx or silence since they were last taken.
	failures    map[ledger.Slot]error
	lastFailure time.Time
	// wrong holds answers that no fault excuses.
	wrong []error
}

// run visits random candidates until its result is called.
func (t *traffic) run(ctx context.Context, seed uint64) (stop func()) {
	// Requests under way are finished, so that stopping leaves nothing in doubt.
	pacing, cancel := context.WithCancel(ctx)
	var all sync.WaitGroup
	for worker := range uint64(workers) {
		random := rand.New(rand.NewPCG(seed, worker))
		all.Go(func() {
			for repeat.Rest(pacing, beat-time.Since(epoch)%beat) {
				t.began[worker].Store(now())
				t.visit(ctx, t.filers[random.IntN(len(t.filers))], random)
			}
		})
	}
	return func() {
		cancel()
		all.Wait()
	}
}

func (t *traffic) visit(ctx context.Context, f *filer, random *rand.Rand) {
	node := func() string { return t.nodes[random.IntN(len(t.nodes))] }
	if random.IntN(8) == 0 {
		_ = t.read(ctx, f, node())
	}
	choices, base := f.draft()
	err := t.save(ctx, f, node(), base, choices, true)
	if err == nil && random.IntN(50) != 0 {
		return
	}
	// After a failure some send it again, some look, and some walk away.
	for range random.IntN(3) {
		repeat.Rest(ctx, time.Duration(random.IntN(20))*time.Millisecond)
		if random.IntN(2) == 0 {
			_ = t.save(ctx, f, node(), base, choices, false)
		} else {
			_ = t.read(ctx, f, node())
		}
	}
}

func (t *traffic) save(ctx context.Context, f *filer, node string, base uint32, choices []filing.Choice, first bool) error {
	o := history.Op{State: stateOf(base+1, choices), Call: now()}
	var answer struct {
		Revision uint32    `json:"revision"`
		SavedAt  time.Time `json:"saved_at"`
	}
	sent := time.Now()
	err := t.request(ctx, f, node, func(c *rig.Client) error {
		return c.Do(ctx, http.MethodPut, "/api/v1/forms/"+batch, map[string]any{"base_revision": base, "choices": choices}, &answer)
	})
	switch problem, _ := errors.AsType[*rig.Problem](err); {
	case err == nil:
		o.Kind = history.Saved
		if answer.Revision != base+1 || first && (answer.SavedAt.Before(sent.Add(-time.Second)) || answer.SavedAt.After(time.Now().Add(time.Second))) {
			t.object(fmt.Errorf("a save from revision %d, sent at %s, was answered %v", base, sent, answer))
		}
		if first {
			t.acknowledged.Add(1)
		}
	case rig.Status(err) == http.StatusConflict:
		o.Kind = history.Stale
	case rig.Refused(err):
		return err
	case problem != nil && problem.Code == "unsettled":
		o.Kind = history.Staged
	default:
		o.Kind = history.Unknown
	}
	f.record(o)
	return err
}

var errUnsettled = errors.New("the form is unsettled")

func (t *traffic) read(ctx context.Context, f *filer, node string) error {
	o := history.Op{Kind: history.Settled, Call: now()}
	var form rig.Form
	err := t.request(ctx, f, node, func(c *rig.Client) (err error) {
		form, err = c.Form(ctx, batch)
		return err
	})
	if err != nil {
		return err
	}
	if o.State = stateOf(form.Revision, form.Choices); form.Unsettled != nil {
		o.Kind, o.Before, o.State, err = history.Unsettled, o.State, stateOf(form.Unsettled.Revision, form.Unsettled.Choices), errUnsettled
	}
	f.record(o)
	return err
}

// request sends one request and, if the session has ended, signs in and sends it again.
func (t *traffic) request(ctx context.Context, f *filer, node string, send func(*rig.Client) error) error {
	f.mu.Lock()
	c := f.client
	f.mu.Unlock()
	c.URL = node

	err := send(&c)
	if rig.Status(err) == http.StatusUnauthorized {
		if err = c.SignIn(ctx); rig.Refused(err) {
			t.object(fmt.Errorf("%s could not sign in: %w", c.Profile.ExamNumber, err))
		} else if err == nil {
			f.mu.Lock()
			f.client.Token = c.Token
			f.mu.Unlock()
			err = send(&c)
		}
	}
	switch rig.Status(err) {
	case http.StatusOK, http.StatusConflict, http.StatusUnauthorized:
	case http.StatusServiceUnavailable, 0:
		t.mu.Lock()
		t.failures[f.slot], t.lastFailure = err, time.Now()
		t.mu.Unlock()
	default:
		t.object(err)
	}
	return err
}

func (t *traffic) object(err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.wrong = append(t.wrong[:min(len(t.wrong), 20)], err)
}

// takeFailures returns the failures since it was last called.
func (t *traffic) takeFailures() map[ledger.Slot]error {
	t.mu.Lock()
	defer t.mu.Unlock()
	failures := t.failures
	t.failures = map[ledger.Slot]error{}
	return failures
}

// calm returns nil if no request has failed lately, and none from before a time is still waiting.
func (t *traffic) calm(since int64) error {
	for i := range t.began {
		if t.began[i].Load() < since {
			return errors.New("a request is still waiting")
		}
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.lastFailure) > time.Second {
		return nil
	}
	for _, err := range t.failures {
		return fmt.Errorf("requests are failing: %w", err)
	}
	return errors.New("requests are failing")
}
