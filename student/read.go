package student

import (
	"context"
	"net/http"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
)

var errNoBatch = &api.Problem{Status: http.StatusNotFound, Code: "unknown_batch", Detail: "there is no such batch"}

func (s *Service) batch(code string) (*catalog.Batch, error) {
	if b := s.site.Catalog.Snapshot().Batch(code); b != nil {
		return b, nil
	}
	return nil, errNoBatch
}

func (s *Service) getForm(c *gin.Context, caller api.Caller) error {
	b, err := s.batch(c.Param("batch"))
	if err != nil {
		return err
	}
	v, err := s.readForm(c.Request.Context(), caller, b)
	if err != nil {
		return err
	}
	if v.Entry != nil && v.Unsettled == nil {
		return api.Packed(c, v.Entry.Content)
	}
	form, err := s.viewForm(v)
	if err != nil {
		return err
	}
	return api.JSON(c, &form)
}

// formView is a form, and a later revision of it if one is in doubt.
type formView struct {
	filing.Form
	Unsettled *filing.Form `json:"unsettled,omitempty"`
}

func (s *Service) viewForm(v ledger.Version) (view formView, err error) {
	if view.Form, err = s.site.Codec.Form(v.Entry); err != nil || v.Unsettled == nil {
		return view, err
	}
	later, err := s.site.Codec.Form(v.Unsettled)
	view.Unsettled = &later
	return view, err
}

// readForm fetches the profile only if there is an exam number to check against it.
func (s *Service) readForm(ctx context.Context, caller api.Caller, b *catalog.Batch) (ledger.Version, error) {
	var (
		r   record
		err error
	)
	if caller.ExamNumber == "" {
		r.documents, err = s.read(ctx, caller, b.Form)
	} else {
		r, err = s.readWithProfile(ctx, caller, b.Form)
	}
	if err != nil {
		return ledger.Version{}, err
	}
	return r.documents[0], nil
}
