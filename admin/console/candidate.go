package console

import (
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/admin/staff"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/search"
)

// Fields are named by the headers of a roster.
var (
	schooling = []string{"班级", "收件人", "邮寄地址", "邮政编码"}
	identity  = slices.Concat(schooling, []string{"姓名", "性别", "证件类型", "证件号码", "手机号", "学校", "科类", "选考科目"})

	correctable = map[staff.Role][]string{
		staff.Class: schooling, staff.School: schooling, staff.District: identity,
		staff.Province: slices.Concat(identity, []string{"区县", "总分", "位次", "资格", "体检"}),
	}
)

func isOfficer(a staff.Account) bool { return slices.Contains(officers, a.Role) }

// visible is all that a role is shown of a profile. A school is shown nothing that says how a candidate did.
func visible(a staff.Account, p *filing.Profile) map[string]string {
	fields := map[string]string{
		"姓名": p.Name, "性别": p.Sex, "区县": p.District, "学校": p.School, "班级": p.Class, "科类": string(p.Track), "选考科目": p.Subjects.String(),
		"证件类型": p.IDType, "证件号码": filing.Mask(p.IDNumber), "手机号": filing.Mask(p.Phone),
		"收件人": p.Addressee, "邮寄地址": hidden(p.Address), "邮政编码": p.Postcode,
	}
	if !isOfficer(a) {
		return fields
	}
	fields["资格"], fields["总分"], fields["位次"], fields["体检"] = strings.Join(p.Qualifications, ","), "", "", hidden(p.Health)
	if p.Score != nil {
		fields["总分"] = strconv.FormatFloat(*p.Score, 'f', -1, 64)
	}
	if p.Rank != 0 {
		fields["位次"] = strconv.Itoa(p.Rank)
	}
	return fields
}

func hidden(text string) string {
	if text == "" {
		return ""
	}
	return "****"
}

// shownRevision is what a change must name. The profile's own would tell a school when a score is
// corrected or a later round is opened to the candidate, so a school's covers only what it can correct.
func (c *call) shownRevision() uint32 {
	who := c.subject
	if isOfficer(c.account) {
		return who.revision()
	}
	return crc32.ChecksumIEEE(fmt.Appendf(nil, "%q", []string{who.Class, who.Addressee, who.Address, who.Postcode}))
}

type filed struct {
	Batch   string       `json:"batch"`
	State   search.State `json:"state"`
	SavedAt time.Time    `json:"saved_at,omitzero"`
	Closes  time.Time    `json:"closes"`
}

func (s *Service) getCandidate(c *call) error {
	who := c.subject
	if err := s.record(c, "view candidate", who.id.String(), gin.H{}); err != nil {
		return err
	}
	forms := []filed{}
	for i, b := range who.batches {
		state, savedAt := who.State(b, who.view.Versions[2+i], c.sight(b))
		forms = append(forms, filed{b.Code, state, savedAt, b.Window(who.Profile, filing.Save).Closes})
	}
	return c.answer(gin.H{
		"exam_number": who.ExamNumber, "revision": c.shownRevision(), "fields": visible(c.account, who.Profile),
		"active": who.Active, "suspended": who.Suspended, "forms": forms,
	})
}

// reveal shows what is masked: to a school the phone number and the postal address, and to an officer all.
func (s *Service) reveal(c *call) error {
	var body reasoned
	if err := c.decode(&body); err != nil {
		return err
	}
	fields, names := map[string]string{"手机号": c.subject.Phone, "邮寄地址": c.subject.Address}, []string{"手机号", "邮寄地址"}
	if isOfficer(c.account) {
		fields["证件号码"], fields["体检"] = c.subject.IDNumber, c.subject.Health
		names = append(names, "证件号码", "体检")
	}
	if err := s.record(c, "reveal", c.subject.id.String(), gin.H{"reason": body.Reason, "fields": names}); err != nil {
		return err
	}
	return c.answer(gin.H{"fields": fields})
}
