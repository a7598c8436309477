package student

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/offers"
)

var errNoRevision = &api.Problem{Status: http.StatusNotFound, Code: "unknown_revision", Detail: "the form has no such revision"}

// filed is one settled revision of the caller's form.
type filed struct {
	batch   *catalog.Batch
	profile *filing.Profile
	entry   *ledger.Entry
	form    filing.Form
}

func (s *Service) readRevision(c *gin.Context, caller api.Caller) (f filed, err error) {
	if f.batch, err = s.batch(c.Param("batch")); err != nil {
		return f, err
	}
	r, err := s.readWithProfile(c.Request.Context(), caller, f.batch.Form)
	if err != nil {
		return f, err
	}
	newest := r.documents[0].Entry
	number, err := strconv.ParseUint(c.Param("revision"), 10, 32)
	if err != nil || number == 0 || uint32(number) > newest.HeadOrZero().Revision {
		return f, errNoRevision
	}
	if f.entry, err = s.walkBack(c.Request.Context(), newest, uint32(number)); err != nil {
		return f, err
	}
	f.profile = r.profile
	f.form, err = s.site.Codec.Form(f.entry)
	return f, err
}

// walkBack finds an earlier revision of e's document. The newest needs no SQL.
func (s *Service) walkBack(ctx context.Context, e *ledger.Entry, revision uint32) (*ledger.Entry, error) {
	ctx, cancel := context.WithTimeout(ctx, sqlPatience)
	defer cancel()
	for e.Revision > revision {
		earlier, err := s.site.DB.History(ctx, e.Key, e.Stamp, min(int(e.Revision-revision), 500))
		if err != nil {
			return nil, fmt.Errorf("%w: %w", errNoRecords, err)
		}
		if len(earlier) == 0 {
			break
		}
		for _, e = range earlier {
			if e.Revision <= revision {
				break
			}
		}
	}
	if e.Revision != revision {
		return nil, errNoRecords
	}
	return e, nil
}

// getRevision describes the choices by the plan as it was when they were saved.
func (s *Service) getRevision(c *gin.Context, caller api.Caller) error {
	f, err := s.readRevision(c, caller)
	if err != nil {
		return err
	}
	plan, err := s.site.Catalog.Plan(f.batch, f.form.PlanVersion)
	if err != nil {
		return fmt.Errorf("%w: %w", errNoRecords, err)
	}
	return sendPacked(c, struct {
		Form   filing.Form    `json:"form"`
		Offers []offers.Offer `json:"offers"`
	}{f.form, offers.Describe(plan, f.profile, f.form.Choices)})
}
