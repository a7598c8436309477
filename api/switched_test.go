package api

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/gin-gonic/gin"
	"github.com/stretchr/testify/assert"
)

func TestASwitchedOffFeatureIsNotCountedAsAFailure(t *testing.T) {
	traffic, router := NewTraffic(0), gin.New()
	router.Use(traffic.pass)
	router.GET("/off", SwitchedOff)
	router.GET("/broken", func(c *gin.Context) { Fail(c, errors.New("broken")) })
	for path, failures := range map[string]uint64{"/off": 0, "/broken": 1} {
		answer := httptest.NewRecorder()
		router.ServeHTTP(answer, httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil))
		assert.GreaterOrEqual(t, answer.Code, http.StatusInternalServerError)
		assert.Equal(t, failures, (*traffic.meters.Load())[route{http.MethodGet, path}].answers[answer.Code].Load(), path)
	}
	assert.EqualValues(t, 1, traffic.switchedOff.Load())
}
