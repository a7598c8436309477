package notify

import (
	"context"
	"slices"
	"sync"
	"time"

	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/offers"
)

// filer is where one candidate stands in one batch.
type filer struct {
	batch   *catalog.Batch
	profile *filing.Profile
	form    filing.Form
}

// filer returns false for a candidate who gets no messages, or whose documents cannot be read.
func (n *notifier) filer(b *catalog.Batch, profile, form *ledger.Entry) (f filer, ok bool) {
	var err error
	if f.profile, err = n.site.Codec.Profile(profile); err != nil || !gateway.Reaches(f.profile) {
		return f, false
	}
	f.batch = b
	f.form, err = n.site.Codec.Form(form)
	return f, err == nil
}

// reminder says what the candidate must still do, and by when. The kind is "" if there is nothing, or nothing that they can do.
func (f filer) reminder(now time.Time) (gateway.Kind, time.Time) {
	kind, act := gateway.NotFiled, filing.Save
	if f.form.State == filing.Saved {
		kind, act = gateway.NotConfirmed, filing.Confirm
	}
	barred, _ := f.batch.BelowLine(f.profile)
	if f.form.Counts(f.batch.Batch) || f.form.State == filing.Abandoned || barred != "" || f.batch.Admit(f.profile, act, now) != nil {
		return "", time.Time{}
	}
	return kind, f.batch.Window(f.profile, act).Closes
}

// corrected counts the choices that the current plan changes or refuses, as against an earlier version, while they can still be mended.
func (n *notifier) corrected(ctx context.Context, f filer, since uint32) (int, error) {
	plan, choices := f.batch.Plan, f.form.Choices
	open := f.batch.Admit(f.profile, filing.Save, n.now()) == nil
	if !open || len(choices) == 0 || since >= plan.Version {
		return 0, nil
	}
	before, err := n.earlierPlan(ctx, f.batch, since)
	if err != nil {
		return 0, err
	}
	rows := map[int]bool{}
	for _, change := range offers.Changes(before, plan, f.profile.EffectiveTrack(), choices) {
		rows[change.Row] = true
	}
	if faults := plan.Check(f.profile, choices); len(faults) > 0 {
		known := before.Check(f.profile, choices)
		for _, fault := range faults {
			if !slices.Contains(known, fault) {
				rows[fault.Row] = true
			}
		}
	}
	return len(rows), nil
}

// plans keeps a few earlier versions of plans.
type plans struct {
	sync.Mutex
	kept map[planVersion]*filing.Plan
}

type planVersion struct {
	batch   *catalog.Batch
	version uint32
}

func (n *notifier) earlierPlan(ctx context.Context, b *catalog.Batch, version uint32) (*filing.Plan, error) {
	n.plans.Lock()
	defer n.plans.Unlock()
	key := planVersion{b, version}
	if n.plans.kept[key] == nil {
		rows, err := n.site.DB.PlanRows(ctx, b.Code, version)
		if err != nil {
			return nil, err
		}
		if n.plans.kept == nil || len(n.plans.kept) == 8 {
			n.plans.kept = map[planVersion]*filing.Plan{}
		}
		n.plans.kept[key] = filing.NewPlan(b.Batch, version, rows)
	}
	return n.plans.kept[key], nil
}
