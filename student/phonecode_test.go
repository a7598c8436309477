package student_test

import (
	"net/http"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/api/apitest"
	"zhiyuan/internal/gateway"
	"zhiyuan/internal/gateway/gatewaytest"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/sitetest"
)

func withGateway(t *testing.T, s *sitetest.Site) *gatewaytest.Gateway {
	t.Helper()
	g := gatewaytest.Start(t)
	s.Config.Gateway = g.Config
	return g
}

// texted asks for a code, and reads it from the phone.
func texted(t *testing.T, c apitest.Client, g *gatewaytest.Gateway, path string, body object, kind gateway.Kind, p sitetest.Person) object {
	t.Helper()
	var sent struct{ ID string }
	c.Do(http.MethodPost, path+"/phone-code", body).OK(&sent)
	text := g.Await(t, kind)
	require.Equal(t, p.Phone, text.Phone)
	require.Contains(t, text.Text, "验证码"+text.Values["code"])
	return object{"id": sent.ID, "answer": text.Values["code"]}
}

func mistyped(code object) object { return object{"id": code["id"], "answer": "1234"} }

func TestActivatingNeedsTheCodeFromThePhone(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		const path = "/api/v1/activation"
		g := withGateway(t, s)
		c, p := visitor(t, s), s.Register(sitetest.Profile(1))
		claim := object{"id_number": p.IDNumber, "code": p.Code}
		c.Do(http.MethodPost, path, activation(p)).Refused(http.StatusForbidden, "phone_code_required")
		c.Do(http.MethodPost, path+"/phone-code", object{"id_number": p.IDNumber, "code": "0"}).Refused(http.StatusUnauthorized, "activation_failed")

		code := texted(t, c, g, path, claim, gateway.ActivationCode, p)
		c.Do(http.MethodPost, path+"/phone-code", claim).Refused(http.StatusTooManyRequests, "phone_code_just_sent")
		c.Do(http.MethodPost, path, with(activation(p), "phone_code", mistyped(code))).Refused(http.StatusForbidden, "phone_code_wrong")
		enter(c, "activation", with(activation(p), "phone_code", code))
		enter(c, "activation", with(activation(p), "phone_code", code)) // as if the first answer was lost

		shadow, phoneless := sitetest.Profile(2), sitetest.Profile(3)
		shadow.Shadow, phoneless.Phone = true, ""
		for _, p := range []sitetest.Person{s.Register(shadow), s.Register(phoneless)} {
			c.Do(http.MethodPost, path+"/phone-code", object{"id_number": p.IDNumber, "code": p.Code}).Refused(http.StatusForbidden, "no_phone_codes")
			enter(c, "activation", activation(p))
		}
		assert.Empty(t, g.Take())
	})
}

func TestACodeThatWasNotSentCanBeAskedForAgain(t *testing.T) {
	t.Parallel()
	s := sitetest.Embedded(t)
	g := withGateway(t, s)
	c, p := visitor(t, s), s.Register(sitetest.Profile(1))
	claim := object{"id_number": p.IDNumber, "code": p.Code}
	g.Down.Store(true)
	c.Do(http.MethodPost, "/api/v1/activation/phone-code", claim).Refused(http.StatusServiceUnavailable, "gateway_unavailable")
	assert.Greater(t, g.Refused.Load(), int32(1))
	g.Down.Store(false)
	code := texted(t, c, g, "/api/v1/activation", claim, gateway.ActivationCode, p)

	stopClock(s)(11 * time.Minute)
	c.Do(http.MethodPost, "/api/v1/activation", with(activation(p), "phone_code", code)).Refused(http.StatusForbidden, "phone_code_expired")
}

func TestADeadGatewayHoldsOnlySoManyRequests(t *testing.T) {
	t.Parallel()
	s := sitetest.Embedded(t)
	g := withGateway(t, s)
	c, claims := visitor(t, s), make([]object, 80)
	for i := range claims {
		p := s.Register(sitetest.Profile(i + 1))
		claims[i] = object{"id_number": p.IDNumber, "code": p.Code}
	}
	g.Down.Store(true)
	var asking sync.WaitGroup
	statuses := make([]int, len(claims))
	for i, claim := range claims {
		asking.Go(func() { statuses[i] = c.Do(http.MethodPost, "/api/v1/activation/phone-code", claim).Code })
	}
	asking.Wait()
	require.Contains(t, statuses, http.StatusTooManyRequests)

	// Being turned away has not spent the minute's code.
	g.Down.Store(false)
	c.Do(http.MethodPost, "/api/v1/activation/phone-code", claims[slices.Index(statuses, http.StatusTooManyRequests)]).OK(nil)
}

