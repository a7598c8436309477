package student

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

// errStaleBase is final, where ledger.ErrStale only asks for another look.
var errStaleBase = api.ProblemOf(ledger.ErrStale)

// Revision acknowledges a change to a form.
type Revision struct {
	Revision    uint32       `json:"revision"`
	State       filing.State `json:"state"`
	SavedAt     time.Time    `json:"saved_at"`
	PlanVersion uint32       `json:"plan_version"`
	Unconfirms  int          `json:"unconfirms"`
}

// Revise does an act to revision base of the caller's form. Choices are for filing.Save.
func (s *Service) Revise(ctx context.Context, caller api.Caller, batch string, base uint32, act filing.Act, choices []filing.Choice) (Revision, error) {
	// The deadline is judged on this moment, however long the rest takes.
	return s.submit(ctx, caller, batch, base, filing.Request{Act: act, Choices: choices, Arrival: s.site.Ledger.Now(caller.Candidate)})
}

func (s *Service) submit(ctx context.Context, caller api.Caller, batch string, base uint32, request filing.Request) (Revision, error) {
	b, err := s.batch(batch)
	if err != nil {
		return Revision{}, err
	}
	form, err := afresh(func() (filing.Form, error) { return s.revise(ctx, caller, b, base, request) })
	if err != nil && !errors.Is(err, ledger.ErrSessionEnded) {
		s.site.Events.Record(records.Event{
			Candidate: caller.Candidate, Kind: records.SaveRefused, Batch: b.Code, Reason: api.ProblemOf(err).Code,
			Last: request.Arrival, Origin: caller.Origin,
		})
	}
	return Revision{form.Revision, form.State, form.SavedAt, form.PlanVersion, form.Unconfirms}, err
}

func (s *Service) revise(ctx context.Context, caller api.Caller, b *catalog.Batch, base uint32, request filing.Request) (filing.Form, error) {
	r, err := s.readWithProfile(ctx, caller, b.Form)
	if err != nil {
		return filing.Form{}, err
	}
	previous, err := settled(r.documents[0])
	if err != nil {
		return filing.Form{}, err
	}
	// A new save replaces the choices, so it alone does not unpack them.
	form := dossier.Outline(previous)
	if request.Act != filing.Save || form.Revision != base {
		if form, err = s.site.Codec.Form(previous); err != nil {
			return filing.Form{}, err
		}
	}
	if form.Revision != base {
		if form.Revision > 0 && form.Revision-1 == base && repeats(request, previous.Action, form) {
			return form, nil
		}
		return filing.Form{}, errStaleBase
	}

	if form, err = form.Apply(request, b.Plan, r.profile); err != nil {
		return filing.Form{}, err
	}
	entry, err := s.site.Codec.FormEntry(dossier.Step{
		Candidate: caller.Candidate, Previous: previous, Action: ledger.Action(request.Act), Arrival: request.Arrival, Origin: caller.Origin,
	}, b.Form, form)
	if err != nil {
		return filing.Form{}, err
	}
	return form, s.site.Ledger.Append(ctx, ledger.Change{Entry: entry, Profile: r.profileEntry.Digest, Session: caller.Session})
}

// repeats reports whether the request asks for just what made the form's newest revision.
func repeats(r filing.Request, made ledger.Action, form filing.Form) bool {
	return made == ledger.Action(r.Act) && (r.Act != filing.Save || slices.EqualFunc(r.Choices, form.Choices, filing.Choice.Equal))
}

// room returns one choice more than a batch allows, all blank, for a decoder to fill. Growing
// each choice's majors one by one would take it half as long again.
func room(b *catalog.Batch) []filing.Choice {
	choices, each := make([]filing.Choice, b.Choices+1), b.MajorsPerChoice
	majors := make([]string, len(choices)*each)
	for i := range choices {
		choices[i].Majors = majors[i*each : i*each : (i+1)*each]
	}
	return choices
}

func (s *Service) putForm(c *gin.Context, caller api.Caller) error {
	b, err := s.batch(c.Param("batch"))
	if err != nil {
		return err
	}
	body := struct {
		BaseRevision *uint32         `json:"base_revision"`
		Choices      []filing.Choice `json:"choices"`
	}{Choices: room(b)}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.BaseRevision == nil:
		return api.Missing("base_revision")
	case body.Choices == nil, len(body.Choices) == b.Choices+1 && !slices.ContainsFunc(body.Choices, namesCollege):
		return api.Missing("choices")
	}
	revision, err := s.Revise(c.Request.Context(), caller, b.Code, *body.BaseRevision, filing.Save, body.Choices)
	if err != nil {
		return err
	}
	return api.JSON(c, &revision)
}

func namesCollege(c filing.Choice) bool { return c.College != "" }
