package console

import (
	"net/netip"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/keys"
)

func (s *Service) getSite(c *call) error {
	salt, stretch := s.site.Keys.Stretch()
	return c.answer(gin.H{"name": s.site.Config.Name, "salt": salt, "argon2": stretch})
}

func (s *Service) enrol(c *call) error {
	var body struct {
		Login      string `json:"login"`
		Invitation string `json:"invitation"`
	}
	if err := api.Decode(c.Context, &body); err != nil {
		return err
	}
	secret, err := s.attempt(c, body.Login, func(from netip.Addr) (string, error) { return s.staff.Enrol(c.ctx, body.Login, body.Invitation, from) })
	if err != nil {
		return err
	}
	return c.answer(gin.H{"secret": secret})
}

func (s *Service) signIn(c *call) error {
	var body staff.Credentials
	if err := api.Decode(c.Context, &body); err != nil {
		return err
	}
	if body.Key == (keys.PasswordKey{}) {
		return api.Missing("key")
	}
	token, err := s.attempt(c, body.Login, func(from netip.Addr) (string, error) { return s.staff.SignIn(c.ctx, body, from) })
	if err != nil {
		return err
	}
	setCookie(c, token)
	return c.answer(gin.H{"token": token})
}

func (s *Service) signOut(c *call) error {
	setCookie(c, "")
	return c.done(s.staff.SignOut(c.ctx, c.account))
}

func setCookie(c *call, token string) {
	api.SetCookie(c.Context, sessionCookie, "/api/v1/console/", token)
}

func (s *Service) getMe(c *call) error {
	return c.answer(struct {
		staff.Account
		Corrects    []string     `json:"corrects"`
		Invites     []staff.Role `json:"invites"`
		IdleSeconds int          `json:"idle_seconds"`
		Now         time.Time    `json:"now"`
	}{c.account, list(correctable[c.account.Role]), list(c.account.Invites()), int(s.site.Config.Console.Idle.Seconds()), time.Now()})
}

// list keeps an empty list from being null in JSON.
func list[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}

// attempt adds a limit by login and address to the account's own back-off.
func (s *Service) attempt(c *call, login string, try func(from netip.Addr) (string, error)) (string, error) {
	from := api.OriginOf(c.Context)
	return api.Attempt(s.limiter, staff.Salt(login), from, func() (string, error) {
		result, err := try(from.Address)
		return result, problemOf(err)
	})
}
