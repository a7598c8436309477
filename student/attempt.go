package student

import (
	"context"
	"encoding/binary"
	"errors"
	"net/http"
	"time"

	"github.com/cespare/xxhash/v2"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
)

// Failures are tallied three ways. Past any tally's credit an attempt needs a captcha, and never
// more than that: classmates share an address and know each other's ID numbers, so a refusal would be a weapon.
const (
	numberHere = iota
	numberAnywhere
	networkAnyNumber
)

// Each tally has a part of the table to itself, which starts at its Cell.
var (
	tallies = [...]ledger.Tally{
		numberHere:       {Cell: 0, Cost: 5 * 60, Credit: (5 - 1) * 5 * 60},
		numberAnywhere:   {Cell: 7 * ledger.TallyCells / 16, Cost: 4 * 60, Credit: (20 - 1) * 4 * 60},
		networkAnyNumber: {Cell: 14 * ledger.TallyCells / 16, Cost: 1, Credit: 3000 - 1},
	}
	tallyCells = [...]uint64{7 * ledger.TallyCells / 16, 7 * ledger.TallyCells / 16, 2 * ledger.TallyCells / 16}
)

var errCaptchaRequired = &api.Problem{Status: http.StatusUnauthorized, Code: "captcha_required", Detail: "too many attempts have failed; answer a captcha as well"}

// attempt is somebody's claim to an ID number.
type attempt struct {
	ledger.Attempt
	idNumber string
	from     ledger.Origin
	now      time.Time
}

func (s *Service) newAttempt(typedID string, from ledger.Origin) *attempt {
	a := &attempt{idNumber: filing.NormaliseID(typedID), from: from}
	a.Lookup = s.site.Keys.Lookup(a.idNumber)
	a.now = s.site.Ledger.Now(ledger.NewCandidate(a.Lookup.Slot(), 0))
	a.Now, a.Tallies = uint32(a.now.Unix()), tallies

	// The lookup and the seed are secret, so nobody can aim at another's cell.
	var named [48]byte
	network := api.NetworkOf(from.Address)
	copy(named[:], a.Lookup[:])
	copy(named[16:], network[:])
	copy(named[32:], s.tallySeed[:])
	hashes := [...]uint64{xxhash.Sum64(named[:]), binary.BigEndian.Uint64(a.Lookup[8:]), xxhash.Sum64(named[16:])}
	for i, hash := range hashes {
		a.Tallies[i].Cell += uint32(hash % tallyCells[i])
	}
	return a
}

// guarded runs a step that checks a password or a code, and counts its refusal against the attempt.
func guarded[T any](ctx context.Context, s *Service, a *attempt, captcha *response, step func() (T, error)) (result T, err error) {
	if captcha != nil {
		if err := s.passCaptcha(ctx, a, *captcha); err != nil {
			return result, err
		}
	}
	result, err = afresh(step)
	if wrongSecret(err) {
		// A caller who hangs up must be counted too.
		if uncounted := s.site.Ledger.Strike(context.WithoutCancel(ctx), &a.Attempt); uncounted != nil {
			err = uncounted
		}
	}
	if errors.Is(err, ledger.ErrSuspect) {
		err = errCaptchaRequired
	}
	return result, err
}

func wrongSecret(err error) bool {
	return errors.Is(err, errSignIn) || errors.Is(err, errActivation) || errors.Is(err, errCodeUsed)
}

// enter is guarded for a step that names the account to be let in.
func (s *Service) enter(ctx context.Context, a *attempt, captcha *response, admit func() (*account, error)) (keys.Token, error) {
	return guarded(ctx, s, a, captcha, func() (keys.Token, error) {
		admitted, err := admit()
		if err != nil {
			return keys.Token{}, err
		}
		return s.startSession(ctx, admitted, a.from, &a.Attempt)
	})
}
