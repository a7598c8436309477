package staff

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"
	"time"

	"zhiyuan/admin/intake"
	"zhiyuan/admin/job"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
	"zhiyuan/internal/sheet"
)

// merge is what a list does to the accounts.
type merge struct {
	Directory
	report *intake.Report
	// absent starts as every account, and loses those that the list names.
	absent  map[string]records.Staff
	listed  map[string]bool
	places  map[string]bool
	nowhere []string

	added, waiting []records.Staff
	edits          map[string]func(*records.Staff)
}

// Import adds the accounts of a list, and writes the invitations that its people have yet to use to the file
// invitations. With Replace it disables the districts', schools' and classes' accounts that the list lacks.
func Import(ctx context.Context, j job.Job, from intake.Source, invitations string, o intake.Options) (*intake.Report, error) {
	m := &merge{Site: j.Site, report: intake.NewReport(o), listed: map[string]bool{}, edits: map[string]func(*records.Staff){}}
	if o.Replace && len(from.Where) > 0 {
		return m.report, errors.New("--replace would disable every account that --where leaves out; give one or the other")
	}
	release, err := j.Alone(ctx)
	if err != nil {
		return m.report, err
	}
	defer release()
	if err := m.load(ctx); err != nil {
		return m.report, err
	}
	table, err := from.Table(j, layout)
	if err == nil {
		err = table.Rows(m.take)
	}
	if err := m.report.Check(table, err); err != nil {
		return m.report, err
	}
	for _, login := range slices.Sorted(maps.Keys(m.absent)) {
		if s := m.absent[login]; o.Replace && s.Place != "" && !s.Disabled {
			m.report.Count(intake.Remove, login)
			m.edits[login] = func(s *records.Staff) { s.Disabled, s.Session = true, nil }
		}
	}
	if len(m.nowhere) > 0 {
		m.report.Note("the lists have no candidate in the place of %d of the accounts, such as %s; spell places as the roster does", len(m.nowhere), m.nowhere[0])
	}
	return m.report, m.report.Apply(ctx, j, "import staff", "", from, func() error { return m.apply(ctx, invitations) })
}

func (m *merge) load(ctx context.Context) error {
	stored, err := m.Site.DB.StaffIn(ctx, "", names(Roles), "", "", math.MaxInt32)
	if err != nil {
		return err
	}
	m.absent, m.places = map[string]records.Staff{}, map[string]bool{}
	for _, s := range stored {
		m.absent[s.Login] = s
	}
	classes, err := search.Standings(ctx, m.Site.DB, "", search.Sight{}, nil, search.ClassDepth)
	for _, class := range classes {
		for depth := range class.Place {
			m.places[class.Place[:depth+1].Key()] = true
		}
	}
	return err
}

func (m *merge) take(row *sheet.Row) error {
	m.report.Rows++
	a, ok := readAccount(row)
	if !ok {
		return nil
	}
	s, known := m.absent[a.Login]
	switch {
	case m.listed[a.Login]:
		row.Fault("账号", sheet.Say("is in the file twice", "在文件中重复"))
	case !known:
		s = records.Staff{Login: a.Login, Name: a.Name, Role: string(a.Role), Place: a.Scope.Key()}
		m.invite(&s)
		m.added = append(m.added, s)
		m.report.Count(intake.Add, a.Login)
	case s.Role != string(a.Role) || s.Place != a.Scope.Key():
		row.Fault("账号", sheet.Say("has another role or place, which cannot change; use a new login", "已有别的角色或范围，不能更改；请换一个账号"))
	case s.Name != a.Name:
		s.Name, m.edits[a.Login] = a.Name, func(s *records.Staff) { s.Name = a.Name }
		m.report.Count(intake.Alter, a.Login, "姓名")
	default:
		m.report.Count(intake.Alter, a.Login)
	}
	delete(m.absent, a.Login)
	if m.listed[a.Login] = true; !m.places[a.Scope.Key()] {
		m.nowhere = append(m.nowhere, a.Login)
	}
	if memberOf(&s).Status == Invited && m.now().Unix() < s.InvitedUntil {
		m.waiting = append(m.waiting, s)
	}
	return nil
}

var invitationColumns = []sheet.Column{
	{Name: "账号", Width: 20}, {Name: "姓名", Width: 12}, {Name: "区县", Width: 12}, {Name: "学校", Width: 24},
	{Name: "班级", Width: 12}, {Name: "邀请码", Width: 18}, {Name: "有效期至", Width: 20},
}

// apply starts the file first, so that a path that cannot be written changes nothing.
func (m *merge) apply(ctx context.Context, path string) error {
	w, err := sheet.Create(path, invitationColumns)
	if err != nil {
		return err
	}
	defer w.Discard()
	for _, s := range m.waiting {
		place, i := append(search.ParsePlace(s.Place), "", ""), m.invitation(&s)
		if err := w.Write(s.Login, s.Name, place[0], place[1], place[2], i.Code, i.Expires.In(filing.China).Format(time.DateTime)); err != nil {
			return err
		}
	}
	if err := m.Site.DB.MergeStaff(ctx, m.added, m.edits); err != nil || len(m.waiting) == 0 {
		return err
	}
	m.report.Codes = len(m.waiting)
	_, err = w.Commit()
	return err
}
