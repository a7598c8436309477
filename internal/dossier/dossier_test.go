package dossier_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"zhiyuan/internal/dossier"
	"zhiyuan/internal/filing"
	"zhiyuan/internal/keys"
	"zhiyuan/internal/ledger"
	"zhiyuan/internal/seeded"
)

func TestAnOutlineIsTheFormWithoutItsChoices(t *testing.T) {
	codec := dossier.Codec{Keys: keys.Generate()}
	seeded.Check(t, func(t *rapid.T) {
		arrival := time.UnixMicro(rapid.Int64Range(1, 4e15).Draw(t, "arrival"))
		form := filing.Form{
			Revision: 1, SavedAt: arrival.In(filing.China), PlanVersion: rapid.Uint32().Draw(t, "plan"),
			State:      rapid.SampledFrom([]filing.State{filing.Saved, filing.Confirmed, filing.Abandoned}).Draw(t, "state"),
			Unconfirms: rapid.IntRange(0, 1<<24-1).Draw(t, "unconfirms"),
		}
		entry, err := codec.FormEntry(dossier.Step{Candidate: 1, Action: ledger.Save, Arrival: arrival}, ledger.Form("b"), form)
		require.NoError(t, err)
		require.Equal(t, form, dossier.Outline(entry))
	})
}
