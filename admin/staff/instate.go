package staff

import (
	"context"
	"errors"
	"net/netip"

	"github.com/pquerna/otp/totp"

	"zhiyuan/internal/keys"
	"zhiyuan/internal/records"
)

// Instate takes an invented account through its invitation, for a demo or a benchmark, and returns its
// TOTP secret and a session's token. An account that exists is reset, and keeps its role and scope.
func (d Directory) Instate(ctx context.Context, operator string, a Account, key keys.PasswordKey) (secret, token string, err error) {
	by := Actor{Operator: operator}
	invitation, err := d.Invite(ctx, by, a)
	if errors.Is(err, records.ErrLoginTaken) {
		const why = "started again"
		if err = d.SetDisabled(ctx, by, a.Login, why, false); err == nil {
			invitation, err = d.Reset(ctx, by, a.Login, why)
		}
	}
	if err != nil {
		return "", "", err
	}
	if secret, err = d.Enrol(ctx, a.Login, invitation.Code, netip.Addr{}); err != nil {
		return "", "", err
	}
	c := Credentials{Login: a.Login, Key: key, Invitation: invitation.Code}
	if c.OTP, err = totp.GenerateCode(secret, d.now()); err == nil {
		token, err = d.SignIn(ctx, c, netip.Addr{})
	}
	return secret, token, err
}
