package student_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/internal/filing"
	"zhiyuan/internal/offers"
	"zhiyuan/internal/prefill"
	"zhiyuan/internal/sitetest"
)

func TestSearchIsPublicAndCacheable(t *testing.T) {
	s := sitetest.Embedded(t)
	rows := sitetest.Rows()
	rows[0].Qualification = "国家专项"
	s.PutBatch(sitetest.Batch(), rows)
	c := visitor(t, s)
	const plan = "/api/v1/plans/benke"

	var found offers.Result
	answer := c.Do(http.MethodGet, plan+"?version=1&q=xgd1&subjects=物理,化学&open=true", nil)
	answer.OK(&found)
	assert.Equal(t, 11, found.Total)
	assert.Equal(t, "public, max-age=300", answer.Header().Get("Cache-Control"))

	var closed, open offers.Result
	c.Do(http.MethodGet, plan+"/colleges/0001", nil).OK(&closed)
	c.Do(http.MethodGet, plan+"/colleges/0001?qualifications=民族,国家专项", nil).OK(&open)
	assert.Equal(t, filing.QualificationMissing, closed.Offers[0].Majors[0].Closed.Reason)
	assert.Nil(t, open.Offers[0].Majors[0].Closed)

	s.PutBatch(sitetest.Batch(), rows[:8])
	answer = c.Do(http.MethodGet, plan+"?version=1", nil)
	answer.OK(&found)
	assert.Equal(t, 1, found.Total)
	assert.Equal(t, "no-store", answer.Header().Get("Cache-Control"), "the new plan must not be cached under the old version")

	for _, query := range []string{"offset=-1", "max_fee=x", "subjects=体育", "q=" + strings.Repeat("a", 61)} {
		c.Do(http.MethodGet, plan+"?"+query, nil).Refused(http.StatusBadRequest, "invalid_request")
	}
	c.Do(http.MethodGet, "/api/v1/plans/none", nil).Refused(http.StatusNotFound, "unknown_batch")
}

func TestAListGoesOutAndComesBack(t *testing.T) {
	s := sitetest.Embedded(t)
	s.PutBatch(sitetest.Batch(), sitetest.Rows())
	c, _ := candidate(t, s, 1)
	file := c.Do(http.MethodPost, benke+"/list", object{"choices": sitetest.Choices(3, 1)})
	file.OK(nil)

	upload := c.With("Content-Type", "application/octet-stream")
	var reading prefill.Reading
	upload.Do(http.MethodPost, benke+"/sheet", file.Body.String()).OK(&reading)
	assert.Equal(t, sitetest.Choices(3, 1), reading.Choices)
	assert.Zero(t, readForm(c).Revision)

	upload.Do(http.MethodPost, benke+"/sheet", file.Body.String()[:500]).OK(&reading)
	require.Len(t, reading.Problems, 1)
	assert.Empty(t, reading.Choices)
	upload.Do(http.MethodPost, benke+"/sheet", strings.Repeat("x", 4<<20+1)).Refused(http.StatusRequestEntityTooLarge, "sheet_too_large")
}
