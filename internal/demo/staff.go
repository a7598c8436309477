package demo

import (
	"context"
	"fmt"
	"net/url"
	"strings"
	"time"

	"zhiyuan/admin/staff"
	"zhiyuan/internal/search"
	"zhiyuan/internal/site"
)

var staffNames = map[staff.Role]string{
	staff.Province: "演示省招办", staff.District: "演示区招办", staff.School: "演示教务处", staff.Class: "演示班主任", staff.Auditor: "演示审计员",
}

// Staff makes an account for each role, named after it, and returns the text that says how to use them.
// Each start resets them, since a TOTP secret is shown only to whoever activates an account.
func Staff(ctx context.Context, s *site.Site, address string) (string, error) {
	if err := search.CatchUp(ctx, s); err != nil {
		return "", err
	}
	first := province.Candidate(0)
	class := search.PlaceOf(&first)
	scopes := map[staff.Role]search.Place{staff.District: class[:1], staff.School: class[:2], staff.Class: class}
	var text strings.Builder
	fmt.Fprintf(&text, "\nThe staff's console is at %s/console/\nThe logins have the password %s and the TOTP secret in their link, which fills in all three:\n", address, password)
	for _, role := range staff.Roles {
		login := string(role)
		secret, err := activate(ctx, s, staff.Account{Login: login, Name: staffNames[role], Role: role, Scope: scopes[role]})
		if err != nil {
			return "", fmt.Errorf("the demo's account %s: %w", login, err)
		}
		link := url.Values{"login": {login}, "password": {password}, "secret": {secret}}
		fmt.Fprintf(&text, "  %-8s  %s/console/#%s\n", login, address, link.Encode())
	}
	return text.String(), nil
}

func activate(ctx context.Context, s *site.Site, a staff.Account) (secret string, err error) {
	// A minute ago, so that the present code is still unused when a visitor comes.
	then := time.Now().Add(-time.Minute)
	d := staff.Directory{Site: s, Now: func() time.Time { return then }}
	secret, _, err = d.Instate(ctx, "demo", a, s.Keys.StretchPassword(password, staff.Salt(a.Login)))
	return secret, err
}
