package student

import (
	"fmt"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/offers"
)

// listRequest is a list of choices that need not be saved, or even valid.
type listRequest struct {
	Choices []filing.Choice `json:"choices"`
}

func (l listRequest) validate() error {
	if l.Choices == nil {
		return api.Missing("choices")
	}
	// Twice the most that is saved, since an import may be added to a full list.
	if most := 2 * filing.MaxChoices; len(l.Choices) > most {
		return api.Invalid(fmt.Sprintf("a list holds %d choices at most", most))
	}
	for i, choice := range l.Choices {
		if most := 2 * filing.MaxMajorsPerChoice; len(choice.Majors) > most {
			return api.Invalid(fmt.Sprintf("choice %d has more than %d majors", i+1, most))
		}
	}
	return nil
}

// batchAndProfile is what most requests about a batch start from.
func (s *Service) batchAndProfile(c *gin.Context, caller api.Caller) (*catalog.Batch, *filing.Profile, error) {
	b, err := s.batch(c.Param("batch"))
	if err != nil {
		return nil, nil, err
	}
	r, err := s.readWithProfile(c.Request.Context(), caller)
	return b, r.profile, err
}

// readList decodes a request that holds a list, and is otherwise batchAndProfile.
func (s *Service) readList(c *gin.Context, caller api.Caller, body interface{ validate() error }) (*catalog.Batch, *filing.Profile, error) {
	if err := api.Decode(c, body); err != nil {
		return nil, nil, err
	}
	if err := body.validate(); err != nil {
		return nil, nil, err
	}
	return s.batchAndProfile(c, caller)
}

// earlierPlan returns the version that choices were made from, or nil if there is nothing to compare.
// Filing goes on while SQL is away, and the comparison is made once it is back.
func (s *Service) earlierPlan(b *catalog.Batch, version uint32) *filing.Plan {
	if version == 0 || version >= b.Plan.Version {
		return nil
	}
	plan, _ := s.site.Catalog.Plan(b, version)
	return plan
}

func (s *Service) postCheck(c *gin.Context, caller api.Caller) error {
	var body struct {
		listRequest
		Since    uint32 `json:"since"`
		Describe bool   `json:"describe"`
	}
	b, profile, err := s.readList(c, caller, &body)
	if err != nil {
		return err
	}
	answer := struct {
		PlanVersion uint32          `json:"plan_version"`
		Errors      filing.Faults   `json:"errors"`
		Warnings    filing.Faults   `json:"warnings"`
		Changes     []offers.Change `json:"changes"`
		Offers      []offers.Offer  `json:"offers"`
	}{
		b.Plan.Version, append(filing.Faults{}, b.Plan.Check(profile, body.Choices)...),
		append(filing.Faults{}, b.Plan.Warn(profile, body.Choices)...), []offers.Change{}, []offers.Offer{},
	}
	if earlier := s.earlierPlan(b, body.Since); earlier != nil {
		answer.Changes = offers.Changes(earlier, b.Plan, profile.EffectiveTrack(), body.Choices)
		if body.Describe {
			// A row that has since been withdrawn still needs its name.
			answer.Offers = offers.Describe(earlier, profile, body.Choices)
		}
	}
	if body.Describe {
		answer.Offers = append(answer.Offers, offers.Describe(b.Plan, profile, body.Choices)...)
	}
	return sendPacked(c, &answer)
}
