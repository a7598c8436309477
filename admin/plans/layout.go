// Package plans imports a batch's admission plan.
package plans

import (
	"fmt"

	"zhiyuan/internal/sheet"
)

// The fields of a plan, by their headers in a clean file.
const (
	college       = "院校代码"
	collegeName   = "院校名称"
	group         = "专业组代码"
	groupName     = "专业组名称"
	major         = "专业代码"
	majorName     = "专业名称"
	seats         = "计划数"
	requirement   = "选考科目要求"
	years         = "学制"
	fee           = "学费"
	remarks       = "备注"
	batchName     = "批次"
	track         = "科类"
	qualification = "资格"
	place         = "所在地"
	level         = "层次"
)

// Template is the header of a clean file.
var Template = []string{college, collegeName, group, major, majorName, seats, requirement, years, fee, remarks, batchName, track, qualification}

// pastYears is how many earlier years' lowest scores and ranks are read.
const pastYears = 8

func pastScore(year int) string { return fmt.Sprint(year, "最低分") }
func pastRank(year int) string  { return fmt.Sprint(year, "最低位次") }

// layout lists the spellings of each header. A code with no column of its own
// falls back on the name's, where it may stand before the name.
func layout(year int) sheet.Layout {
	colleges := []string{"院校代码及名称", "院校代号及名称", "院校代号、名称", "院校", "学校", "招生院校", "院校专业组", "院校专业组名称"}
	majors := []string{"专业代码及名称", "专业代号及名称", "专业代号、名称", "专业", "招生专业"}
	l := sheet.Layout{
		{
			Name: college, Required: true, Aliases: []string{"院校代号", "学校代码", "学校代号", "院校编号", "院校编码", "高校代码", "高校代号", "院校招生代码", "YXDH", "college"},
			Fallbacks: append(append([]string{"YXDM"}, colleges...), collegeName, "学校名称"),
		},
		{Name: collegeName, Aliases: []string{"学校名称", "高校名称", "YXMC", "college_name"}, Fallbacks: colleges},
		{Name: group, Aliases: []string{"专业组代号", "专业组编号", "专业组号", "院校专业组代码", "院校专业组代号", "组代码", "组号", "ZYZDH", "ZYZDM", "group"}, Fallbacks: []string{"专业组"}},
		{Name: groupName, Aliases: []string{"ZYZMC"}},
		{Name: major, Aliases: []string{"专业代号", "专业编号", "专业编码", "专业号", "ZYDH", "major"}, Fallbacks: append(append([]string{"专业序号", "ZYDM"}, majors...), majorName)},
		{Name: majorName, Aliases: []string{"专业(类)名称", "招生专业名称", "ZYMC", "major_name"}, Fallbacks: majors},
		{Name: seats, Aliases: []string{"计划人数", "计划招数", "招生计划", "招生计划数", "招生人数", "计划招生数", "计划招生人数", "JHS", "JHRS", "seats"}, Fallbacks: []string{"缺额计划", "剩余计划", "征集计划", "缺额", "计划", "人数"}},
		{Name: requirement, Aliases: []string{"选科要求", "选考要求", "科目要求", "选考科目", "选考科目范围", "再选科目", "再选科目要求", "次选科目", "XKYQ", "XKKM", "requirement"}},
		{Name: years, Aliases: []string{"修业年限", "XZ"}},
		{Name: fee, Aliases: []string{"收费标准", "学费标准", "收费", "XF", "SFBZ"}},
		{Name: remarks, Joined: true, Aliases: []string{"专业备注", "招生备注", "简注", "专业简注", "说明", "专业说明", "语种要求", "BZ"}},
		{Name: batchName, Aliases: []string{"批次名称", "录取批次", "招生批次", "PCMC"}},
		{Name: track, Aliases: []string{"科类名称", "招生科类", "KLMC"}, Fallbacks: []string{"首选科目", "首选科目要求"}},
		{Name: qualification, Aliases: []string{"资格要求", "报考资格"}},
		{Name: place, Joined: true, Aliases: []string{"省", "城市", "所在省", "所在省份", "所在城市", "院校所在地", "院校省份"}},
		{Name: level, Joined: true, Aliases: []string{"本专科", "院校层次", "办学层次", "专业层次", "学历层次"}},
	}
	for y := year; y >= year-pastYears; y-- {
		for _, past := range [][2]string{{pastScore(y), "最低分"}, {pastRank(y), "最低位次"}} {
			l = append(l, sheet.Field{Name: past[0], Aliases: []string{fmt.Sprint(y, "年", past[1]), fmt.Sprint(past[1], y)}})
		}
	}
	return l
}
