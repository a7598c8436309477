// Package console is the staff's HTTP service. No route of it writes a form or
// shows a choice; choices leave only in the files of a sealed batch.
package console

import (
	"context"
	"net/http"
	"net/netip"
	"slices"
	"sync"

	"github.com/gin-gonic/gin"

	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/search"
	"zhiyuan/internal/site"
)

// Service answers the console's requests, and runs its background jobs.
type Service struct {
	site    *site.Site
	staff   staff.Directory
	finder  *search.Finder
	limiter *api.Limiter
	paces   paces
	shards  shardWatch

	sessions recent[sessionKey, staff.Account]
	classes  recent[classKey, *listed]

	// jobs ends when the service closes, and the running jobs with it.
	jobs    context.Context
	stop    context.CancelFunc
	running sync.WaitGroup
	// Extensions have slots of their own, so that no number of imports keeps one out.
	slots, extensionSlots chan struct{}
}

// New makes the service. Close it after its server has stopped.
func New(s *site.Site) (*Service, error) {
	finder, err := search.NewFinder(s)
	if err != nil {
		return nil, err
	}
	service := &Service{site: s, staff: staff.Directory{Site: s}, finder: finder}
	service.slots, service.extensionSlots = make(chan struct{}, maxJobs), make(chan struct{}, maxJobs)
	service.limiter, service.paces = api.NewLimiter(s.Config.Limits, s.Keys), newPaces(s.Config.Limits)
	service.jobs, service.stop = context.WithCancel(context.Background())
	service.running.Go(service.forgetJobs)
	return service, nil
}

// Close stops the jobs that are running. Each can be started again.
func (s *Service) Close() error {
	s.stop()
	s.running.Wait()
	return s.finder.Close()
}

var (
	anyone    []staff.Role
	everybody = staff.Roles
	keepers   = []staff.Role{staff.Class, staff.School, staff.District, staff.Province}
	overseers = []staff.Role{staff.School, staff.District, staff.Province}
	officers  = []staff.Role{staff.District, staff.Province}
	inquirers = []staff.Role{staff.District, staff.Province, staff.Auditor}
	auditors  = []staff.Role{staff.Province, staff.Auditor}
	province  = []staff.Role{staff.Province}
)

// Mount adds the routes. Each names the roles that it is for; admit then applies the caller's scope.
func (s *Service) Mount(v1 *gin.RouterGroup) {
	group := v1.Group("/console", api.Handle(s.allow), s.limiter.Middleware(func(*gin.Context, keys.Token, *api.Problem) {}))
	route := func(method, path string, roles []staff.Role, handle func(*call) error) {
		group.Handle(method, path, api.Handle(func(c *gin.Context) error {
			call, err := s.admit(c, roles)
			if err == nil {
				err = handle(call)
			}
			if err == nil && method != http.MethodGet {
				// Whoever has changed something on this node sees it at once.
				s.sessions.forget()
				s.classes.forget()
			}
			return problemOf(err)
		}))
	}
	route(http.MethodGet, "/site", anyone, s.getSite)
	route(http.MethodPost, "/enrolment", anyone, s.enrol)
	route(http.MethodPost, "/session", anyone, s.signIn)
	route(http.MethodDelete, "/session", everybody, s.signOut)
	route(http.MethodGet, "/me", everybody, s.getMe)

	route(http.MethodGet, "/batches", everybody, s.listBatches)
	route(http.MethodGet, "/places", keepers, s.listPlaces)
	route(http.MethodGet, "/batches/:batch/progress", keepers, s.getProgress)
	route(http.MethodGet, "/batches/:batch/candidates", keepers, s.listCandidates)
	route(http.MethodPost, "/batches/:batch/downloads", keepers, paced(s.paces.reports, s.downloadCandidates))

	route(http.MethodPost, "/candidates", officers, s.addCandidate)
	route(http.MethodGet, "/candidates/:number", keepers, s.getCandidate)
	route(http.MethodPost, "/candidates/:number/reveal", keepers, paced(s.paces.reveals, s.reveal))
	route(http.MethodPost, "/candidates/:number/corrections", keepers, s.correct)
	route(http.MethodPost, "/candidates/:number/suspension", officers, s.suspend)
	route(http.MethodPost, "/candidates/:number/reset", officers, s.resetPassword)
	route(http.MethodGet, "/candidates/:number/timeline", inquirers, s.getTimeline)

	route(http.MethodGet, "/flags", inquirers, s.listFlags)
	route(http.MethodGet, "/flags/candidates", inquirers, s.listFlagged)
	route(http.MethodGet, "/audit", auditors, s.listAudit)
	route(http.MethodPost, "/audit/check", auditors, paced(s.paces.reports, s.checkAudit))

	route(http.MethodGet, "/staff", overseers, s.listStaff)
	route(http.MethodPost, "/staff", overseers, s.inviteStaff)
	route(http.MethodPost, "/staff/:login/reset", overseers, s.resetStaff)
	route(http.MethodPost, "/staff/:login/access", overseers, s.setAccess)

	route(http.MethodGet, "/health", province, s.getHealth)
	route(http.MethodPost, "/imports/:kind", province, s.startImport)
	route(http.MethodPost, "/batches/:batch/extensions", province, s.extend)
	route(http.MethodPost, "/batches/:batch/extensions/withdrawal", province, s.withdraw)
	route(http.MethodPost, "/batches/:batch/seal", province, s.seal)
	route(http.MethodPost, "/batches/:batch/reopening", province, s.reopen)
	route(http.MethodPost, "/batches/:batch/exports", province, s.export)
	route(http.MethodGet, "/controls", province, s.getControls)
	route(http.MethodPost, "/switches", province, s.setSwitch)
	route(http.MethodPost, "/blocks", province, s.addBlock)
	route(http.MethodPost, "/blocks/lifting", province, s.liftBlock)
	route(http.MethodGet, "/jobs", province, s.listJobs)
	route(http.MethodGet, "/jobs/:id", province, s.getJob)
	route(http.MethodGet, "/jobs/:id/files/:name", province, s.getJobFile)
}

func (s *Service) allow(c *gin.Context) error {
	networks := s.site.Config.Console.Allow
	if len(networks) == 0 {
		return nil
	}
	if from := api.OriginOf(c).Address; !slices.ContainsFunc(networks, func(n netip.Prefix) bool { return n.Contains(from) }) {
		return errAddress
	}
	return nil
}
