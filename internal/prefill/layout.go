// Package prefill turns a candidate's pre-filled sheet (预填表) into choices, and choices into such a sheet.
package prefill

import (
	"fmt"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

// The fields, by their headers in a clean sheet.
const (
	order       = "志愿序号"
	college     = "院校代码"
	collegeName = "院校名称"
	group       = "专业组代码"
	major       = "专业代码"
	majorName   = "专业名称"
	adjust      = "服从调剂"
)

// nthMajor and nthMajorName are the columns of a sheet that has one for each major of a choice.
func nthMajor(n int) string     { return fmt.Sprint("专业", n) }
func nthMajorName(n int) string { return fmt.Sprint("专业名称", n) }

func layout(b *filing.Batch) sheet.Layout {
	l := sheet.Layout{
		{Name: order, Aliases: []string{"预选志愿序号", "志愿号", "志愿顺序", "顺序", "排序"}, Fallbacks: []string{"序号", "志愿"}},
		{Name: college, Required: true, Aliases: []string{"院校代号", "学校代码", "学校代号", "college"}},
		{Name: collegeName, Aliases: []string{"学校名称"}},
		{Name: group, Required: b.Shape == filing.Groups, Aliases: []string{"专业组代号", "院校专业组代码", "组号", "group"}, Fallbacks: []string{"专业组"}},
		{Name: major, Required: b.Shape == filing.Majors, Aliases: []string{"专业代号", "major", "majors"}},
		{Name: majorName},
		{Name: adjust, Aliases: []string{"是否服从调剂", "是否服从专业调剂", "服从专业调剂", "专业调剂", "是否调剂", "是否服从", "调剂", "adjust"}},
	}
	// All that any batch takes, so that a major too many is refused and not overlooked.
	for n := 1; n <= filing.MaxMajorsPerChoice && b.Shape != filing.Majors; n++ {
		var aliases []string
		for _, spelling := range []string{"专业代码%d", "专业代号%d", "专业%d代码", "专业%d代号", "专业志愿%d"} {
			aliases = append(aliases, fmt.Sprintf(spelling, n))
		}
		l = append(l, sheet.Field{Name: nthMajor(n), Aliases: aliases}, sheet.Field{Name: nthMajorName(n), Aliases: []string{fmt.Sprintf("专业%d名称", n)}})
	}
	return l
}
