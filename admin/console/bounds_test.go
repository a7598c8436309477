package console_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"zhiyuan/admin/staff"
	"zhiyuan/internal/records"
	"zhiyuan/internal/sitetest"
)

func TestAJobKeepsOnlyItsFirstErrorsAndTheSheetHasAll(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	var roster strings.Builder
	roster.WriteString("考生号,性别\n")
	for i := range 300 {
		fmt.Fprintf(&roster, "%s,不详\n", sitetest.Profile(100+i).ExamNumber)
	}
	j := o.finish(o.post(staff.Province, "/imports/candidates", roster.String()))
	report := o.get(staff.Province, "/jobs/"+j.ID)["report"].(object)
	assert.Len(t, report["errors"], 200)
	assert.EqualValues(t, 300, report["error_count"])
	file := o.as[staff.Province].Do(http.MethodGet, root+"/jobs/"+j.ID+"/files/errors.xlsx", nil)
	assert.Equal(t, 300, countRows(t, file.Body.Bytes(), "行", "问题"))
}

func TestHealthCountsAllDriftAndListsTheFirst(t *testing.T) {
	o := newOffice(t, sitetest.Embedded(t))
	findings := make([]records.Finding, 120)
	for i := range findings {
		findings[i] = records.Finding{Kind: records.Log, Subject: fmt.Sprint("offset ", i)}
	}
	require.NoError(t, o.DB.Write(t.Context(), func(tx *records.Tx) error { return tx.PutFindings(findings, time.Now()) }))
	health := o.get(staff.Province, "/health")
	assert.EqualValues(t, 120, health["drift"])
	assert.Len(t, health["findings"], 100)
}
