package student

import (
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/repeat"
)

const (
	phoneCodeDigits = 8
	phoneCodeLife   = 10 * time.Minute
	phoneCodeTries  = 5
)

// They are 403s, as a 401 would tell a page that its session is over.
var (
	errPhoneCodeRequired = &api.Problem{Status: http.StatusForbidden, Code: "phone_code_required", Detail: "this needs a code from the phone on file"}
	errPhoneCode         = &api.Problem{Status: http.StatusForbidden, Code: "phone_code_wrong", Detail: "the code from the phone is wrong"}
	errPhoneCodeOver     = &api.Problem{Status: http.StatusForbidden, Code: "phone_code_expired", Detail: "this code is too old, or was tried too often; ask for another"}
	errNoPhoneCodes      = &api.Problem{Status: http.StatusForbidden, Code: "no_phone_codes", Detail: "no code is sent for this"}
	errCodeJustSent      = &api.Problem{Status: http.StatusTooManyRequests, Code: "phone_code_just_sent", Detail: "one code is sent a minute", RetryAfter: 60}
	errTooManyCodes      = &api.Problem{Status: http.StatusForbidden, Code: "too_many_phone_codes", Detail: "no more codes are sent today; ask the district office"}
	errGateway           = &api.Problem{Status: http.StatusServiceUnavailable, Code: "gateway_unavailable", Detail: "the code could not be sent", RetryAfter: 5}
	errTexting           = &api.Problem{Status: http.StatusTooManyRequests, Code: "busy", Detail: "too many codes are being sent", RetryAfter: 2}
)

// errand is what a code is for. Each is rationed apart, so a stranger who asks for resets holds up no confirmation.
type errand struct {
	kind   gateway.Kind
	lookup ledger.Lookup
	// detail narrows it: for a confirmation, to the batch and revision.
	detail string
}

func (e errand) about() string { return fmt.Sprintf("%s:%x:%s", e.kind, e.lookup, e.detail) }

// codeFor lapses with the phone number and with the password, so setting a password spends it.
func codeFor(challenge keys.Challenge, a *account) string {
	return challenge.Answer(phoneCodeDigits, fmt.Sprint(a.candidate, a.profile.Phone, a.profile.CodeIssue, a.credentialEntry.HeadOrZero().Digest))
}

func (s *Service) reachable(a *account) bool { return s.gateway != nil && gateway.Reaches(a.profile) }

func (s *Service) errandTime(e errand) time.Time {
	return s.site.Ledger.Now(ledger.NewCandidate(e.lookup.Slot(), 0))
}

// ration counts a code against the minute's one and the day's allowance, or with -1 gives it back.
func (s *Service) ration(ctx context.Context, e errand, add int) error {
	daily, name := 30, fmt.Sprintf("%s:%x", e.kind, e.lookup)
	if e.kind == gateway.ResetCode {
		daily = 5 // anybody can ask for these
	}
	switch n, err := s.site.Ledger.Count(ctx, e.lookup.Slot(), name+":minute", add, time.Minute); {
	case err != nil:
		return err
	case n > 1 && add > 0:
		return errCodeJustSent
	}
	n, err := s.site.Ledger.Count(ctx, e.lookup.Slot(), name+":day", add, 24*time.Hour)
	if n > daily {
		return errTooManyCodes
	}
	return err
}

// deliver goes straight to the gateway: somebody is waiting, and a queue would have to hold the code.
func (s *Service) deliver(ctx context.Context, e errand, challenge keys.Challenge, a *account, batch string) error {
	m := gateway.Message{ID: challenge.ID, Kind: e.kind, Phone: a.profile.Phone, Values: gateway.Values{"code": codeFor(challenge, a)}}
	if batch != "" {
		m.Values["batch"] = batch
	}
	return repeat.Until(ctx, time.Second, codePatience, func(ctx context.Context) error { return s.gateway.Send(ctx, m) })
}

// sendCode answers with the challenge of a code that the gateway has taken.
func (s *Service) sendCode(c *gin.Context, e errand, a *account, batch string) error {
	ctx := context.WithoutCancel(c.Request.Context())
	if !s.reachable(a) {
		return errNoPhoneCodes
	}
	if !s.texting.take(c.Request.Context()) {
		return errTexting
	}
	defer s.texting.end()
	if err := s.ration(ctx, e, 1); err != nil {
		return err
	}
	challenge := s.site.Keys.NewChallenge(e.about(), s.errandTime(e))
	if err := s.deliver(ctx, e, challenge, a, batch); err != nil {
		_ = s.ration(ctx, e, -1) // at worst the candidate waits a minute
		return fmt.Errorf("%w: %w", errGateway, err)
	}
	return sendChallenge(c, challenge)
}

func sendChallenge(c *gin.Context, challenge keys.Challenge) error {
	return api.JSON(c, struct {
		ID string `json:"id"`
	}{challenge.ID})
}

// checkCode takes a nil account for an ID number that has none. Tries are counted
// for each challenge, whose ID only the asker has, so nobody can spend another's.
func (s *Service) checkCode(ctx context.Context, e errand, a *account, r *response, from ledger.Origin) error {
	if r == nil {
		return errPhoneCodeRequired
	}
	challenge, ok := s.site.Keys.OpenChallenge(r.ID, e.about())
	if !ok || s.errandTime(e).Sub(challenge.Issued) > phoneCodeLife {
		return errPhoneCodeOver
	}
	switch tries, err := s.site.Ledger.Count(ctx, e.lookup.Slot(), r.ID, 1, phoneCodeLife); {
	case err != nil:
		return err
	case tries > phoneCodeTries:
		return errPhoneCodeOver
	case a == nil:
		return errPhoneCode
	case !r.is(codeFor(challenge, a)):
		s.recordFailedSignIn(a, errPhoneCode.Code, from)
		return errPhoneCode
	}
	// A right one costs no try, so that a request that meets an outage can be repeated.
	_, err := s.site.Ledger.Count(ctx, e.lookup.Slot(), r.ID, -1, phoneCodeLife)
	return err
}
