package student

import (
	"bytes"
	"context"
	"crypto/subtle"
	"encoding/base64"
	"io"
	"math"
	"net/http"
	"time"

	"github.com/dchest/captcha"
	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

const (
	captchaDigits = 6
	captchaLife   = 5 * time.Minute
	// A captcha cannot be answered sooner than shortestWait, and the back-off stops at longestWait.
	shortestWait, longestWait = 2 * time.Second, time.Minute
)

var errDrawing = &api.Problem{Status: http.StatusTooManyRequests, Code: "busy", Detail: "too many captchas are being made", RetryAfter: 1}

// response answers a challenge: a captcha, or a code that was sent to a phone.
type response struct {
	ID     string `json:"id"`
	Answer string `json:"answer"`
}

func (r response) is(answer string) bool {
	return subtle.ConstantTimeCompare([]byte(filing.NormaliseID(r.Answer)), []byte(answer)) == 1
}

func captchaAbout(l ledger.Lookup) string { return "captcha:" + string(l[:]) }

// backOff is the age at which a captcha counts. It doubles with each failure past the credit. Every
// caller waits out their own captcha, so there is no turn that somebody else could take.
func backOff(debts ledger.Debts) time.Duration {
	var past uint32
	for _, i := range []int{numberHere, numberAnywhere} {
		if t := tallies[i]; debts[i] > t.Credit {
			past = max(past, (debts[i]-t.Credit-1)/t.Cost)
		}
	}
	return min(shortestWait<<min(past, 8), longestWait)
}

// passCaptcha excuses the attempt if the answer is right. An answer spends its captcha, unless it comes too soon to be looked at.
func (s *Service) passCaptcha(ctx context.Context, a *attempt, r response) error {
	challenge, ok := s.site.Keys.OpenChallenge(r.ID, captchaAbout(a.Lookup))
	age := a.now.Sub(challenge.Issued)
	if !ok || age > captchaLife {
		return errCaptchaRequired
	}
	debts, err := s.site.Ledger.Debts(ctx, &a.Attempt)
	if err != nil {
		return err
	}
	if wait := backOff(debts) - max(age, 0); wait > 0 {
		return &api.Problem{
			Status: http.StatusTooManyRequests, Code: "too_many_attempts", RetryAfter: int(math.Ceil(wait.Seconds())),
			Detail: "too many attempts have failed; wait, and send the same captcha again",
		}
	}
	switch uses, err := s.site.Ledger.Count(ctx, a.Lookup.Slot(), r.ID, 1, captchaLife); {
	case err != nil:
		return err
	case uses > 1 || !r.is(challenge.Answer(captchaDigits, "")):
		return errCaptchaRequired
	}
	a.Excuse()
	return nil
}

// postCaptcha shows each challenge once, as several drawings of one would give it away.
func (s *Service) postCaptcha(c *gin.Context) error {
	var body struct {
		IDNumber string `json:"id_number"`
		Spoken   string `json:"spoken"`
	}
	switch err := api.Decode(c, &body); {
	case err != nil:
		return err
	case body.IDNumber == "":
		return api.Missing("id_number")
	case body.Spoken != "" && body.Spoken != "zh" && body.Spoken != "en":
		return api.Invalid(`spoken is "zh" or "en"`)
	}
	// Drawing is dear, so however many ask, it gets only part of the node.
	if !s.drawing.take(c.Request.Context()) {
		return errDrawing
	}
	defer s.drawing.end()
	a := s.newAttempt(body.IDNumber, ledger.Origin{})
	challenge := s.site.Keys.NewChallenge(captchaAbout(a.Lookup), a.now)
	media, err := render(challenge, body.Spoken)
	if err != nil {
		return err
	}
	return api.JSON(c, struct {
		ID    string `json:"id"`
		Media string `json:"media"`
	}{challenge.ID, media})
}

// render returns a data: address of the digits, drawn or else spoken in a language.
func render(challenge keys.Challenge, spoken string) (string, error) {
	digits := []byte(challenge.Answer(captchaDigits, ""))
	for i := range digits {
		digits[i] -= '0'
	}
	var (
		media io.WriterTo
		kind  string
		out   bytes.Buffer
	)
	if spoken == "" {
		media, kind = captcha.NewImage(challenge.ID, digits, captcha.StdWidth, captcha.StdHeight), "image/png"
	} else {
		media, kind = captcha.NewAudio(challenge.ID, digits, spoken), "audio/wav"
	}
	_, err := media.WriteTo(&out)
	return "data:" + kind + ";base64," + base64.StdEncoding.EncodeToString(out.Bytes()), err
}
