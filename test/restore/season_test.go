// Package restore_test backs sites up and restores them with the real binary.
package restore_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

const batch = invent.GroupsBatch

// season is a served site. A candidate's revision n is always their draft n, so any revision can be checked in full.
type season struct {
	*rig.Site
	t       *testing.T
	node    *rig.Process
	forms   *invent.Forms
	clients []*rig.Client
	// saved holds each candidate's newest acknowledged revision.
	saved []uint32
}

func newSeason(t *testing.T, flags ...string) *season {
	t.Helper()
	s := &season{Site: rig.NewSite(t, flags...), t: t}
	s.node = s.Serve()
	s.forms = rig.Province.Forms(s.ImportBatch(batch, 100))
	s.enrol(30)
	s.saveAll()
	return s
}

// enrol imports and activates further candidates.
func (s *season) enrol(n int) {
	s.t.Helper()
	joined := s.ImportCandidates(len(s.clients)+n, s.node)[len(s.clients):]
	rig.Each(s.t, joined, func(ctx context.Context, _ int, c *rig.Client) error { return rig.Insist(ctx, c.Activate) })
	s.clients, s.saved = append(s.clients, joined...), append(s.saved, make([]uint32, n)...)
}

// save signs in again where a restore or a rebuild has ended the session.
func (s *season) save(ctx context.Context, i int, c *rig.Client) error {
	save := func(ctx context.Context) error {
		_, err := c.Save(ctx, batch, s.saved[i], s.forms.Full(&c.Profile, int(s.saved[i])+1))
		return err
	}
	err := rig.Insist(ctx, save)
	if rig.Status(err) == 401 && rig.Insist(ctx, c.SignIn) == nil {
		err = rig.Insist(ctx, save)
	}
	if err == nil {
		s.saved[i]++
	}
	return err
}

func (s *season) saveAll() {
	s.t.Helper()
	rig.Each(s.t, s.clients, s.save)
}

// underTraffic runs a command while a few candidates save without a pause, none of them in vain.
func (s *season) underTraffic(args ...string) string {
	s.t.Helper()
	var (
		done    atomic.Bool
		traffic sync.WaitGroup
	)
	defer traffic.Wait()
	defer done.Store(true)
	for i, c := range s.clients[:3] {
		traffic.Go(func() {
			for n := 0; n < 300 && !done.Load(); n++ {
				if err := s.save(s.t.Context(), i, c); err != nil {
					s.t.Errorf("saving during %v: %v", args, err)
					return
				}
			}
		})
	}
	return string(s.Run(args...))
}

// serveFrom sends everybody to another node.
func (s *season) serveFrom(node *rig.Process) {
	s.node = node
	for _, c := range s.clients {
		c.URL = node.URL
	}
}

// holds checks that everybody can sign in, and finds a revision from oldest to the newest saved. That one then counts as the newest.
func (s *season) holds(oldest []uint32) {
	s.t.Helper()
	rig.Each(s.t, s.clients, func(ctx context.Context, i int, c *rig.Client) error {
		var form rig.Form
		err := rig.Insist(ctx, func(ctx context.Context) (err error) {
			if err = c.SignIn(ctx); err == nil {
				form, err = c.Form(ctx, batch)
			}
			return err
		})
		switch {
		case err != nil:
			return err
		case form.Revision < oldest[i] || form.Revision > s.saved[i]:
			return fmt.Errorf("found revision %d, want %d to %d", form.Revision, oldest[i], s.saved[i])
		case !slices.EqualFunc(form.Choices, s.forms.Full(&c.Profile, int(form.Revision)), filing.Choice.Equal):
			return fmt.Errorf("revision %d is not what was saved", form.Revision)
		}
		s.saved[i] = form.Revision
		return nil
	})
}

// whole checks the export, and that every revision and the registry are there with nothing left to repair.
func (s *season) whole() {
	s.t.Helper()
	require.Contains(s.t, string(s.Run("reconcile")), ": 0 repaired, 0 unresolved, 0 signed gaps")
	exported := s.Export(batch)
	require.Len(s.t, exported, len(s.clients))
	for i, c := range s.clients {
		require.Equal(s.t, s.saved[i], exported[c.Profile.ExamNumber].Revision)
	}
}

// refused runs a command that must fail, and name the cause.
func refused(t *testing.T, site *rig.Site, cause string, args ...string) {
	t.Helper()
	out, err := site.Command(args...).CombinedOutput()
	require.Error(t, err, "%s", out)
	require.Contains(t, string(out), cause)
}
