package main

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/site"
	"zhiyuan/test/rig"
)

const savers = 50

// save activates candidates from all over the roster, and saves their forms over
// HTTP at a steady rate until it is stopped. It then prints how the saves fared.
func save(ctx context.Context, s *site.Site) error {
	ctx, cancel := context.WithTimeout(ctx, *limit)
	defer cancel()
	forms := province.Forms(s.Catalog.Snapshot().Batch(invent.GroupsBatch).Plan)
	var (
		running sync.WaitGroup
		lock    sync.Mutex
		times   []time.Duration
		failed  int
	)
	for i := range savers {
		p := province.Candidate(i * (*count - 1) / (savers - 1))
		c := &rig.Client{URL: *address, Profile: p, Code: s.Keys.ActivationCode(s.Keys.Candidate(p.ExamNumber, p.IDNumber), 1)}
		if err := c.Activate(ctx); err != nil {
			return err
		}
		drafts := [][]filing.Choice{forms.Full(&p, 0), forms.Full(&p, 1)}
		running.Go(func() {
			for revision, tick := uint32(0), time.Tick(savers*time.Second/time.Duration(*rate)); ; <-tick {
				start := time.Now()
				next, err := c.Save(ctx, invent.GroupsBatch, revision, drafts[revision%2])
				if ctx.Err() != nil {
					return
				}
				lock.Lock()
				if times = append(times, time.Since(start)); err != nil {
					failed++
				} else {
					revision = next
				}
				lock.Unlock()
			}
		})
	}
	fmt.Println("saving")
	running.Wait()
	slices.Sort(times)
	at := func(percent int) time.Duration { return times[(len(times)-1)*percent/100].Round(time.Millisecond) }
	fmt.Printf("%d saves, %d failed; median %v, 99th percentile %v, longest %v\n", len(times), failed, at(50), at(99), at(100))
	return nil
}