func TestResetByPhone(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		const path = "/api/v1/reset"
		before, p := candidate(t, s, 1)
		_, guessed := candidate(t, s, 2)
		before.Do(http.MethodPost, path+"/phone-code", object{"id_number": p.IDNumber}).Refused(http.StatusForbidden, "no_phone_codes")
		g := withGateway(t, s)
		c, waiting, unknown := visitor(t, s), s.Register(sitetest.Profile(3)), sitetest.Profile(4)
		c.Do(http.MethodPost, path+"/phone-code", object{"id_number": p.IDNumber}).Refused(http.StatusUnauthorized, "captcha_required")

		wait, asks := stopClock(s), map[string]object{}
		wait(-2 * time.Second)
		for _, id := range []string{p.IDNumber, guessed.IDNumber, waiting.IDNumber, unknown.IDNumber} {
			asks[id] = object{"id_number": id, "captcha": solve(c, s, id)}
		}
		wait(2 * time.Second)
		reset := func(id string, code object) object {
			return object{"id_number": id, "phone_code": code, "key": keys.PasswordKey{7}}
		}
		for _, id := range []string{waiting.IDNumber, unknown.IDNumber, guessed.IDNumber} {
			var code object
			c.Do(http.MethodPost, path+"/phone-code", asks[id]).OK(&code)
			for range 5 {
				c.Do(http.MethodPost, path, reset(id, mistyped(code))).Refused(http.StatusForbidden, "phone_code_wrong")
			}
			if code["answer"] = "0"; id == guessed.IDNumber {
				code["answer"] = g.Await(t, gateway.ResetCode).Values["code"]
			}
			c.Do(http.MethodPost, path, reset(id, code)).Refused(http.StatusForbidden, "phone_code_expired")
		}

		code := texted(t, c, g, path, asks[p.IDNumber], gateway.ResetCode, p)
		c.Do(http.MethodPost, path, reset(guessed.IDNumber, code)).Refused(http.StatusForbidden, "phone_code_expired")
		enter(c, "reset", reset(p.IDNumber, code))
		c.Do(http.MethodPost, path, reset(p.IDNumber, code)).Refused(http.StatusForbidden, "phone_code_wrong")
		before.Do(http.MethodGet, "/api/v1/me", nil).Refused(http.StatusUnauthorized, "session_ended")
		c.Do(http.MethodPost, session, signIn(p)).Refused(http.StatusUnauthorized, "sign_in_failed")
		enter(c, "session", object{"id_number": p.IDNumber, "key": keys.PasswordKey{7}})
		assert.Empty(t, g.Take(), "nothing goes to an account that is not active")
	})
}

func TestConfirmingCanDemandACode(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		s.PutBatch(sitetest.Batch(), sitetest.Rows())
		c, p := candidate(t, s, 1)
		g := withGateway(t, s)
		s.Config.Gateway.CodeToConfirm = true
		c.Handler = newRouter(t, s)
		save(c, 0, sitetest.Choices(1)).OK(nil)
		at := func(revision int) object { return object{"base_revision": revision, "key": p.Key} }

		c.Do(http.MethodPost, benke+"/confirm", at(1)).Refused(http.StatusForbidden, "phone_code_required")
		code := texted(t, c, g, benke, object{"base_revision": 1}, gateway.ConfirmCode, p)
		for range 7 { // repeats, as after lost answers
			c.Do(http.MethodPost, benke+"/confirm", with(at(1), "phone_code", code)).OK(nil)
		}
		c.Do(http.MethodPost, benke+"/unconfirm", at(2)).OK(nil)
		c.Do(http.MethodPost, benke+"/confirm", with(at(3), "phone_code", code)).Refused(http.StatusForbidden, "phone_code_expired")
	})
}
