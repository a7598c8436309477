package filing

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"zhiyuan/internal/seeded"
)

var (
	saving       = Request{Save, choices("0001/01/01/yes"), opens}
	abandoning   = Request{Save, nil, opens}
	confirming   = Request{Confirm, nil, opens}
	unconfirming = Request{Unconfirm, nil, opens}
)

func TestStateChanges(t *testing.T) {
	// What saving, abandoning, confirming and unconfirming lead to.
	for from, outcomes := range map[State][4]any{
		Blank:     {Saved, Abandoned, ErrNotSaved, ErrNotConfirmed},
		Saved:     {Saved, Abandoned, Confirmed, ErrNotConfirmed},
		Abandoned: {Saved, Abandoned, ErrNotSaved, ErrNotConfirmed},
		Confirmed: {ErrLocked, ErrLocked, ErrLocked, Saved},
	} {
		for i, r := range []Request{saving, abandoning, confirming, unconfirming} {
			next, err := Form{State: from}.Apply(r, smallPlan(Groups), physicist())
			var got any = next.State
			if err != nil {
				got = err
			}
			assert.Equal(t, outcomes[i], got, "%q, request %d", from, i)
		}
	}
}

func TestWhatCounts(t *testing.T) {
	for state, want := range map[State][2]bool{Blank: {}, Abandoned: {}, Saved: {true, false}, Confirmed: {true, true}} {
		f := Form{State: state}
		assert.Equal(t, want, [2]bool{f.Counts(&Batch{Counts: LastSaveCounts}), f.Counts(&Batch{Counts: ConfirmedCounts})}, state)
	}
}

func TestACorrectedPlanStopsConfirmingButNotUnconfirming(t *testing.T) {
	corrected := NewPlan(smallPlan(Groups).Batch, 8, nil)
	f, err := Form{State: Confirmed, PlanVersion: 7, Choices: saving.Choices}.Apply(unconfirming, corrected, physicist())
	require.NoError(t, err)
	assert.EqualValues(t, 7, f.PlanVersion)
	_, err = f.Apply(confirming, corrected, physicist())
	assert.EqualError(t, err, `choice 1: the plan has no college "0001"`)
}

func TestOnlyASaveChangesTheChoices(t *testing.T) {
	other, faulty := Request{Save, choices("0001/02/03/no"), opens}, Request{Save, choices("x/01/01/no"), opens}
	seeded.Check(t, func(t *rapid.T) {
		p, f, unconfirmed := smallPlan(Groups), Form{}, 0
		p.Batch.Unconfirms = new(rapid.IntRange(0, 2).Draw(t, "unconfirms"))
		for _, r := range rapid.SliceOfN(rapid.SampledFrom([]Request{saving, confirming, unconfirming, other, faulty, abandoning}), 20, 60).Draw(t, "requests") {
			next, err := f.Apply(r, p, physicist())
			if r.Act == Unconfirm && f.State == Confirmed {
				require.Equal(t, unconfirmed < *p.Batch.Unconfirms, err == nil)
			}
			if err != nil {
				continue
			}
			want := f.Choices
			switch r.Act {
			case Save:
				want = append([]Choice{}, r.Choices...)
			case Unconfirm:
				unconfirmed++
			}
			require.Equal(t, Form{f.Revision + 1, next.State, opens, 7, unconfirmed, want}, next)
			require.Empty(t, p.Check(physicist(), next.Choices))
			f = next
		}
	})
}

func TestChoicesDifferInAnyField(t *testing.T) {
	all := choices("1/1/1,2/yes 2/1/1,2/yes 1/2/1,2/yes 1/1/2,1/yes 1/1/1/yes 1/1/1,2/no 1/1/1,2/")
	for i, c := range all {
		for j, d := range all {
			assert.Equal(t, i == j, c.Equal(d), "%d and %d", i, j)
		}
	}
}

func TestWindows(t *testing.T) {
	after := func(hours int) time.Time { return closes.Add(time.Duration(hours) * time.Hour) }
	for name, c := range map[string]struct {
		extensions []Extension
		personal   map[string]time.Time
		want       time.Time
	}{
		"plain":            {nil, nil, closes},
		"for all":          {[]Extension{{"", after(1)}}, nil, after(1)},
		"for the district": {[]Extension{{"东区", after(3)}, {"", after(1)}}, nil, after(3)},
		"for others":       {[]Extension{{"西区", after(3)}}, map[string]time.Time{"zhuanke": after(5)}, closes},
		"personal":         {[]Extension{{"", after(1)}}, map[string]time.Time{"benke": after(5)}, after(5)},
		"never shorter":    {[]Extension{{"", after(-1)}}, map[string]time.Time{"benke": after(-2)}, closes},
	} {
		b, who := smallPlan(Groups).Batch, physicist()
		b.Extensions, b.ConfirmExtra, who.Extensions = c.extensions, 2*time.Hour, c.personal
		for act, end := range map[Act]time.Time{Save: c.want, Unconfirm: c.want, Confirm: c.want.Add(2 * time.Hour)} {
			assert.Equal(t, []error{ErrNotOpenYet, nil, nil, ErrWindowClosed}, []error{
				b.Admit(who, act, opens.Add(-1)), b.Admit(who, act, opens.UTC()), b.Admit(who, act, end.Add(-1)), b.Admit(who, act, end.UTC()),
			}, "%s, %s", name, act)
		}
	}
}

func TestSuspensionAndLaterRounds(t *testing.T) {
	b := smallPlan(Groups).Batch
	assert.Equal(t, ErrSuspended, b.Admit(&Profile{Suspended: true}, Save, opens))
	b.LaterRound = true
	assert.Equal(t, ErrNotListed, b.Admit(&Profile{Rounds: []string{"zhuanke"}}, Save, opens))
	assert.NoError(t, b.Admit(&Profile{Rounds: []string{"benke"}}, Save, opens))
}

func TestBatchValidation(t *testing.T) {
	for _, shape := range []Shape{Groups, Majors, Colleges} {
		assert.NoError(t, smallPlan(shape).Batch.Validate())
	}
	for want, spoil := range map[string]func(*Batch){
		"code":                        func(b *Batch) { b.Code = "a/b" },
		"name":                        func(b *Batch) { b.Name = "" },
		"shape must":                  func(b *Batch) { b.Shape = "group" },
		"choices must":                func(b *Batch) { b.Choices = MaxChoices + 1 },
		"majors_per_choice must be 1": func(b *Batch) { b.Shape = Majors },
		"majors at most":              func(b *Batch) { b.Choices, b.MajorsPerChoice = MaxChoices, MaxMajorsPerChoice },
		"counts":                      func(b *Batch) { b.Counts = "" },
		"closes":                      func(b *Batch) { b.Closes = b.Opens },
		"unconfirms":                  func(b *Batch) { b.Unconfirms = new(-1) },
		"extension":                   func(b *Batch) { b.Extensions = []Extension{{}} },
	} {
		b := smallPlan(Groups).Batch
		spoil(b)
		assert.ErrorContains(t, b.Validate(), want)
	}
}
