// Package e2e_test uses the real binary as operators and candidates do.
package e2e_test

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"testing"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/test/rig"
)

func TestMain(m *testing.M) { rig.Main(m) }

func TestEmbeddedKeepsAcknowledgedForms(t *testing.T) { keepsAcknowledgedForms(t, rig.NewSite(t)) }

// filer is a candidate whose revision n in a batch is always their draft n, so
// that any revision found later can be checked in full.
type filer struct {
	*rig.Client
	t     *testing.T
	batch string
	forms *invent.Forms
	// known is the newest revision that was acknowledged or shown; the one after it may be in doubt.
	known   uint32
	inDoubt bool
}

func (f *filer) save(ctx context.Context) error {
	revision, err := f.Save(ctx, f.batch, f.known, f.forms.Full(&f.Profile, int(f.known)+1))
	if err != nil {
		f.inDoubt = f.inDoubt || !rig.Refused(err)
		return err
	}
	if revision != f.known+1 {
		f.t.Errorf("a save from revision %d made revision %d", f.known, revision)
	}
	f.known, f.inDoubt = revision, false
	return nil
}

func (f *filer) check(form rig.Form) error {
	if form.Revision != f.known && (!f.inDoubt || form.Revision != f.known+1) {
		return fmt.Errorf("%s is at revision %d, but %d was acknowledged", f.batch, form.Revision, f.known)
	}
	var want []filing.Choice
	if form.Revision > 0 {
		want = f.forms.Full(&f.Profile, int(form.Revision))
	}
	if !slices.EqualFunc(form.Choices, want, filing.Choice.Equal) {
		return fmt.Errorf("revision %d of %s is not what was saved: %v", form.Revision, f.batch, form.Choices)
	}
	return nil
}

func (f *filer) readBack(ctx context.Context) error {
	var form rig.Form
	err := rig.Insist(ctx, func(ctx context.Context) (err error) {
		if form, err = f.Form(ctx, f.batch); err == nil && form.Unsettled != nil {
			err = fmt.Errorf("revision %d is unsettled", form.Unsettled.Revision)
		}
		return err
	})
	if err == nil {
		err = f.check(form)
	}
	f.known, f.inDoubt = form.Revision, false
	return err
}

func keepsAcknowledgedForms(t *testing.T, site *rig.Site) {
	node := site.Serve()
	batches := []string{invent.GroupsBatch, invent.MajorsBatch}
	forms := map[string]*invent.Forms{}
	for _, code := range batches {
		forms[code] = rig.Province.Forms(site.ImportBatch(code, 100))
	}
	clients := site.ImportCandidates(300, node)
	filers := make([]*filer, len(clients))
	rig.Each(t, clients, func(ctx context.Context, i int, c *rig.Client) error {
		batch := batches[i%len(batches)]
		filers[i] = &filer{Client: c, t: t, batch: batch, forms: forms[batch]}
		return rig.Insist(ctx, c.Activate)
	})

	for range 3 {
		killInMidTraffic(t, node, filers, 1000)
		node.Start()
		// With the sessions from before the kill.
		rig.Each(t, clients, func(ctx context.Context, i int, _ *rig.Client) error { return filers[i].readBack(ctx) })
	}

	for _, batch := range batches {
		exported, filed := site.Export(batch), 0
		for _, f := range filers {
			if f.batch != batch || f.known == 0 {
				continue
			}
			filed++
			if err := f.check(exported[f.Profile.ExamNumber]); err != nil {
				t.Errorf("the export of %s: %v", f.Profile.ExamNumber, err)
			}
		}
		if len(exported) != filed {
			t.Errorf("the export of %s holds %d forms, want %d", batch, len(exported), filed)
		}
	}
	node.Stop()
}

// killInMidTraffic has everybody save again and again, and kills the node once it has acknowledged so many.
func killInMidTraffic(t *testing.T, node *rig.Process, filers []*filer, saves int64) {
	t.Helper()
	var (
		acknowledged atomic.Int64
		traffic      sync.WaitGroup
	)
	ctx, stop := context.WithCancel(t.Context())
	defer traffic.Wait()
	defer stop()
	for _, f := range filers {
		traffic.Go(func() {
			for ctx.Err() == nil {
				switch err := f.save(ctx); {
				case err == nil:
					acknowledged.Add(1)
				case rig.Refused(err):
					t.Errorf("%s: %v", f.Profile.ExamNumber, err)
					return
				case rig.Status(err) == 0:
					return // the node is gone
				}
			}
		})
	}
	rig.Eventually(t, "traffic", func() error {
		if n := acknowledged.Load(); n < saves && !t.Failed() {
			return fmt.Errorf("%d saves acknowledged", n)
		}
		return nil
	})
	node.Kill()
	traffic.Wait()
}
