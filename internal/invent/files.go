package invent

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"text/template"

	"zhiyuan/internal/filing"
)

var batchesFile = template.Must(template.New("").Parse(`batches:
{{- range .}}
  - code: {{.Code}}
    name: {{.Name}}
    shape: {{.Shape}}
    choices: {{.Choices}}
    majors_per_choice: {{.MajorsPerChoice}}
    opens: {{.Opens.Format "2006-01-02T15:04:05Z07:00"}}
    closes: {{.Closes.Format "2006-01-02T15:04:05Z07:00"}}
    counts: {{.Counts}}
    show_ranks: {{.ShowRanks}}
    practice: {{.Practice}}
    {{- with .ConfirmExtra}}
    confirm_extra: {{.}}
    {{- end}}
    {{- with .Unconfirms}}
    unconfirms: {{.}}
    {{- end}}
{{- end}}
`))

// WriteBatches writes invented batches as the file that operators import.
func WriteBatches(w io.Writer, batches []filing.Batch) error { return batchesFile.Execute(w, batches) }

// WriteRoster writes the first n candidates as a clean CSV file, in constant memory.
func (p Province) WriteRoster(w io.Writer, n int) error {
	if n > MaxCandidates {
		return fmt.Errorf("at most %d candidates can be invented", MaxCandidates)
	}
	header := strings.Fields("考生号 姓名 证件号码 区县 学校 班级 选考科目 总分 位次 性别 科类 手机号 体检 资格")
	return writeCSV(w, header, n, func(i int) []string {
		c := p.Candidate(i)
		return []string{
			c.ExamNumber, c.Name, c.IDNumber, c.District, c.School, c.Class, c.Subjects.String(),
			strconv.Itoa(int(*c.Score)), strconv.Itoa(c.Rank),
			c.Sex, string(c.Track), c.Phone, c.Health, strings.Join(c.Qualifications, ","),
		}
	})
}

// WritePlan writes an invented plan as a clean CSV file.
func WritePlan(w io.Writer, plan *filing.Plan) error {
	header := strings.Fields("院校代码 院校名称 专业组代码 专业代码 专业名称 计划数 选考科目要求 学制 学费 备注 科类 资格 所在地 层次")
	for ago := 1; ago <= pastYears; ago++ {
		year := plan.Batch.Opens.Year() - ago
		header = append(header, fmt.Sprintf("%d最低分", year), fmt.Sprintf("%d最低位次", year))
	}
	return writeCSV(w, header, len(plan.Rows), func(i int) []string {
		r := &plan.Rows[i]
		cells := []string{
			r.College, r.CollegeName, r.Group, r.Major, r.MajorName, strconv.Itoa(r.Seats), r.Requirement.String(),
			r.Years, r.Fee, r.Remarks, string(r.Track), r.Qualification, r.Place, r.Level,
		}
		for _, past := range r.Past {
			cells = append(cells, strconv.Itoa(past.Score), strconv.Itoa(past.Rank))
		}
		return append(cells, make([]string, len(header)-len(cells))...)
	})
}

func writeCSV(w io.Writer, header []string, rows int, row func(int) []string) error {
	out := csv.NewWriter(w)
	err := out.Write(header)
	for i := 0; i < rows && err == nil; i++ {
		err = out.Write(row(i))
	}
	out.Flush()
	return out.Error()
}
