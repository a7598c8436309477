package filing

import "strings"

// Track (科类) separates candidates who are ranked apart. Any name will do, as
// long as roster and plan agree; ParseTrack evens out the usual spellings.
type Track string

// The tracks that the rules know by name.
const (
	AnyTrack     Track = ""
	PhysicsTrack Track = "物理"
	HistoryTrack Track = "历史"
)

// ParseTrack reads a track's name. Provinces without tracks write 综合 or the like.
func ParseTrack(text string) Track {
	name := squeeze(text)
	if inner, ok := strings.CutPrefix(name, "普通类("); ok {
		name = strings.TrimSuffix(inner, ")")
	}
	name = strings.TrimPrefix(name, "首选")
	for _, suffix := range []string{"等科目类", "科目组合", "学科类", "类"} {
		name = strings.TrimSuffix(name, suffix)
	}
	switch name {
	case "综合", "综合改革", "普通", "不限", "不分科", "不分文理":
		return AnyTrack
	case "物":
		return PhysicsTrack
	case "历", "史":
		return HistoryTrack
	case "理科":
		return "理工"
	case "文科":
		return "文史"
	}
	return Track(name)
}

// subject is the first subject that a track stands for, which some rosters
// leave out of the candidate's list.
func (t Track) subject() Subjects {
	switch t {
	case PhysicsTrack:
		return Physics
	case HistoryTrack:
		return History
	default:
		return 0
	}
}
