package filing

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func warnings(who Profile, r Row) string {
	r.College, r.Major = "1", "1"
	return brief(NewPlan(smallPlan(Majors).Batch, 1, []Row{r}).Warn(&who, choices("1//1/")))
}

func TestSexLimitsWarnThoseWhomTheyShutOut(t *testing.T) {
	const limit = "1.1 sex_limit"
	// The warnings of a man and of a woman.
	for want, remarks := range map[[2]string][]string{
		{"", limit}: {"只招男生", "招收男生", "限男性", "请女生慎重报考", "不招女生", "不招收女生", "不适合女生", "不宜女生报考", "不宜招收女生", "女生不宜报考", "（男）"},
		{limit, ""}: {"只招女生", "适合女生报考", "男生慎报", "不招男生", "不招收男生", "男生不宜"},
		{"", ""}:    {"男女不限", "不限男生女生", "男女兼招"},
	} {
		for _, text := range remarks {
			r := Row{Remarks: text}
			assert.Equal(t, want, [2]string{warnings(Profile{Sex: "男"}, r), warnings(Profile{Sex: "女"}, r)}, text)
		}
	}
	assert.Equal(t, limit, warnings(Profile{}, Row{MajorName: "航海技术(只招男生)"}))
}

func TestOtherLimitsInTheRemarks(t *testing.T) {
	for text, want := range map[string]string{
		"不招色盲；只招英语考生，数学成绩不低于110分": "1.1 colour_vision, 1.1 language_limit, 1.1 subject_score",
		"语种要求：英语":  "1.1 language_limit",
		"须参加口试":    "1.1 language_limit",
		"英语120分以上": "1.1 subject_score",
		"办学地点在南校区": "",
	} {
		assert.Equal(t, want, warnings(Profile{}, Row{Remarks: text}), text)
	}
	r := Row{Remarks: "色弱者不予录取"}
	assert.Empty(t, warnings(Profile{Health: "合格"}, r))
	assert.Equal(t, "1.1 colour_vision", warnings(Profile{Health: "轻度色弱"}, r))
}

func TestFeesAndAdjustment(t *testing.T) {
	assert.Empty(t, warnings(Profile{}, Row{FeeYuan: DefaultHighFee - 1}))
	assert.Equal(t, "1.1 high_fee", warnings(Profile{}, Row{FeeYuan: DefaultHighFee}))

	p := smallPlan(Groups)
	p.Batch.HighFee, p.Rows[0].FeeYuan = 8000, 8000
	assert.Equal(t, "1.2 high_fee, 2.0 no_adjust", brief(p.Warn(physicist(), choices("0001/01/01,0G/yes x/01/01/no"))))
}
