package prefill

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
	"zhiyuan/internal/sheet"
)

func planOf(shape filing.Shape) *filing.Plan {
	var rows []filing.Row
	for _, college := range []string{"0001", "0002"} {
		for _, major := range []string{"001", "002", "0G"} {
			rows = append(rows, filing.Row{College: college, CollegeName: "大学" + college, Group: "01", Major: major, MajorName: "专业" + major})
		}
	}
	b := &filing.Batch{Shape: shape, Choices: 5, MajorsPerChoice: 3}
	if shape == filing.Majors {
		b.MajorsPerChoice = 1
	}
	return filing.NewPlan(b, 1, rows)
}

func spelled(choices []filing.Choice) string {
	var all []string
	for _, c := range choices {
		all = append(all, strings.Join(strings.Fields(fmt.Sprint(c.College, " ", c.Group, " ", strings.Join(c.Majors, ","), " ", adjustWord(c))), " "))
	}
	return strings.Join(all, "; ")
}

func places(problems []sheet.Problem) string {
	var all []string
	for _, p := range problems {
		all = append(all, fmt.Sprint(p.Row, p.Column))
	}
	return strings.Join(all, " ")
}

func TestRead(t *testing.T) {
	const pair, groups = "0002 0G; 0001 001", "0002 01 0G,001 是; 0001 01 002 否"
	for name, c := range map[string]struct {
		shape                           filing.Shape
		text, choices, problems, doubts string
	}{
		"clean":             {filing.Majors, "院校代码,专业代码\n0002,0G\n0001,001\n", pair, "", ""},
		"zeros lost":        {filing.Majors, "我的志愿\n院校代号\t专业代号\n２\t0g\n\n1\t1\n", pair, "", ""},
		"pasted bare":       {filing.Majors, "0002 0g\n0001 001", pair, "", ""},
		"pasted with names": {filing.Majors, "1\t0002\t大学0002\t0G\t专业0G\n2\t0001\t大学0001\t001\t专业001", pair, "", ""},
		"a marked plan":     {filing.Majors, "预选志愿序号,院校代码,专业代码\n2,0001,001\n待选,0001,002\n1.5,0002,0G\n3,,\n", pair, "", ""},
		"a row unnumbered":  {filing.Majors, "序号,院校代码,专业代码\n2,0001,001\n,0001,002\n1,0002,0G\n", pair, "", "3序号"},
		"last year's codes": {filing.Majors, "院校代码,院校名称,专业代码,专业名称\n0002,大学0002,0G,法学\n0001,别的大学,001,专业001\n", pair, "", "2专业名称 3院校名称"},
		"unknown codes":     {filing.Majors, "院校代码,专业代码\n9,77\n", "9 77", "", ""},
		"a number twice":    {filing.Majors, "序号,院校代码,专业代码\n1,0001,001\n1,0002,0G\n", "", "3志愿序号", ""},
		"a bad number":      {filing.Majors, "序号,院校代码,专业代码\n冲,0001,001\n", "", "2序号", ""},
		"an exponent":       {filing.Majors, "院校代码,专业代码\n0001,5.00E+01\n", "", "2专业代码", ""},
		"too many codes":    {filing.Majors, "0002 0G\n0001 001 4 5300", "", "2", ""},
		"no column":         {filing.Majors, "院校代码,专业名称\n0001,法学\n", "", "1专业代码", ""},
		"only a header":     {filing.Majors, "院校代码,专业代码\n", "", "0", ""},
		"a whole plan":      {filing.Majors, "院校代码,专业代码\n" + strings.Repeat("0001,001\n", 5000), "", "0", ""},

		"a column a major":   {filing.Groups, "院校代码,专业组代码,专业1,专业2,是否服从调剂\n0002,01,0G,001,服从\n0001,1,2,,不服从\n", groups, "", ""},
		"majors in one cell": {filing.Groups, "院校代码,专业组代码,专业代码,调剂\n0002,01,0G、001,Y\n0001,01,002,N\n", groups, "", ""},
		"a row a major":      {filing.Groups, "序号,院校代码,专业组代码,专业代码,调剂\n1,0002,01,0G,是\n1,0002,01,001,\n2,0001,01,002,否\n", groups, "", ""},
		"groups pasted bare": {filing.Groups, "1 0002 01 0G 001 是\n2 0001 01 002 否", groups, "", ""},
		"answers that clash": {filing.Groups, "院校代码,专业组代码,专业代码,调剂\n0002,01,0G,是\n0002,01,001,否\n", "", "3服从调剂", ""},
		"an unclear answer":  {filing.Groups, "院校代码,专业组代码,专业1,调剂\n0002,01,0G,看情况\n", "", "2调剂", ""},
		"no answer":          {filing.Colleges, "院校代码,专业1\n0002,0G\n", "0002 0G", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			r, err := Read([]byte(c.text), planOf(c.shape), filing.AnyTrack)
			require.NoError(t, err)
			assert.Equal(t, []string{c.choices, c.problems, c.doubts}, []string{spelled(r.Choices), places(r.Problems), places(r.Doubts)}, "%v", r.Problems)
			for _, p := range r.Problems {
				assert.NotContains(t, p.English+p.Chinese, "--", "a candidate has no command line")
			}
		})
	}
}

func TestADownloadReadsBack(t *testing.T) {
	province := invent.Province(7)
	for _, b := range invent.Batches(time.Now()) {
		plan, candidate := province.Plan(&b, 100), province.Candidate(3)
		choices := province.Forms(plan).Full(&candidate, 0)
		var file bytes.Buffer
		require.NoError(t, Write(&file, plan, candidate.EffectiveTrack(), choices))
		r, err := Read(file.Bytes(), plan, candidate.EffectiveTrack())
		require.NoError(t, err)
		assert.Equal(t, Reading{choices, []sheet.Problem{}, []sheet.Problem{}}, r, b.Code)
	}
}
