package staff

import (
	"errors"
	"strings"

	"zhiyuan/internal/sheet"
)

var layout = sheet.Layout{
	{Name: "账号", Required: true, Aliases: []string{"帐号", "登录名", "登录账号", "用户名", "login"}, Fallbacks: []string{"工号"}},
	{Name: "姓名", Required: true, Aliases: []string{"教师姓名", "XM", "name"}},
	{Name: "角色", Required: true, Aliases: []string{"权限", "role"}, Fallbacks: []string{"身份", "职务"}},
	{Name: "区县", Aliases: []string{"县区", "区县名称", "所在区县", "district"}},
	{Name: "学校", Aliases: []string{"中学", "学校名称", "所在学校", "school"}},
	{Name: "班级", Aliases: []string{"班级名称", "所带班级", "class"}},
}

// Template is the header of a clean list of staff.
func Template() []string { return layout.Names() }

var roleNames = map[string]Role{
	"班主任": Class, "班级": Class, "class": Class,
	"学校": School, "学校管理员": School, "school": School,
	"区县招办": District, "区县": District, "县区招办": District, "district": District,
}

// readAccount reads a row. The province's and the auditors' accounts are too strong to come in among thousands.
func readAccount(row *sheet.Row) (a Account, ok bool) {
	text := func(field string) string { return row.Need(field, row.Text(field)) }
	if row.Cell("账号").Kind == sheet.Text {
		a.Login = NormaliseLogin(text("账号"))
	} else {
		a.Login = NormaliseLogin(row.Need("账号", row.Literal("账号")))
	}
	a.Name, a.Role = text("姓名"), roleNames[strings.ToLower(text("角色"))]
	if !loginForm.MatchString(a.Login) {
		row.Fault("账号", sheet.Say("must be 3 to 40 of a-z, 0-9 and . _ @ -", "应为 3 至 40 位字母、数字或 . _ @ -"))
	}
	if a.Role == "" {
		row.Fault("角色", sheet.Say("must be 班主任, 学校 or 区县招办; invite the province's staff and auditors one by one",
			"应为“班主任”“学校”或“区县招办”；省招办和审计员请逐个邀请"))
		return a, false
	}
	for depth, f := range layout[3:] {
		if depth < depths[a.Role] {
			a.Scope = append(a.Scope, text(f.Name))
		} else if name := row.Text(f.Name); strings.Trim(name, "-—/无") != "" {
			row.Fault(f.Name, sheet.Say("must be empty, as this role sees more than that", "应留空：这个角色的范围比这更大"))
		}
	}
	if !row.Faulty() && errors.Is(a.validate(), ErrInvalid) {
		row.Fault("姓名", sheet.Say("must be 20 characters at most, without < or >, and a place 50", "姓名不超过 20 字且不含 < >，区县、学校、班级不超过 50 字"))
	}
	return a, !row.Faulty()
}
