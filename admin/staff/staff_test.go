package staff_test

import (
	"net/netip"
	"testing"
	"time"

	"github.com/pquerna/otp/totp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/admintest"
	"zhiyuan/admin/staff"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sitetest"
)

func TestAnAccountsLife(t *testing.T) {
	sitetest.EachBacking(t, func(t *testing.T, s *sitetest.Site) {
		var (
			ctx, now = t.Context(), time.Now()
			d        = staff.Directory{Site: s.Site, Now: func() time.Time { return now }}
			operator = staff.Actor{Operator: "王工"}
			secret   string
		)
		signIn := func(key byte, invitation string) (string, error) {
			code, err := totp.GenerateCode(secret, now)
			require.NoError(t, err)
			return d.SignIn(ctx, staff.Credentials{Login: " ＬI1 ", Key: keys.PasswordKey{key}, OTP: code, Invitation: invitation}, netip.Addr{})
		}
		admitted := func(key byte, invitation string) string {
			t.Helper()
			now = now.Add(time.Minute)
			token, err := signIn(key, invitation)
			require.NoError(t, err)
			return token
		}
		refused := func(key byte, invitation, why string) {
			t.Helper()
			_, err := signIn(key, invitation)
			require.ErrorIs(t, err, staff.ErrRefused, why)
		}
		holds := func(token string, unattended bool) bool {
			_, err := d.Authenticate(ctx, token, unattended)
			return err == nil
		}

		invitation, err := d.Invite(ctx, operator, staff.Account{Login: "Li1", Name: "李老师", Role: staff.District, Scope: search.Place{"东区"}})
		require.NoError(t, err)
		_, err = d.Enrol(ctx, "li1", "0000-0000-0000", netip.Addr{})
		require.ErrorIs(t, err, staff.ErrRefused)
		secret, err = d.Enrol(ctx, "li1", invitation.Code, netip.Addr{})
		require.NoError(t, err)
		stored, err := s.DB.Staff(ctx, "li1")
		require.NoError(t, err)
		assert.NotContains(t, string(stored.TOTP), secret)

		refused(1, "", "no password yet")
		first := admitted(1, invitation.Code)
		refused(1, "", "a TOTP code works once")
		now = now.Add(time.Minute)
		refused(2, invitation.Code, "an invitation works once")
		refused(2, "", "the wrong password")
		second := admitted(1, "")
		assert.False(t, holds(first, false), "a new sign-in ends the last")

		now = now.Add(20 * time.Minute)
		assert.True(t, holds(second, false))
		now = now.Add(20 * time.Minute)
		assert.True(t, holds(second, true))
		now = now.Add(20 * time.Minute)
		assert.False(t, holds(second, false), "a page's own requests are not use")

		for range 20 {
			refused(2, "", "the wrong password")
		}
		admitted(1, "") // a stranger has held nobody up
		for range 5 {
			refused(1, "", "a TOTP code works once")
		}
		_, err = signIn(1, "")
		require.ErrorAs(t, err, new(staff.BackOff))

		third := admitted(1, "")
		require.NoError(t, d.SetDisabled(ctx, operator, "li1", "调离", true))
		assert.False(t, holds(third, false))
		now = now.Add(time.Minute)
		refused(1, "", "disabled")
		require.NoError(t, d.SetDisabled(ctx, operator, "li1", "调回", false))

		fourth := admitted(1, "")
		invitation, err = d.Reset(ctx, operator, "li1", "换手机")
		require.NoError(t, err)
		assert.False(t, holds(fourth, false))
		refused(3, invitation.Code, "the old authenticator")
		secret, err = d.Enrol(ctx, "li1", invitation.Code, netip.Addr{})
		require.NoError(t, err)
		now = now.Add(8 * 24 * time.Hour)
		refused(3, invitation.Code, "expired")
		now = now.Add(-8 * 24 * time.Hour)

		fifth := admitted(3, invitation.Code)
		admintest.Tamper(t, s, "UPDATE staff SET role = 'province', place = ''")
		assert.False(t, holds(fifth, false))
		now = now.Add(time.Minute)
		refused(3, "", "a role raised by hand")
	})
}

func TestNobodyRisesByInvitingOrResetting(t *testing.T) {
	d, ctx := staff.Directory{Site: sitetest.Embedded(t).Site}, t.Context()
	district := staff.Account{Login: "east", Name: "甲", Role: staff.District, Scope: search.Place{"东区"}}
	province := staff.Account{Login: "top", Name: "乙", Role: staff.Province}
	auditor := staff.Account{Login: "audit", Name: "丙", Role: staff.Auditor}
	for _, a := range []staff.Account{district, province, auditor} {
		_, err := d.Invite(ctx, district.Actor(), a)
		require.ErrorIs(t, err, staff.ErrOutOfScope)
		_, err = d.Invite(ctx, province.Actor(), a)
		require.NoError(t, err)
		_, err = d.Reset(ctx, district.Actor(), a.Login, "试")
		require.ErrorIs(t, err, staff.ErrOutOfScope)
		_, err = d.Reset(ctx, province.Actor(), a.Login, "试")
		assert.Equal(t, a.Role == staff.District, err == nil, a.Role)
	}
	_, err := d.Invite(ctx, district.Actor(), staff.Account{Login: "wide", Name: "丁", Role: staff.School, Scope: district.Scope})
	require.ErrorIs(t, err, staff.ErrInvalid)
}
