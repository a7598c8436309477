package partition

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"zhiyuan/internal/ledger"
)

func TestDealIsEvenAndMovesOnlyWhatItMust(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	shards := []string{"first"}
	now := Deal([ledger.Slots]string{}, shards)
	for step := range 200 {
		changed := fmt.Sprint("shard-", step)
		if len(shards) > 1 && random.IntN(2) == 0 {
			i := random.IntN(len(shards))
			changed, shards = shards[i], slices.Delete(slices.Clone(shards), i, i+1)
		} else {
			shards = append(shards, changed)
		}
		next, held := Deal(now, shards), map[string]int{}
		for slot, name := range next {
			held[name]++
			require.True(t, name == now[slot] || name == changed || now[slot] == changed, "slot %d moved between shards that stay", slot)
		}
		require.Len(t, held, len(shards))
		for _, n := range held {
			require.InDelta(t, float64(ledger.Slots)/float64(len(shards)), n, 0.999)
		}
		require.Equal(t, next, Deal(next, shards), "an even spread stays")
		now = next
	}
}
