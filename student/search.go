package student

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/catalog"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/offers"
	"zhiyuan/internal/packed"
)

// A plan is public, and these answers depend on the address alone, so any cache may share them.
// They change without a new version only with the batch's settings.
const planCaching = "public, max-age=300"

func (s *Service) getSearch(c *gin.Context) error {
	b, viewer, err := s.planRequest(c)
	if err != nil {
		return err
	}
	q := offers.Query{Text: c.Query("q"), Place: c.Query("place"), Level: c.Query("level"), OpenOnly: c.Query("open") == "true"}
	if utf8.RuneCountInString(q.Text) > offers.MaxQuery {
		return api.Invalid(fmt.Sprintf("q holds %d characters at most", offers.MaxQuery))
	}
	if q.MaxFee, err = queryNumber(c, "max_fee"); err != nil {
		return err
	}
	if q.Offset, err = queryNumber(c, "offset"); err != nil {
		return err
	}
	return sendPlan(c, b, s.plans.index(b).Search(q, viewer))
}

func (s *Service) getCollege(c *gin.Context) error {
	b, viewer, err := s.planRequest(c)
	if err != nil {
		return err
	}
	return sendPlan(c, b, struct {
		Offers []offers.Offer `json:"offers"`
	}{s.plans.index(b).College(c.Param("college"), viewer)})
}

// planRequest returns the batch, and as much of a candidate as decides which rows are open to them.
func (s *Service) planRequest(c *gin.Context) (*catalog.Batch, *filing.Profile, error) {
	b, err := s.batch(c.Param("batch"))
	if err != nil {
		return nil, nil, err
	}
	subjects, err := filing.ParseSubjects(c.Query("subjects"))
	if err != nil {
		return nil, nil, api.Invalid("subjects must be a list such as 物理,化学,生物")
	}
	const mostQualifications = 32
	return b, &filing.Profile{
		Track: filing.Track(c.Query("track")), Subjects: subjects,
		Qualifications: strings.SplitN(c.Query("qualifications"), ",", mostQualifications),
	}, nil
}

func sendPlan(c *gin.Context, b *catalog.Batch, answer any) error {
	if c.Query("version") == strconv.Itoa(int(b.Plan.Version)) {
		c.Header("Cache-Control", planCaching)
	}
	return sendPacked(c, answer)
}

// sendPacked is for answers of many kilobytes, which a phone should get compressed.
func sendPacked(c *gin.Context, answer any) error {
	body, err := packed.Marshal(answer)
	if err != nil {
		return err
	}
	return api.Packed(c, body)
}

// queryNumber returns 0 for a parameter that is absent.
func queryNumber(c *gin.Context, name string) (int, error) {
	n, err := strconv.Atoi(c.DefaultQuery(name, "0"))
	if err != nil || n < 0 {
		return 0, api.Invalid(name + " must be a whole number, and not negative")
	}
	return n, nil
}
