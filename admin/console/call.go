package console

import (
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"zhiyuan/admin/job"
	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
)

const (
	sessionCookie = "zhiyuan_staff"
	// staffHeader carries the login that a page believes it serves. No other site's page can send it.
	staffHeader = "X-Staff"
	// unattendedHeader marks a request that a page made by itself, which keeps no session alive.
	unattendedHeader = "X-Unattended"
)

// call is a request whose caller, and all that its address names, have been checked.
// Handlers take places and candidates from here, never from the request.
type call struct {
	*gin.Context
	ctx     context.Context
	account staff.Account
	// place is what the caller may see of the place asked for.
	place   search.Place
	batch   *catalog.Batch
	subject *subject
}

// subject is the candidate whom a request is about.
type subject struct {
	search.Subject
	id      ledger.Candidate
	batches []*catalog.Batch
	view    ledger.View
}

func (s *subject) revision() uint32 { return s.view.Versions[0].Entry.Revision }

func (s *Service) admit(c *gin.Context, roles []staff.Role) (r *call, err error) {
	r = &call{Context: c, ctx: c.Request.Context()}
	if roles == nil {
		return r, nil
	}
	if r.account, err = s.authenticate(c); err != nil {
		return nil, err
	}
	if err := s.paces.requests.Admit(r.account.Login); err != nil {
		return nil, err
	}
	if !slices.Contains(roles, r.account.Role) {
		return nil, errForbidden
	}
	place := c.QueryArray("place")
	if len(place) > search.ClassDepth || slices.ContainsFunc(place, func(name string) bool { return !plainText(name) }) {
		return nil, api.Invalid("a place is the names of a district, a school and a class at most")
	}
	if r.place, err = r.account.Narrow(place); err != nil {
		return nil, err
	}
	if code := c.Param("batch"); code != "" {
		if r.batch = s.site.Catalog.Snapshot().Batch(code); r.batch == nil {
			return nil, errNoBatch
		}
	}
	if number := c.Param("number"); number != "" {
		r.subject, err = s.readSubject(r, number)
	}
	return r, err
}

func (s *Service) authenticate(c *gin.Context) (staff.Account, error) {
	scheme, token, _ := strings.Cut(c.GetHeader("Authorization"), " ")
	bearer := strings.EqualFold(scheme, "Bearer")
	if !bearer {
		token, _ = c.Cookie(sessionCookie)
	}
	account, err := s.accountOf(c.Request, sessionKey{token, c.GetHeader(unattendedHeader) != ""})
	switch named := c.GetHeader(staffHeader); {
	case err != nil:
	case named != "" && named != account.Login:
		err = staff.ErrNoSession
	case named == "" && !bearer && c.Request.Method != http.MethodGet:
		err = api.Invalid("a change made with the cookie needs the header " + staffHeader)
	}
	return account, err
}

type sessionKey struct {
	token      string
	unattended bool
}

// accountOf goes by memory for a look, and never for a change.
func (s *Service) accountOf(r *http.Request, key sessionKey) (staff.Account, error) {
	check := func(ctx context.Context) (staff.Account, error) {
		return s.staff.Authenticate(ctx, key.token, key.unattended)
	}
	if r.Method != http.MethodGet {
		return check(r.Context())
	}
	return s.sessions.get(r.Context(), key, check)
}

// sight is what the caller may know of the states in a batch.
func (c *call) sight(b *catalog.Batch) search.Sight {
	if b == nil || isOfficer(c.account) {
		return search.Sight{}
	}
	return search.SchoolSight(b.Batch)
}

// readSubject answers alike for a candidate who does not exist and for one outside the caller's scope.
func (s *Service) readSubject(c *call, examNumber string) (_ *subject, err error) {
	found := &subject{batches: s.site.Catalog.Snapshot().Batches}
	if found.id, err = s.site.DB.ByExamNumber(c.ctx, examNumber); err != nil {
		return nil, err
	}
	if found.view, err = s.site.Ledger.Read(c.ctx, found.id, search.Documents(found.batches...)...); err != nil {
		return nil, err
	}
	if found.Subject, err = search.ReadSubject(s.site.Codec, found.view); err != nil {
		return nil, err
	}
	if !c.account.Sees(search.PlaceOf(found.Profile)) {
		return nil, ledger.ErrNotFound
	}
	return found, nil
}

func (s *Service) job(c *call) job.Job { return job.Job{Site: s.site, Operator: c.account.Operator()} }

// record puts a look at something on record. What cannot be recorded is not shown.
func (s *Service) record(c *call, action, subject string, detail gin.H) error {
	detail["address"] = api.OriginOf(c.Context).Address
	return s.site.DB.Audit(c.ctx, *staff.Record(c.account.Operator(), action, subject, "done", detail))
}

// reasoned is a request that says why.
type reasoned struct {
	Reason string `json:"reason"`
}

const maxReason = 200

func (r reasoned) check() error {
	if n := utf8.RuneCountInString(strings.TrimSpace(r.Reason)); n == 0 || n > maxReason {
		return errNoReason
	}
	return nil
}

func (c *call) decode(body interface{ check() error }) error {
	if err := api.Decode(c.Context, body); err != nil {
		return err
	}
	return body.check()
}

func (c *call) answer(v any) error { return api.JSON(c.Context, v) }

// done answers a change that has nothing to tell.
func (c *call) done(err error) error {
	if err != nil {
		return err
	}
	return c.answer(struct{}{})
}

func isGone(err error) bool { return errors.Is(err, ledger.ErrNotFound) }
