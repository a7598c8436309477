package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/repeat"
	"zhiyuan/internal/site"
	"zhiyuan/test/rig"
)

const (
	province = invent.Province(1)
	// So many candidates each read and save a full form once in every pause.
	visitors = 100
	pause    = 500 * time.Millisecond
)

// tally is how the candidates of one shard fared.
type tally struct {
	visits, failed int
	longestAway    time.Duration
}

// startTraffic runs until its result is called, which prints the tallies by the shard that each candidate began on.
func startTraffic(ctx context.Context, s *site.Site) (stop func() error) {
	slots, err := s.DB.Placements(ctx)
	if err != nil {
		return func() error { return err }
	}
	var (
		forms          = province.Forms(s.Catalog.Snapshot().Batch(invent.GroupsBatch).Plan)
		pacing, cancel = context.WithCancel(ctx)
		running        sync.WaitGroup
		mu             sync.Mutex
		tallies        = map[string]tally{}
		lost           []error
	)
	for i := range visitors {
		v := &visitor{site: s, forms: forms, URL: *address, Profile: province.Candidate(i * (*count / visitors))}
		shard := slots[ledger.SlotOf(v.Profile.IDNumber)].Target
		running.Go(func() {
			// Those who have been turned away stay until they are served again.
			for served, err := time.Now(), error(nil); repeat.Rest(ctx, pause) && (pacing.Err() == nil || err != nil && time.Since(served) < time.Minute); {
				err = v.visit(ctx)
				mu.Lock()
				t := tallies[shard]
				if t.visits++; err != nil {
					t.failed, t.longestAway = t.failed+1, max(t.longestAway, time.Since(served))
				} else {
					served = time.Now()
				}
				if tallies[shard] = t; errors.Is(err, errLost) {
					lost = append(lost, err)
				}
				mu.Unlock()
			}
		})
	}
	return func() error {
		cancel()
		running.Wait()
		for _, shard := range s.Cluster.Serving() {
			if t, ok := tallies[shard]; ok {
				fmt.Printf("  %s: %d visits, %d failed, away for %.1f s at most\n", shard, t.visits, t.failed, t.longestAway.Seconds())
			}
		}
		return errors.Join(lost...)
	}
}

var errLost = errors.New("an acknowledged save is lost")

type visitor struct {
	rig.Client
	site         *site.Site
	forms        *invent.Forms
	acknowledged uint32
}

func (v *visitor) visit(ctx context.Context) error {
	form, err := v.Form(ctx, invent.GroupsBatch)
	if rig.Status(err) == http.StatusUnauthorized {
		if err = v.signIn(ctx); err == nil {
			form, err = v.Form(ctx, invent.GroupsBatch)
		}
	}
	if err != nil {
		return err
	}
	if form.Revision < v.acknowledged {
		return fmt.Errorf("%w: %s", errLost, v.Profile.ExamNumber)
	}
	revision, err := v.Save(ctx, invent.GroupsBatch, form.Revision, v.forms.Full(&v.Profile, int(form.Revision)))
	v.acknowledged = max(v.acknowledged, revision)
	return err
}

// signIn goes by the ledger, so that it needs nobody's password.
func (v *visitor) signIn(ctx context.Context) error {
	c := v.site.Keys.Candidate(v.Profile.ExamNumber, v.Profile.IDNumber)
	view, err := v.site.Ledger.Read(ctx, c, ledger.Profile, ledger.Credential)
	if err != nil {
		return err
	}
	token := keys.NewToken(c, time.Now().Add(time.Hour))
	v.Token = v.site.Keys.SignToken(token)
	return v.site.Ledger.StartSession(ctx, ledger.SignIn{
		Candidate: c, Session: token.Session,
		Profile: view.Versions[0].Entry.HeadOrZero().Digest, Credential: view.Versions[1].Entry.HeadOrZero().Digest,
	})
}
