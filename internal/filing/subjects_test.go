package filing

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"zhiyuan/internal/seeded"
)

func TestRequirementSpellings(t *testing.T) {
	for want, texts := range map[string][]string{
		"不限":       {"", " ", "不限", "不提科目要求", "无", "-"},
		"物理":       {"物理", "物", "物理(1门科目考生必须选考方可报考)"},
		"物理+化学":    {"物理和化学", "物+化", "物理 ＋ 化学", "物理,化学(2门科目考生均须选考方可报考)", "物理，化学（2门科目考生均须选考方可报考）"},
		"物理/化学":    {"物理或化学", "物／化", "物理,化学(2门科目考生选考其中一门即可报考)"},
		"化学/生物":    {"化学或生物", "化学或生物学", "生/化"},
		"物理+化学/生物": {"物+化/生"},
		"化学/生物+物理": {"化/生+物"},
		"政治+历史+地理": {"思想政治和历史和地理", "政+史+地", "思想政治,历史,地理(3门科目考生均须选考方可报考)"},
		"物理/技术":    {"技术或物理"},
	} {
		for _, text := range texts {
			r, err := ParseRequirement(text)
			require.NoError(t, err, text)
			assert.Equal(t, want, r.String(), text)
		}
	}
	for want, texts := range map[string][]string{
		"could mean":                   {"物理,化学", "物理、化学", "物理 化学", "物化", "物理,化学(2门)", "物理或化学(均须选考)", "物理和化学(任选)", "物+化,生"},
		"is not a subject requirement": {"英语", "物理+", "或", "物理和数学", "数学(必须选考)"},
	} {
		for _, text := range texts {
			_, err := ParseRequirement(text)
			assert.ErrorContains(t, err, want, text)
		}
	}
}

func TestTheSlashBindsTighter(t *testing.T) {
	r, err := ParseRequirement("物+化/生")
	require.NoError(t, err)
	for taken := range Technology << 1 {
		assert.Equal(t, taken&Physics != 0 && taken&(Chemistry|Biology) != 0, r.MetBy(taken), taken)
	}
}

func TestARequirementSurvivesBeingStored(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		var r, back Requirement
		for _, set := range rapid.SliceOfN(rapid.Uint8Range(1, 127), 0, 4).Draw(t, "sets") {
			r = append(r, Subjects(set))
		}
		text, err := r.MarshalText()
		require.NoError(t, err)
		require.NoError(t, back.UnmarshalText(text))
		require.Equal(t, r, back)
	})
}

func TestSubjectLists(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "物理，化学、生物学": "物理,化学,生物", "思想政治 历史 地理": "政治,历史,地理", "生物": "生物", "生物学": "生物", "化学生物": "化学,生物", "物+化+技": "物理,化学,技术",
	} {
		got, err := ParseSubjects(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got.String(), text)
	}
	_, err := ParseSubjects("物理,英语")
	assert.ErrorContains(t, err, "英语")
}

func TestThreeSubjectsByOneCharacterInAnyOrder(t *testing.T) {
	short := []rune("物化生政史地技")
	for a := range short {
		for b := range short {
			for c := range short {
				if a == b || b == c || a == c {
					continue
				}
				text := string([]rune{short[a], short[b], short[c]})
				got, err := ParseSubjects(text)
				require.NoError(t, err, text)
				assert.Equal(t, Subjects(1<<a|1<<b|1<<c), got, text)
			}
		}
	}
}

func TestTrackSpellings(t *testing.T) {
	for want, texts := range map[Track][]string{
		AnyTrack:     {"", "综合", "综合改革", "普通类", "不分文理"},
		PhysicsTrack: {"物理", "物理类", " 物 ", "首选物理", "普通类（物理）", "物理等科目类", "物理科目组合", "物理学科类"},
		HistoryTrack: {"历史类", "史", "普通类(历史等科目类)"},
		"理工":         {"理科", "理工类"},
		"文史":         {"文科", "文史"},
		"体育":         {"体育类"},
	} {
		for _, text := range texts {
			assert.Equal(t, want, ParseTrack(text), text)
		}
	}
}
