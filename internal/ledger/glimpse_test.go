package ledger_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"zhiyuan/internal/ledger"
)

func TestAGlimpseAgreesWithTheEntryOrIsNil(t *testing.T) {
	e := signed(t, example())
	want := &ledger.Entry{Head: e.Head, PlanVersion: e.PlanVersion, Gist: e.Gist, Action: e.Action, Origin: e.Origin}
	header := len(e.Bytes()) - len(e.Content)
	assert.Equal(t, want, ledger.Glimpse(e.Bytes()[:header]))
	for size := range header {
		assert.Nil(t, ledger.Glimpse(e.Bytes()[:size]))
	}
}
