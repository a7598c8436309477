package filing

import (
	"cmp"
	"regexp"
	"strings"
)

// The reasons for which a choice gets a warning. They rest on free text, so they never refuse.
const (
	ColourVision  Reason = "colour_vision"
	SexLimit      Reason = "sex_limit"
	LanguageLimit Reason = "language_limit"
	SubjectScore  Reason = "subject_score"
	NoAdjust      Reason = "no_adjust"
	HighFee       Reason = "high_fee"
)

// DefaultHighFee is several times what a public college charges a year, in yuan.
const DefaultHighFee = 20000

var colourWords = regexp.MustCompile(`色盲|色弱|色觉|单色识别`)

// favours matches a clause that invites one sex or turns away the other. After 不 or 不宜 an invitation is its opposite.
func favours(sex, other string) *regexp.Regexp {
	return regexp.MustCompile(strings.NewReplacer("SEX", sex, "OTHER", other).Replace(
		`(^|[^不宜])(限|招收?|适合)SEX[生性]|^SEX$|不(招收?|适合|适?宜(招收?)?)OTHER|OTHER生(慎|不宜)`))
}

// limits are the phrases that a college later rejects candidates over. Each
// applies unless the profile shows that it does not.
var limits = []struct {
	reason  Reason
	phrase  *regexp.Regexp
	applies func(*Profile) bool
}{
	{ColourVision, colourWords, func(p *Profile) bool { return p.Health == "" || colourWords.MatchString(p.Health) }},
	{SexLimit, favours("男", "女"), func(p *Profile) bool { return p.Sex != "男" }},
	{SexLimit, favours("女", "男"), func(p *Profile) bool { return p.Sex != "女" }},
	{LanguageLimit, regexp.MustCompile(`语种|(只招|仅招|限招|限)[英日俄德法]语|口试`), nil},
	{SubjectScore, regexp.MustCompile(`单科|(语文|数学|外语|英语).{0,8}(不低于|不得低于|达到|≥|分以上|分及以上)`), nil},
}

// Warn lists what the candidate should look at twice. It passes over what Check refuses as unknown.
func (p *Plan) Warn(c *Profile, choices []Choice) Faults {
	var warnings Faults
	highFee := cmp.Or(p.Batch.HighFee, DefaultHighFee)
	for i, choice := range choices[:min(len(choices), p.Batch.Choices)] {
		if choice.Adjust != nil && !*choice.Adjust {
			warnings.add(i+1, 0, NoAdjust, "")
		}
		for major, r := range p.Chosen(choice, c.EffectiveTrack()) {
			if r == nil || major > p.Batch.MajorsPerChoice {
				continue
			}
			if r.FeeYuan >= highFee {
				warnings.add(i+1, major, HighFee, r.Fee)
			}
			for _, clause := range strings.FieldsFunc(r.MajorName+";"+r.Remarks, endsClause) {
				for _, l := range limits {
					if l.phrase.MatchString(clause) && (l.applies == nil || l.applies(c)) {
						warnings.add(i+1, major, l.reason, clause)
					}
				}
			}
		}
	}
	return warnings
}

func endsClause(r rune) bool { return strings.ContainsRune(";；。,，()（）", r) }
