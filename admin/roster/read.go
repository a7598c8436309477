package roster

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/sheet"
)

// none is a value that a row takes away, as against one that it leaves blank.
const none = "-"

// maxText bounds a district's, school's or class's name, and the like.
const maxText = 50

// values are a row's fields in their one spelling.
type values [fieldCount]string

// packed is values in one string, a fraction of their size: a province's rows are held at once.
type packed string

func (v *values) pack() packed { return packed(strings.Join(v[:], "\x00")) }

func (p packed) unpack() (v values) {
	rest := string(p)
	for i := range v {
		v[i], rest, _ = strings.Cut(rest, "\x00")
	}
	return v
}

func (p packed) examNumber() string { return string(p[:strings.IndexByte(string(p), 0)]) }

type reader struct {
	*sheet.Row
	dots int // names whose middle dot was typed as another character
}

func (r *reader) fault(field int, english, chinese string, args ...any) string {
	r.Fault(layout[field].Name, sheet.Say(english, chinese, args...))
	return ""
}

func (r *reader) text(field int) string { return r.Text(layout[field].Name) }

func (r *reader) values(table *sheet.Table) (v values) {
	v[examNumber] = readExamNumber(r.Row)
	for field, read := range readers {
		if read == nil || !table.Has(layout[field].Name) {
			continue
		}
		switch text := r.text(field); {
		case text == "":
		case field > idNumber && (text == "无" || strings.Trim(text, "-—/") == ""):
			v[field] = none
		default:
			v[field] = read(r, field, text)
		}
	}
	return v
}

var readers = [fieldCount]func(r *reader, field int, text string) string{
	name: (*reader).name, idNumber: (*reader).idNumber, subjects: (*reader).subjects, score: (*reader).score, rank: (*reader).rank,
	district: (*reader).short, school: (*reader).short, class: (*reader).short, idType: (*reader).short,
	sex: (*reader).sex, track: (*reader).track, phone: (*reader).phone, health: (*reader).long, qualifications: (*reader).qualifications,
	addressee: (*reader).short, address: (*reader).long, postcode: (*reader).postcode,
}

const storedAsNumber = "was stored as a number, and a spreadsheet keeps only fifteen digits of one; format the column as text and fill it in again from its source"
const storedAsNumberChinese = "被存成了数值，表格软件只保留前 15 位数字；请将该列设为文本后从原始资料重新填写"

func readExamNumber(row *sheet.Row) string {
	field := layout[examNumber].Name
	number := row.Need(field, row.Code(field))
	if row.Cell(field).Kind != sheet.Text && len(number) > 15 {
		row.Fault(field, sheet.Say(storedAsNumber, storedAsNumberChinese))
		return ""
	}
	return number
}

func (r *reader) name(field int, text string) string {
	name, err := filing.NormaliseName(text)
	if err != nil {
		r.Fault(layout[field].Name, sheet.Words{English: err.Error(), Chinese: "姓名过长，或有字符丢失（生僻字变成了问号）；请核对后另存为 .xlsx"})
		return ""
	}
	if strings.Count(name, "·") != strings.Count(text, "·") {
		r.dots++
	}
	return name
}

// idNumber is checked later, as its type may be on record and not in the file.
func (r *reader) idNumber(field int, _ string) string {
	if r.Cell(layout[field].Name).Kind != sheet.Text {
		return r.fault(field, storedAsNumber, storedAsNumberChinese)
	}
	id := r.Literal(layout[field].Name)
	if !sheet.IsCode(id) {
		id = filing.NormaliseID(id)
	}
	return id
}

func (r *reader) short(field int, text string) string {
	if utf8.RuneCountInString(text) > maxText {
		return r.fault(field, "is longer than %d characters", "超过 %d 个字", maxText)
	}
	return text
}

func (r *reader) long(field int, text string) string {
	if utf8.RuneCountInString(text) > 10*maxText {
		return r.fault(field, "is longer than %d characters", "超过 %d 个字", 10*maxText)
	}
	return text
}

func (r *reader) subjects(field int, text string) string {
	set, err := filing.ParseSubjects(text)
	if err != nil {
		return r.fault(field, "is not a list of subjects such as 物理,化学,生物", "应为科目名称，如“物理,化学,生物”")
	}
	return strconv.Itoa(int(set))
}

func (r *reader) score(field int, _ string) string {
	if value, ok := r.Decimal(layout[field].Name, 2000); ok {
		return strconv.FormatFloat(value, 'f', -1, 64)
	}
	return ""
}

func (r *reader) rank(field int, _ string) string {
	if value, ok := r.Whole(layout[field].Name, 10_000_000); ok {
		return strconv.Itoa(value)
	}
	return ""
}

func (r *reader) sex(field int, text string) string {
	switch strings.ToUpper(text) {
	case "男", "男性", "1", "M", "MALE": // the digits are GB/T 2261.1's
		return "男"
	case "女", "女性", "2", "F", "FEMALE":
		return "女"
	}
	return r.fault(field, "is neither 男 nor 女", "应为“男”或“女”")
}

func (r *reader) track(field int, text string) string {
	if t := filing.ParseTrack(r.short(field, text)); t != filing.AnyTrack {
		return string(t)
	}
	return none
}

var (
	phoneFiller = strings.NewReplacer(" ", "", "-", "", "(", "", ")", "")
	phoneNumber = regexp.MustCompile(`^(1\d{10}|[+0]\d{7,16}|[2-9]\d{6,7})$`)
)

func (r *reader) phone(field int, _ string) string {
	number := strings.TrimPrefix(phoneFiller.Replace(r.Literal(layout[field].Name)), "+86")
	if !phoneNumber.MatchString(number) {
		return r.fault(field, "is not one whole phone number", "应为一个完整的电话号码")
	}
	return number
}

var postcodeForm = regexp.MustCompile(`^\d{6}$`)

func (r *reader) postcode(field int, _ string) string {
	code := r.Literal(layout[field].Name)
	// A spreadsheet drops the zero that starts some provinces' codes, and none starts with two.
	if len(code) == 5 && r.Cell(layout[field].Name).Kind != sheet.Text {
		code = "0" + code
	}
	if !postcodeForm.MatchString(code) {
		return r.fault(field, "is not six digits; a spreadsheet may have dropped a leading zero", "应为 6 位数字；开头的 0 可能被表格软件去掉了")
	}
	return code
}

func (r *reader) qualifications(field int, text string) string {
	list := strings.FieldsFunc(r.long(field, text), func(c rune) bool { return strings.ContainsRune(",，、;；/|+ ", c) })
	slices.Sort(list)
	return strings.Join(slices.Compact(list), ",")
}
