package demo

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/netip"

	"golang.org/x/sync/errgroup"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/site"
	"zhiyuan/student"
)

// work is what a candidate has done in one batch: a save of each length, then perhaps a confirmation.
type work struct {
	batch    string
	lengths  []int
	confirms bool
}

var devices = []string{"Android WeChat", "iPhone Safari", "Windows Edge", "Windows Chrome", "HarmonyOS Huawei"}

// workOf says whether a candidate has activated, and what they have filed.
func workOf(i int) (done []work, activated bool) {
	if i < len(guests) {
		return guests[i].done, true
	}
	r := rand.New(rand.NewPCG(uint64(province), uint64(i)))
	// Classes differ in how far along they are, as a teacher's list would show.
	keen := 45 + i/48*37%50
	if r.IntN(100) >= keen {
		return nil, false
	}
	if r.IntN(100) < keen {
		done = append(done, work{invent.GroupsBatch, []int{1 + r.IntN(30), 31 + r.IntN(15), 45}[:1+r.IntN(3)], r.IntN(5) == 0})
	}
	if r.IntN(4) == 0 {
		done = append(done, work{invent.MajorsBatch, []int{10 + r.IntN(60), 96}[:1+r.IntN(2)], false})
	}
	if r.IntN(8) == 0 {
		done = append(done, work{invent.CollegesBatch, []int{1 + r.IntN(5)}, r.IntN(3) > 0})
	}
	if r.IntN(8) == 0 {
		done = append(done, work{invent.PracticeBatch, []int{1 + r.IntN(20)}, false})
	}
	return done, true
}

// crowd acts for the invented candidates.
type crowd struct {
	site    *site.Site
	service *student.Service
	forms   map[string]*invent.Forms
}

func fileForms(ctx context.Context, s *site.Site) error {
	c := crowd{s, student.New(s), map[string]*invent.Forms{}}
	for _, b := range s.Catalog.Snapshot().Batches {
		c.forms[b.Code] = province.Forms(b.Plan)
	}
	acting, ctx := errgroup.WithContext(ctx)
	// Many at once, because they then share their flushes.
	acting.SetLimit(256)
	for i := range candidates {
		acting.Go(func() error {
			if err := c.act(ctx, i); err != nil {
				return fmt.Errorf("filing for invented candidate %d: %w", i, err)
			}
			return nil
		})
	}
	return acting.Wait()
}

func (c crowd) act(ctx context.Context, i int) error {
	done, activated := workOf(i)
	if !activated {
		return nil
	}
	a, err := readAccount(ctx, c.site, i)
	if err != nil {
		return err
	}
	// Stretching thousands of passwords would take a minute, so only the guests have one.
	key := keys.PasswordKey(sha256.Sum256([]byte(a.code)))
	if i < len(guests) {
		key = c.site.Keys.StretchPassword(password, a.IDNumber)
	}
	// Addresses from the range that is reserved for benchmarks.
	from := ledger.Origin{Address: netip.AddrFrom4([4]byte{198, 18, byte(i / 250), byte(1 + i%250)}), Agent: devices[i%len(devices)]}
	token, err := c.service.Activate(ctx, a.IDNumber, a.code, key, from)
	for _, w := range done {
		if err == nil {
			err = c.file(ctx, api.Caller{Token: token, Origin: from}, a.Profile, w)
		}
	}
	return err
}

func (c crowd) file(ctx context.Context, caller api.Caller, p *filing.Profile, w work) error {
	revise := func(base int, act filing.Act, choices []filing.Choice) error {
		_, err := c.service.Revise(ctx, caller, w.batch, uint32(base), act, choices)
		if err != nil && api.ProblemOf(err).Status == http.StatusConflict {
			return nil // a run that was cut short got further than this
		}
		return err
	}
	choices := c.forms[w.batch].Full(p, 0)
	for base, length := range w.lengths {
		if err := revise(base, filing.Save, choices[:length]); err != nil {
			return err
		}
	}
	if w.confirms {
		return revise(len(w.lengths), filing.Confirm, nil)
	}
	return nil
}
