package student

import (
	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
)

type registration struct {
	ExamNumber     string       `json:"exam_number"`
	Name           string       `json:"name"`
	IDNumber       string       `json:"id_number"`
	Phone          string       `json:"phone,omitempty"`
	Sex            string       `json:"sex,omitempty"`
	District       string       `json:"district,omitempty"`
	School         string       `json:"school,omitempty"`
	Class          string       `json:"class,omitempty"`
	Addressee      string       `json:"addressee,omitempty"`
	Address        string       `json:"address,omitempty"`
	Postcode       string       `json:"postcode,omitempty"`
	Track          filing.Track `json:"track,omitempty"`
	Subjects       []string     `json:"subjects"`
	Score          *float64     `json:"score,omitempty"`
	Rank           int          `json:"rank,omitempty"`
	Qualifications []string     `json:"qualifications,omitempty"`
	Suspended      bool         `json:"suspended,omitempty"`
	LockerKey      string       `json:"locker_key"`
}

func (s *Service) getMe(c *gin.Context, caller api.Caller) error {
	r, err := s.readWithProfile(c.Request.Context(), caller)
	if err != nil {
		return err
	}
	p := r.profile
	return api.JSON(c, &registration{
		ExamNumber: p.ExamNumber, Name: p.Name, IDNumber: filing.Mask(p.IDNumber), Phone: filing.Mask(p.Phone), Sex: p.Sex,
		District: p.District, School: p.School, Class: p.Class, Addressee: p.Addressee, Address: p.Address, Postcode: p.Postcode,
		Track: p.EffectiveTrack(), Subjects: p.Subjects.Names(), Score: p.Score, Rank: p.Rank,
		Qualifications: p.Qualifications, Suspended: p.Suspended, LockerKey: s.site.Keys.LockerKey(caller.Candidate),
	})
}
