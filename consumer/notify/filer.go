package notify

import (
	"slices"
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
func (n *notifier) corrected(f filer, since uint32) (int, error) {
	plan, choices := f.batch.Plan, f.form.Choices
	open := f.batch.Admit(f.profile, filing.Save, n.now()) == nil
	if !open || len(choices) == 0 || since >= plan.Version {
		return 0, nil
	}
	before, err := n.site.Catalog.Plan(f.batch, since)
	if err != nil {
		return 0, err
	}
	faults := plan.Check(f.profile, choices)
	if len(faults) > 0 {
		known := before.Check(f.profile, choices)
		faults = slices.DeleteFunc(faults, func(fault filing.Fault) bool { return slices.Contains(known, fault) })
	}
	return len(offers.Affected(before, plan, f.profile.EffectiveTrack(), choices, faults)), nil
}
