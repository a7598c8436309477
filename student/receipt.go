package student

import (
	"errors"
	"maps"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/receipt"
)

// getReceipt signs on request, which keeps signing off the path of a save.
func (s *Service) getReceipt(c *gin.Context, caller api.Caller) error {
	f, err := s.readRevision(c, caller)
	if err != nil {
		return err
	}
	r := receipt.Receipt{Choices: f.form.Choices, Statement: receipt.Statement{
		Site: s.site.Config.Name, ExamNumber: f.profile.ExamNumber, Name: f.profile.Name,
		Batch: f.batch.Code, BatchName: f.batch.Name, Practice: f.batch.Practice,
		Revision: f.form.Revision, State: f.form.State, SavedAt: f.form.SavedAt, PlanVersion: f.form.PlanVersion,
		Entry: f.entry.Digest.String(),
	}}
	text, err := r.Sign(s.site.Keys.SigningKey())
	if err != nil {
		return err
	}
	return api.JSON(c, struct {
		Text      string            `json:"text"`
		Statement receipt.Statement `json:"statement"`
	}{text, r.Statement})
}

func (s *Service) getPublicKeys(c *gin.Context) error {
	c.Data(http.StatusOK, "text/plain; charset=utf-8", receipt.MarshalKeys(s.site.Keys.PublicKeys()))
	return nil
}

// postReceiptCheck is public. It reads no store, so it tells nothing that the receipt does not.
func (s *Service) postReceiptCheck(c *gin.Context) error {
	var body struct {
		Text *string `json:"text"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.Text == nil:
		return api.Missing("text")
	}
	r, err := receipt.Verify(*body.Text, slices.Collect(maps.Values(s.site.Keys.PublicKeys())))
	if invalid, failed := errors.AsType[receipt.Invalid](err); failed {
		return &api.Problem{Status: http.StatusUnprocessableEntity, Code: string(invalid), Detail: invalid.Error()}
	}
	return api.JSON(c, &r)
}
