package student

import (
	"strconv"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/offers"
)

// batchView is a batch as it stands for one candidate. Nobody else's extensions are in it.
type batchView struct {
	Code            string        `json:"code"`
	Name            string        `json:"name"`
	Shape           filing.Shape  `json:"shape"`
	Choices         int           `json:"choices"`
	MajorsPerChoice int           `json:"majors_per_choice"`
	AdjustRequired  bool          `json:"adjust_required"`
	Counts          filing.Policy `json:"counts"`
	Unconfirms      *int          `json:"unconfirms,omitempty"`
	Practice        bool          `json:"practice"`
	LaterRound      bool          `json:"later_round"`
	Notice          string        `json:"notice,omitempty"`
	Sealed          bool          `json:"sealed"`
	PlanVersion     uint32        `json:"plan_version"`
	offers.Facets

	Opens         time.Time   `json:"opens"`
	Closes        time.Time   `json:"closes"`
	ConfirmCloses time.Time   `json:"confirm_closes"`
	Suspended     bool        `json:"suspended"`
	Closed        *offers.Bar `json:"closed,omitempty"`
	Form          formView    `json:"form"`
	Affected      []int       `json:"affected"`
}

func (s *Service) getBatches(c *gin.Context, caller api.Caller) error {
	batches := s.site.Catalog.Snapshot().Batches
	r, err := s.readWithProfile(c.Request.Context(), caller, formsOf(batches)...)
	if err != nil {
		return err
	}
	views := []batchView{}
	for i, b := range batches {
		// Whoever has filed in a round goes on seeing it, even if taken off its list.
		if !b.OpenTo(r.profile) && r.documents[i].Entry == nil {
			continue
		}
		form, err := s.viewForm(r.documents[i])
		if err != nil {
			return err
		}
		views = append(views, s.viewBatch(b, r.profile, form))
	}
	return sendPacked(c, struct {
		Now     time.Time   `json:"now"`
		Batches []batchView `json:"batches"`
	}{s.site.Ledger.Now(caller.Candidate).In(filing.China), views})
}

func formsOf(batches []*catalog.Batch) []ledger.Document {
	forms := make([]ledger.Document, len(batches))
	for i, b := range batches {
		forms[i] = b.Form
	}
	return forms
}

func (s *Service) viewBatch(b *catalog.Batch, p *filing.Profile, form formView) batchView {
	saving := b.Window(p, filing.Save)
	reason, line := b.BelowLine(p)
	return batchView{
		Code: b.Code, Name: b.Name, Shape: b.Shape, Choices: b.Choices, MajorsPerChoice: b.MajorsPerChoice,
		AdjustRequired: b.AdjustRequired, Counts: b.Counts, Unconfirms: b.Unconfirms, Practice: b.Practice,
		LaterRound: b.LaterRound, Notice: b.Notice, Sealed: b.Sealed, PlanVersion: b.Plan.Version, Facets: s.plans.index(b).Facets(),

		Opens: saving.Opens, Closes: saving.Closes, ConfirmCloses: b.Window(p, filing.Confirm).Closes,
		Suspended: p.Suspended || !b.OpenTo(p), Closed: offers.BarOf(reason, strconv.FormatFloat(line, 'f', -1, 64)),
		Form: form, Affected: s.affected(b, p, form.Form),
	}
}

// affected lists the rows of a saved form that a corrected plan or profile has changed or made invalid.
func (s *Service) affected(b *catalog.Batch, p *filing.Profile, form filing.Form) []int {
	return offers.Affected(s.earlierPlan(b, form.PlanVersion), b.Plan, p.EffectiveTrack(), form.Choices, b.Plan.Check(p, form.Choices))
}
