// Package student is the candidate's service. It is the only code that writes a form.
package student

import (
	"context"
	"errors"
	"fmt"
	"runtime"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/site"
)

// Service does what candidates ask, on either backing.
type Service struct {
	site   *site.Site
	plans  *plans
	limits *api.Limiter
	// sheets bounds how many uploads are unpacked at once.
	sheets turns
	entrance
}

// New makes the service.
func New(s *site.Site) *Service {
	return &Service{
		site: s, limits: api.NewLimiter(s.Config.Limits, s.Keys), entrance: newEntrance(s),
		plans: newPlans(), sheets: newTurns(runtime.GOMAXPROCS(0) / 2),
	}
}

// Mount adds the candidate's routes.
func (s *Service) Mount(v1 *gin.RouterGroup) {
	v1 = v1.Group("", s.obeyControls, s.limits.Middleware(s.recordTurnedAway))
	s.mountEntrance(v1)
	v1.GET("/site", api.Handle(s.getSite))
	v1.POST("/activation", api.Handle(s.postActivation))
	v1.POST("/session", api.Handle(s.postSession))
	v1.DELETE("/session", s.signedIn(s.deleteSession))
	v1.GET("/me", s.signedIn(s.getMe))
	v1.PUT("/password", s.signedIn(s.putPassword))
	v1.GET("/history", s.signedIn(s.getHistory))
	v1.GET("/batches", s.signedIn(s.getBatches))

	v1.GET("/plans/:batch", api.Handle(s.getSearch))
	v1.GET("/plans/:batch/colleges/:college", api.Handle(s.getCollege))

	v1.GET("/forms/:batch", s.signedIn(s.getForm))
	v1.PUT("/forms/:batch", s.signedIn(s.putForm))
	v1.POST("/forms/:batch/confirm", s.signedIn(s.postWithPassword(filing.Confirm)))
	v1.POST("/forms/:batch/unconfirm", s.signedIn(s.postWithPassword(filing.Unconfirm)))
	v1.POST("/forms/:batch/check", s.signedIn(s.postCheck))
	v1.POST("/forms/:batch/sheet", s.signedIn(s.postSheet))
	v1.POST("/forms/:batch/list", s.signedIn(s.postList))
	v1.GET("/forms/:batch/revisions/:revision", s.signedIn(s.getRevision))
	v1.GET("/forms/:batch/revisions/:revision/receipt", s.signedIn(s.getReceipt))

	v1.GET("/receipts/keys", api.Handle(s.getPublicKeys))
	v1.POST("/receipts/check", api.Handle(s.postReceiptCheck))
}

// signedIn adapts a handler that needs a genuine token. The handler checks the
// session itself, through read, in the same round trip that fetches its documents.
func (s *Service) signedIn(h func(*gin.Context, api.Caller) error) gin.HandlerFunc {
	return api.Handle(func(c *gin.Context) error {
		caller, err := api.Authenticate(c, s.site.Keys)
		if err != nil {
			return err
		}
		return h(c, caller)
	})
}

// read returns the caller's documents, if their session holds.
func (s *Service) read(ctx context.Context, caller api.Caller, docs ...ledger.Document) ([]ledger.Version, error) {
	view, err := s.site.Ledger.Read(ctx, caller.Candidate, docs...)
	if err != nil {
		return nil, err
	}
	if view.Session != caller.Session || s.site.Ledger.Now(caller.Candidate).After(caller.Expires) {
		return nil, ledger.ErrSessionEnded
	}
	return view.Versions, nil
}

// record is a caller's profile, and the documents that were read with it.
type record struct {
	profile      *filing.Profile
	profileEntry *ledger.Entry
	documents    []ledger.Version
}

// readWithProfile is read with the profile too, which must be of the candidate that the page names.
func (s *Service) readWithProfile(ctx context.Context, caller api.Caller, docs ...ledger.Document) (record, error) {
	versions, err := s.read(ctx, caller, append([]ledger.Document{ledger.Profile}, docs...)...)
	if err != nil {
		return record{}, err
	}
	entry, err := settled(versions[0])
	if err != nil {
		return record{}, err
	}
	profile, err := s.site.Codec.Profile(entry)
	switch {
	case errors.Is(err, ledger.ErrNotFound), err == nil && caller.ExamNumber != "" && caller.ExamNumber != profile.ExamNumber:
		return record{}, ledger.ErrSessionEnded
	case err != nil:
		return record{}, err
	}
	return record{profile, entry, versions[1:]}, nil
}

// settled returns a document's entry, unless a change to it is in doubt.
func settled(v ledger.Version) (*ledger.Entry, error) {
	if v.Unsettled != nil {
		return nil, fmt.Errorf("%w: a change to the %s is not settled", ledger.ErrUnavailable, v.Unsettled.Document)
	}
	return v.Entry, nil
}

// afresh runs a read-decide-write step again while another change gets in
// between its read and its write, so that the answer rests on what is there now.
func afresh[T any](step func() (T, error)) (result T, err error) {
	for range 4 {
		if result, err = step(); !errors.Is(err, ledger.ErrStale) {
			return result, err
		}
	}
	return result, fmt.Errorf("%w: the documents keep changing", ledger.ErrUnavailable)
}
