package invent

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"zhiyuan/internal/filing"
)

var (
	collegeKinds = []string{"大学", "理工大学", "师范大学", "科技大学", "工业大学", "财经大学", "交通大学", "学院", "工程学院", "文理学院", "理工学院"}
	cities       = strings.Fields(`北京 上海 天津 重庆 广州 深圳 南京 苏州 杭州 宁波 武汉 成都 西安 长沙 合肥 济南 青岛 厦门 福州 南昌 郑州
		沈阳 大连 长春 哈尔滨 昆明 贵阳 南宁 兰州 太原 石家庄`)
)

// MaxColleges is how many colleges have names of their own; a real plan lists about 2,000.
const MaxColleges = 4400

const pastYears = 3

type college struct {
	code, name, place, level string
	// score is about the lowest that it admits.
	score   int
	private bool
}

// college returns the same college whatever the batch.
func (p Province) college(n int) college {
	r := p.random(collegeStream, uint64(n))
	kind := collegeKinds[(n/placeNames+n%placeNames)%len(collegeKinds)]
	c := college{
		code:  strconv.Itoa(70001 + n),
		name:  placeName(n%placeNames) + kind,
		place: pick(r, cities),
		level: "公办",
		score: 400 + r.IntN(130),
	}
	switch university := strings.HasSuffix(kind, "大学"); {
	case university && r.IntN(4) == 0:
		c.level, c.score = "双一流", 590+r.IntN(85)
	case university && r.IntN(8) == 0:
		// Named like a public university, which is how candidates come to pick one by mistake.
		c.name += "锦书学院"
		fallthrough
	case !university && r.IntN(3) == 0:
		c.level, c.score, c.private = "民办", 360+r.IntN(70), true
	case university:
		c.score = 490 + r.IntN(110)
	}
	return c
}

// Plan returns the batch's plan at so many colleges, of about 33 rows each. A
// hundred are enough for every candidate to fill any of Batches to the brim.
func (p Province) Plan(b *filing.Batch, colleges int) *filing.Plan {
	var rows []filing.Row
	for n := range min(colleges, MaxColleges) {
		rows = append(rows, p.college(n).rows(p.random(planStream, uint64(n)), b)...)
	}
	return filing.NewPlan(b, 1, rows)
}

func (c college) rows(r *rand.Rand, b *filing.Batch) []filing.Row {
	var rows []filing.Row
	for _, f := range fields {
		if r.IntN(100) >= f.offered {
			continue
		}
		offered := r.Perm(len(f.majors))[:f.fewest+r.IntN(f.most-f.fewest+1)]
		slices.Sort(offered)
		for _, m := range offered {
			row := c.row(r, f, f.majors[m], b.Opens.Year())
			if b.Shape == filing.Groups {
				row.Group, row.Major = f.group, fmt.Sprintf("%03d", len(rows)+1)
			} else {
				// Codes such as 0G are common, and catch whoever takes a code for a number.
				row.Major = fmt.Sprintf("%02s", strings.ToUpper(strconv.FormatInt(int64(len(rows)+1), 36)))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func (c college) row(r *rand.Rand, f field, major string, year int) filing.Row {
	row := filing.Row{
		College: c.code, CollegeName: c.name, Place: c.place, Level: c.level,
		MajorName: major, Years: yearsOf(major), Seats: 1 + int(r.ExpFloat64()*11),
		Track: f.track, Requirement: f.requirement, Qualification: f.qualification,
		FeeYuan: f.fee + c.score%7*100,
	}
	if c.private {
		row.FeeYuan += 21000
	}
	row.Fee = strconv.Itoa(row.FeeYuan)

	remarks := []string{f.always}
	if r.IntN(4) == 0 && len(f.remarks) > 0 {
		remarks = append(remarks, pick(r, f.remarks))
	}
	row.Remarks = strings.Trim(strings.Join(remarks, "；"), "；")

	score, age := c.score+f.premium+r.IntN(16), pastYears
	if r.IntN(12) == 0 {
		age = r.IntN(pastYears) // a major that is new here
	}
	for ago := 1; ago <= age; ago++ {
		lowest := min(topScore, score+r.IntN(11)-5)
		row.Past = append(row.Past, filing.PastYear{Year: year - ago, Score: lowest, Rank: rankOf(lowest, f.track)})
	}
	return row
}
