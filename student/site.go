package student

import (
	"time"

	"github.com/gin-gonic/gin"

	"zhiyuan/api"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
)

func (s *Service) getSite(c *gin.Context) error {
	salt, stretch := s.site.Keys.Stretch()
	return api.JSON(c, struct {
		Name   string       `json:"name"`
		Salt   string       `json:"salt"`
		Argon2 keys.Stretch `json:"argon2"`
		Now    time.Time    `json:"now"`
		// PhoneCodes and CodeToConfirm tell the page which fields to show.
		PhoneCodes    bool `json:"phone_codes"`
		CodeToConfirm bool `json:"code_to_confirm"`
	}{s.site.Config.Name, salt, stretch, s.site.Ledger.Now(0).In(filing.China), s.gateway != nil, s.site.Config.Gateway.CodeToConfirm})
}
