package rehearsal

import (
	"encoding/json"
	"fmt"
	"net/url"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/invent"
)

const (
	province  = invent.Province(1)
	roleCount = 256
	drafts    = 4
)

// role is a profile and its forms, which many shadows share so that a save costs the sender only a copy.
type role struct {
	profile filing.Profile
	choices [drafts][]filing.Choice
	encoded [drafts][]byte
	search  string
}

// draftOf is the form that a revision holds. So a save whose answer was lost is repeated exactly.
func draftOf(revision uint32) uint32 { return revision % drafts }

// rolesFor invents candidates who can file in the plan.
func rolesFor(plan *filing.Plan) (roles []*role, err error) {
	forms, score := province.Forms(plan), 600.0
	for _, line := range plan.Batch.Lines {
		score = max(score, line)
	}
	for i := 0; i < 4*roleCount && len(roles) < roleCount; i++ {
		invented := province.Candidate(i * 53)
		r := &role{profile: filing.Profile{Name: "演练考生", Subjects: invented.Subjects, Track: invented.Track, Rank: invented.Rank, Score: &score}}
		valid := true
		for d := range drafts {
			r.choices[d] = forms.Full(&r.profile, i*drafts+d)
			valid = valid && len(r.choices[d]) > 0 && len(plan.Check(&r.profile, r.choices[d])) == 0
			if r.encoded[d], err = json.Marshal(r.choices[d]); err != nil {
				return nil, err
			}
		}
		if valid {
			r.search = url.QueryEscape(fmt.Sprintf("%.3s", plan.Rows[i*7919%len(plan.Rows)].CollegeName))
			roles = append(roles, r)
		}
	}
	if len(roles) == 0 {
		return nil, fmt.Errorf("the plan of %s has nothing that an ordinary candidate could choose; import it first, or name another batch", plan.Batch.Code)
	}
	return roles, nil
}
