package plans

import (
	"regexp"
	"strconv"
	"strings"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

// maxRows is several times the largest province's plan for all batches.
const maxRows = 500_000

// line is one row of the file.
type line struct {
	filing.Row
	number int
	batch  string
	faulty bool
	// blank has the fields that the row leaves empty; numeric, the codes that were number cells.
	blank, numeric fieldSet
}

type reader struct {
	table *sheet.Table
	batch *filing.Batch
	past  []int // the years that the file has
	lines []line
}

func readLines(table *sheet.Table, b *filing.Batch) ([]line, error) {
	var missing []string
	if !table.Has(major) && b.MajorsPerChoice > 0 {
		missing = append(missing, major)
	}
	if !table.Has(group) && b.Shape == filing.Groups && !table.Shared(college, collegeName) {
		missing = append(missing, group)
	}
	if missing != nil {
		return nil, sheet.MissingColumns(table.Reading.HeaderRow, missing...)
	}
	r := &reader{table: table, batch: b}
	for year := b.Opens.Year(); year >= b.Opens.Year()-pastYears; year-- {
		if table.Has(pastScore(year)) || table.Has(pastRank(year)) {
			r.past = append(r.past, year)
		}
	}
	err := table.Rows(r.read)
	return r.lines, err
}

func (r *reader) read(row *sheet.Row) error {
	if len(r.lines) == maxRows {
		return sheet.Problem{Row: row.Number, Words: sheet.Say("a plan has %d rows at most", "招生计划最多 %d 行", maxRows)}
	}
	l := line{number: row.Number, batch: row.Text(batchName)}
	if err := r.readCodes(row, &l); err != nil {
		return err
	}
	l.GroupName, l.Remarks, l.Level = row.Text(groupName), row.Text(remarks), row.Text(level)
	l.Place = strings.Join(compactFields(row.Text(place)), " ")
	l.Track = filing.ParseTrack(row.Text(track))
	l.Seats, _ = row.Whole(seats, 1_000_000)
	l.Years, l.Fee = plainNumber(row.Text(years)), plainNumber(row.Text(fee))
	l.FeeYuan = feeYuan(l.Fee)
	if l.Qualification = row.Text(qualification); strings.Trim(l.Qualification, "-—/") == "" || l.Qualification == "无" || l.Qualification == "不限" {
		l.Qualification = ""
	}
	var err error
	if l.Requirement, err = filing.ParseRequirement(row.Text(requirement)); err != nil {
		row.Fault(requirement, sheet.Words{English: err.Error(), Chinese: "无法确定选考科目要求，请写成“不限”“物理和化学”或“化学或生物”这样的形式"})
	}
	for _, year := range r.past {
		score, _ := sheet.ParseNumber(row.Cell(pastScore(year)).Text)
		rank, _ := sheet.ParseNumber(row.Cell(pastRank(year)).Text)
		if score >= 1 && score < 1e4 || rank >= 1 && rank < 1e8 {
			l.Past = append(l.Past, filing.PastYear{Year: year, Score: int(min(score, 1e4)), Rank: int(min(rank, 1e8))})
		}
	}
	for i, a := range attributes {
		if row.Text(a.field) == "" {
			l.blank |= 1 << i
		}
	}
	l.faulty = row.Faulty()
	r.lines = append(r.lines, l)
	return nil
}

var (
	codeThenName = regexp.MustCompile(`^[\[【(（]?([0-9A-Za-z]{1,12})[\]】)）]?[\s\p{Zs}.、:：_-]*(.*)$`)
	nameThenCode = regexp.MustCompile(`^(.*?)\s*[\[【(（]([0-9A-Za-z]{1,12})[\]】)）]$`)
	groupInText  = regexp.MustCompile(`\s*[\[【(（-]?(?:第?([0-9A-Za-z]{1,6})(?:专业)?组|专业组[\[(（]?([0-9A-Za-z]{1,6}))[\]】)）]?`)
)

func (r *reader) readCodes(row *sheet.Row, l *line) (err error) {
	if l.College, l.CollegeName, err = r.codeAndName(row, college, collegeName); err != nil {
		return err
	}
	if r.batch.Shape == filing.Groups {
		l.Group = r.group(row, l)
	}
	if r.table.Has(major) {
		l.Major, l.MajorName, err = r.codeAndName(row, major, majorName)
	}
	for i, field := range codeFields {
		if row.Cell(field).Kind == sheet.Number {
			l.numeric |= 1 << i
		}
	}
	return err
}

// codeAndName reads two columns, or one that holds both: "0001 浙江大学".
func (r *reader) codeAndName(row *sheet.Row, codeField, nameField string) (code, name string, err error) {
	if !r.table.Shared(codeField, nameField) {
		return row.Need(codeField, row.Code(codeField)), row.Text(nameField), nil
	}
	text := row.Need(codeField, row.Text(codeField))
	if m := codeThenName.FindStringSubmatch(text); m != nil && strings.ContainsAny(m[1], "0123456789") || m != nil && len(m[1]) == 2 {
		return strings.ToUpper(m[1]), m[2], nil
	}
	if m := nameThenCode.FindStringSubmatch(text); m != nil {
		return strings.ToUpper(m[2]), m[1], nil
	}
	if len(r.lines) == 0 && text != "" {
		return "", "", sheet.MissingColumns(r.table.Reading.HeaderRow, codeField)
	}
	row.Fault(codeField, sheet.Say("has no code before the name", "名称前面缺少代码"))
	return "", "", nil
}

// group reads a bare code, "第201组", or the same after a college's name.
func (r *reader) group(row *sheet.Row, l *line) string {
	if r.table.Has(group) {
		if m := groupInText.FindStringSubmatch(row.Text(group)); m != nil {
			return strings.ToUpper(m[1] + m[2])
		}
		return row.Need(group, row.Code(group))
	}
	if m := groupInText.FindStringSubmatch(l.CollegeName); m != nil {
		l.CollegeName = strings.Replace(l.CollegeName, m[0], "", 1)
		return strings.ToUpper(m[1] + m[2])
	}
	if m := nameThenCode.FindStringSubmatch(l.CollegeName); m != nil {
		l.CollegeName = m[1]
		return strings.ToUpper(m[2])
	}
	row.Fault(college, sheet.Say("names no group, and the file has no column %s", "没有写明专业组，文件中也没有%s列", group))
	return ""
}

// compactFields drops the repeat in "北京 北京".
func compactFields(text string) []string {
	words := strings.Fields(text)
	if len(words) == 2 && words[0] == words[1] {
		return words[:1]
	}
	return words
}

// plainNumber writes 5000.0 and 5,000 as 5000, and leaves words alone.
func plainNumber(text string) string {
	if value, ok := sheet.ParseNumber(text); ok && !strings.Contains(text, ".") || ok && value == float64(int64(value)) {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return text
}

var amount = regexp.MustCompile(`(\d[\d,]*(?:\.\d+)?) *(万?)`)

// feeYuan is the largest amount that a fee names, as it only decides a warning.
func feeYuan(text string) int {
	most := 0.0
	for _, m := range amount.FindAllStringSubmatch(sheet.Narrow(text), -1) {
		value, _ := sheet.ParseNumber(m[1])
		if m[2] != "" {
			value *= 10_000
		}
		most = max(most, value)
	}
	return int(min(most, 1e8) + 0.5)
}
