package events

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"zhiyuan/internal/ledger"
	"zhiyuan/internal/records"
)

func TestARushOfSignInsIsBoundedAndCrowdsOutNoRefusal(t *testing.T) {
	r := NewRecorder(nil)
	for c := range ledger.Candidate(MaxWaiting + 10) {
		r.Record(records.Event{Candidate: c, Kind: records.SignedIn})
	}
	r.Record(records.Event{Kind: records.SignedIn})
	r.Record(records.Event{Kind: records.SaveRefused})
	assert.Equal(t, []int{MaxWaiting, 2, 1}, []int{
		len(r.waiting[records.SignedIn]), r.waiting[records.SignedIn][key{}].Times, len(r.waiting[records.SaveRefused]),
	})
}
