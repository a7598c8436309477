package console

import (
	"encoding/hex"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
)

type auditRow struct {
	Number   int64     `json:"number"`
	At       time.Time `json:"at"`
	Operator string    `json:"operator"`
	Action   string    `json:"action"`
	Subject  string    `json:"subject"`
	// ExamNumber is set where the subject is a candidate.
	ExamNumber string `json:"exam_number,omitempty"`
	Result     string `json:"result"`
	Detail     string `json:"detail"`
	Intact     bool   `json:"intact"`
}

func (s *Service) listAudit(c *call) error {
	var asked struct {
		Operator string    `form:"operator"`
		Action   string    `form:"action"`
		Text     string    `form:"q"`
		From     time.Time `form:"from"`
		To       time.Time `form:"to"`
		Before   int64     `form:"before"`
	}
	if c.ShouldBindQuery(&asked) != nil {
		return api.Invalid("from and to are RFC 3339 times, and before is a record's number")
	}
	q := records.AuditQuery{
		Operator: strings.TrimSpace(asked.Operator), Action: asked.Action, Text: strings.TrimSpace(asked.Text),
		From: asked.From, To: asked.To, Before: asked.Before, Limit: pageSize + 1,
	}
	// The chain outlives the purge, so it knows a candidate only by their internal id.
	if id, err := s.site.DB.ByExamNumber(c.ctx, q.Text); err == nil {
		q.Subject, q.Text = id.String(), ""
	}
	found, err := s.site.DB.FindAuditRecords(c.ctx, q)
	if err != nil {
		return err
	}
	answer := gin.H{}
	if len(found) > pageSize {
		found = found[:pageSize]
		answer["next"] = strconv.FormatInt(found[pageSize-1].Number, 10)
	}
	rows, ids := make([]auditRow, len(found)), make([]ledger.Candidate, len(found))
	for i, r := range found {
		rows[i] = auditRow{r.Number, time.UnixMicro(r.At), r.Operator, r.Action, r.Subject, "", r.Result, r.Detail, r.Intact}
		id, _ := strconv.ParseInt(r.Subject, 10, 64) // other subjects are nobody's id
		ids[i] = ledger.Candidate(id)
	}
	views, errs := s.site.DB.Documents(c.ctx, ids, ledger.Profile)
	for i, view := range views {
		if entry := view.Versions[0].Entry; errs[i] == nil && entry != nil {
			if p, err := s.site.Codec.ProfileIn(entry); err == nil {
				rows[i].ExamNumber = p.ExamNumber
			}
		}
	}
	answer["records"] = rows
	return c.answer(answer)
}

// checkAudit goes through the whole chain. Its head, noted elsewhere, later shows whether the end was cut off.
func (s *Service) checkAudit(c *call) error {
	takeTime(c)
	var head records.AuditRecord
	err := s.site.DB.EachAuditRecord(c.ctx, func(r records.AuditRecord) error {
		head = r
		return nil
	})
	if err != nil && !errors.Is(err, ledger.ErrDamaged) {
		return err
	}
	answer := gin.H{"intact": err == nil, "number": head.Number, "mac": hex.EncodeToString(head.MAC)}
	if err := s.record(c, "check audit", "", gin.H{"intact": err == nil, "number": head.Number}); err != nil {
		return err
	}
	return c.answer(answer)
}

const maxFlags = 200

func (s *Service) listFlags(c *call) error {
	crowded, err := s.site.DB.CrowdedDevices(c.ctx, c.place.Key(), maxFlags)
	if err != nil {
		return err
	}
	devices := []gin.H{}
	for _, d := range crowded {
		devices = append(devices, gin.H{"place": search.ParsePlace(d.Place), "device": d.Device, "accounts": d.Accounts})
	}
	return c.answer(gin.H{"devices": devices})
}

// listFlagged lists those who last saved from a device or, with none named, whose form changed soon after a reset.
func (s *Service) listFlagged(c *call) error {
	q, err := c.query()
	if err != nil {
		return err
	}
	q.Device = c.Query("device")
	q.AfterReset = q.Device == ""
	return s.answerPage(c, q)
}
