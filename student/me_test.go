package student_test

import (
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"

	"zhiyuan/internal/sitetest"
)

func TestCandidatesSeeWhereTheirLetterGoes(t *testing.T) {
	s := sitetest.Embedded(t)
	profile := sitetest.Profile(1)
	profile.Addressee, profile.Address, profile.Postcode = "测试家长", "东区示例路 1 号", "990001"
	c, p := visitor(t, s), s.Register(profile)
	var me object
	enter(c, "activation", activation(p)).Do(http.MethodGet, "/api/v1/me", nil).OK(&me)
	assert.Subset(t, me, object{"addressee": "测试家长", "address": "东区示例路 1 号", "postcode": "990001"})
}
