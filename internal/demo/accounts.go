package demo

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/site"
)

const (
	password      = "lantern-river-2027"
	freshAccounts = 3
)

// guests are the first candidates, whose password the demo prints.
var guests = []struct {
	began string
	done  []work
}{
	{"part-way through", []work{{invent.GroupsBatch, []int{5, 12}, false}}},
	{"with full forms", []work{
		{invent.GroupsBatch, []int{20, 38, 45}, false}, {invent.MajorsBatch, []int{60, 96}, false}, {invent.CollegesBatch, []int{5}, true},
	}},
	{"with nothing filed", nil},
}

type account struct {
	*filing.Profile
	candidate  ledger.Candidate
	credential dossier.Credential
	code       string
}

func readAccount(ctx context.Context, s *site.Site, i int) (a account, err error) {
	if a.candidate, err = s.DB.ByLookup(ctx, s.Keys.Lookup(province.Candidate(i).IDNumber)); err != nil {
		return a, err
	}
	view, err := s.Ledger.Read(ctx, a.candidate, ledger.Profile, ledger.Credential)
	if err != nil {
		return a, err
	}
	if a.Profile, err = s.Codec.Profile(view.Versions[0].Entry); err != nil {
		return a, err
	}
	a.code = s.Keys.ActivationCode(a.candidate, a.CodeIssue)
	a.credential, err = s.Codec.Credential(view.Versions[1].Entry)
	return a, err
}

// Welcome returns the text that tells a visitor where to go and whom to be.
// It lists only accounts that work now, whatever earlier visitors have done.
func Welcome(ctx context.Context, s *site.Site, url string) (string, error) {
	var active, fresh []string
	for i := 0; i < candidates && len(fresh) < freshAccounts; i++ {
		var a account
		err := patiently(ctx, func() (err error) {
			a, err = readAccount(ctx, s, i)
			return err
		})
		switch {
		case errors.Is(err, ledger.ErrNotFound):
		case err != nil:
			return "", err
		case !a.credential.Active(a.Profile):
			fresh = append(fresh, fmt.Sprintf("  %s  %s  %s\n", a.IDNumber, a.code, a.Name))
		case i < len(guests) && s.Keys.Verify(a.credential.Verifier, a.candidate, s.Keys.StretchPassword(password, a.IDNumber)):
			active = append(active, fmt.Sprintf("  %s  %s  %s, who began %s\n", a.IDNumber, password, a.Name, guests[i].began))
		}
	}
	return fmt.Sprintf(`
The demo is at %s
Every person, school and college in it is invented.

Sign in (登录) with an ID number and its password:
%s
Or activate (激活) an account with an ID number and its code:
%s`, url, strings.Join(active, ""), strings.Join(fresh, "")), nil
}
