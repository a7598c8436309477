package console

import (
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/admin/codes"
	"zhiyuan/admin/intake"
	"zhiyuan/admin/roster"
	"zhiyuan/admin/staff"
	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/search"
)

// change names the revision of the profile that its maker was looking at.
type change struct {
	reasoned
	Base uint32 `json:"base_revision"`
}

func (c *call) decodeChange(body interface{ check() error }, base *uint32) error {
	if err := c.decode(body); err != nil {
		return err
	}
	if *base != c.shownRevision() {
		return roster.ErrChanged
	}
	return nil
}

type changed struct {
	Code         string    `json:"code,omitempty"`
	CodeExpires  time.Time `json:"code_expires,omitzero"`
	InvalidForms int       `json:"invalid_forms,omitempty"`
}

func (s *Service) correct(c *call) error {
	var body struct {
		change
		Fields map[string]string `json:"fields"`
	}
	if err := c.decodeChange(&body, &body.Base); err != nil {
		return err
	}
	return s.putRow(c, "correct candidate", body.Reason, correctable[c.account.Role],
		roster.Correction{ExamNumber: c.subject.ExamNumber, Base: c.subject.revision(), Values: body.Fields})
}

func (s *Service) addCandidate(c *call) error {
	var body struct {
		reasoned
		ExamNumber string            `json:"exam_number"`
		Fields     map[string]string `json:"fields"`
	}
	if err := c.decode(&body); err != nil {
		return err
	}
	if strings.TrimSpace(body.ExamNumber) == "" {
		return api.Missing("exam_number")
	}
	return s.putRow(c, "add candidate", body.Reason, append([]string{"区县"}, correctable[c.account.Role]...),
		roster.Correction{ExamNumber: body.ExamNumber, Values: body.Fields})
}

func (s *Service) putRow(c *call, action, reason string, allowed []string, row roster.Correction) error {
	if len(row.Values) == 0 {
		return api.Missing("fields")
	}
	for field := range row.Values {
		if !slices.Contains(allowed, field) {
			return errForbidden
		}
	}
	j := s.job(c)
	row.Approve = func(id ledger.Candidate, after *filing.Profile, fields []string, apply func() error) error {
		// A class teacher may hand a candidate to another class of the school. Nobody else may put one out of sight.
		if c.account.Role != staff.Class && !c.account.Sees(search.PlaceOf(after)) {
			return staff.ErrOutOfScope
		}
		return j.Audited(c.ctx, action, id.String(), s.why(c, reason, gin.H{"fields": fields}), apply)
	}
	out, err := roster.Correct(c.ctx, j, row)
	if errors.Is(err, intake.ErrRefused) {
		return refuseFields(c, out.Report)
	} else if err != nil {
		return err
	}
	answer := changed{Code: out.Code, InvalidForms: out.InvalidForms}
	if out.Code != "" {
		answer.CodeExpires = out.Profile.CodeExpires
	}
	return c.answer(answer)
}

// refuseFields answers with a problem whose errors are those of a sheet's row.
func refuseFields(c *call, report *intake.Report) error {
	const status = http.StatusUnprocessableEntity
	c.Header("Content-Type", "application/problem+json")
	c.JSON(status, gin.H{
		"type": "about:blank", "title": http.StatusText(status), "status": status,
		"code": "invalid_fields", "detail": "some fields are not valid", "errors": report.Errors,
	})
	return nil
}

func (s *Service) why(c *call, reason string, detail gin.H) gin.H {
	detail["reason"], detail["address"] = reason, api.OriginOf(c.Context).Address
	return detail
}

// edit stores the subject's profile as the handler has changed it.
func (s *Service) edit(c *call, action, reason string, as ledger.Action) error {
	j, who := s.job(c), c.subject
	return j.Audited(c.ctx, action, who.id.String(), s.why(c, reason, gin.H{}), func() error {
		return roster.EditOne(c.ctx, j, who.id, who.revision(), who.Profile, as)
	})
}

func (s *Service) suspend(c *call) error {
	var body struct {
		change
		Suspended *bool `json:"suspended"`
	}
	if err := c.decodeChange(&body, &body.Base); err != nil {
		return err
	}
	if body.Suspended == nil {
		return api.Missing("suspended")
	}
	c.subject.Suspended = *body.Suspended
	return c.done(s.edit(c, map[bool]string{true: "suspend candidate", false: "restore candidate"}[*body.Suspended], body.Reason, ledger.Correct))
}

// resetPassword issues a new activation code, which voids the password and ends the session.
func (s *Service) resetPassword(c *call) error {
	var body change
	if err := c.decodeChange(&body, &body.Base); err != nil {
		return err
	}
	who := c.subject
	codes.Issue(who.Profile, codes.Expiry(s.job(c)))
	if err := s.edit(c, "reset password", body.Reason, ledger.Reissue); err != nil {
		return err
	}
	return c.answer(changed{Code: s.site.Keys.ActivationCode(who.id, who.CodeIssue), CodeExpires: who.CodeExpires})
}
