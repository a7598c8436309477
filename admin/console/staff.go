package console

import (
	"github.com/gin-gonic/gin"

	"zhiyuan/admin/staff"
	"zhiyuan/api"
)

func (s *Service) listStaff(c *call) error {
	members, err := s.staff.List(c.ctx, c.account.Actor(), c.Query("q"), c.Query("after"), pageSize+1)
	if err != nil {
		return err
	}
	answer := gin.H{}
	if len(members) > pageSize {
		members = members[:pageSize]
		answer["next"] = members[pageSize-1].Login
	}
	type overseen struct {
		staff.Member
		Overseen bool `json:"overseen"`
	}
	rows := make([]overseen, len(members))
	for i, m := range members {
		rows[i] = overseen{m, c.account.Oversees(m.Account)}
	}
	answer["members"] = rows
	return c.answer(answer)
}

func (s *Service) inviteStaff(c *call) error {
	var body staff.Account
	if err := api.Decode(c.Context, &body); err != nil {
		return err
	}
	invitation, err := s.staff.Invite(c.ctx, c.account.Actor(), body)
	if err != nil {
		return err
	}
	return c.answer(invitation)
}

func (s *Service) resetStaff(c *call) error {
	var body reasoned
	if err := c.decode(&body); err != nil {
		return err
	}
	invitation, err := s.staff.Reset(c.ctx, c.account.Actor(), c.Param("login"), body.Reason)
	if err != nil {
		return err
	}
	return c.answer(invitation)
}

func (s *Service) setAccess(c *call) error {
	var body struct {
		reasoned
		Disabled *bool `json:"disabled"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if body.Disabled == nil {
		return api.Missing("disabled")
	}
	return c.done(s.staff.SetDisabled(c.ctx, c.account.Actor(), c.Param("login"), body.Reason, *body.Disabled))
}
