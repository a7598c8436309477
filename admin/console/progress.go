package console

import (
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/admin/staff"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/records"
	"zhiyuan/internal/search"
)

type batch struct {
	Code        string         `json:"code"`
	Name        string         `json:"name"`
	Opens       time.Time      `json:"opens"`
	Closes      time.Time      `json:"closes"`
	Sealed      bool           `json:"sealed"`
	Practice    bool           `json:"practice"`
	Notice      string         `json:"notice"`
	States      []search.State `json:"states"`
	Outstanding []search.State `json:"outstanding"`
	PlanVersion uint32         `json:"plan_version"`
	PlanRows    int            `json:"plan_rows"`
	// Settings are for the province alone.
	Settings *filing.Batch `json:"settings,omitempty"`
}

func (s *Service) listBatches(c *call) error {
	// The province looks as soon as its job has ended, which may be before this node's next poll.
	if c.account.Role == staff.Province {
		if err := s.site.Catalog.Refresh(c.ctx); err != nil {
			return err
		}
	}
	var neighbour filing.Profile
	if len(c.place) > 0 {
		neighbour.District = c.place[0]
	}
	all := []batch{}
	for _, b := range s.site.Catalog.Snapshot().Batches {
		shown := batch{
			b.Code, b.Name, b.Opens, b.Window(&neighbour, filing.Save).Closes, b.Sealed, b.Practice, b.Notice,
			c.sight(b).States(), search.Outstanding(b.Batch), b.Plan.Version, len(b.Plan.Rows), nil,
		}
		if c.account.Role == staff.Province {
			shown.Settings = b.Batch
		}
		all = append(all, shown)
	}
	return c.answer(gin.H{"batches": all, "now": time.Now()})
}

// listPlaces names the places one level below.
func (s *Service) listPlaces(c *call) error {
	parts, err := search.Standings(c.ctx, s.site.DB, "", search.Sight{}, c.place, len(c.place)+1)
	if err != nil {
		return err
	}
	names := []string{}
	for _, part := range parts {
		names = append(names, part.Place[len(c.place)])
	}
	return c.answer(gin.H{"place": list(c.place), "names": names})
}

type pulse struct {
	At    time.Time `json:"at"`
	Saves int64     `json:"saves"`
}

func (s *Service) getProgress(c *call) error {
	db := s.site.DB
	asOf, err := search.AsOf(c.ctx, db, db)
	if err != nil {
		return err
	}
	whole, err := search.Standings(c.ctx, db, c.batch.Code, c.sight(c.batch), c.place, len(c.place))
	if err != nil {
		return err
	}
	parts, err := search.Standings(c.ctx, db, c.batch.Code, c.sight(c.batch), c.place, len(c.place)+1)
	if err != nil {
		return err
	}
	// A school can put one candidate into a class of their own, whose saves would then show that they may file.
	var pulses []records.Pulse
	if !c.sight(c.batch).Selective() {
		if pulses, err = db.Pulses(c.ctx, c.batch.Form, c.place.Key(), len(c.place)); err != nil {
			return err
		}
	}
	counts, saves := map[search.State]int64{}, []pulse{}
	if len(whole) > 0 {
		counts = whole[0].Counts
	}
	for _, p := range pulses {
		saves = append(saves, pulse{time.UnixMicro(p.Beat), p.N})
	}
	return c.answer(gin.H{
		"place": list(c.place), "counts": counts, "parts": parts,
		"saves": saves, "beat_seconds": records.Beat.Seconds(), "as_of": s.asOf(c.ctx, asOf),
	})
}
