package partition_test

import (
	"math"
	"strings"
	"testing"

	"zhiyuan/internal/invent"
	"zhiyuan/internal/ledger"
	"zhiyuan/partition"
)

func TestAMillionCandidatesSpreadEvenly(t *testing.T) {
	const candidates = 1_000_000
	var (
		inSlot [ledger.Slots]int
		low    int
	)
	for i := range candidates {
		id := invent.Province(1).Candidate(i).IDNumber
		inSlot[ledger.SlotOf(id)]++
		if id[14] == '0' {
			low++
		}
	}
	if low < candidates/3 {
		t.Fatalf("only %d sequence numbers are under 100: the sample is not skewed as real ones are", low)
	}

	var grown [ledger.Slots]string
	for _, n := range []int{2, 3, 4, 8} {
		shards := strings.Split("abcdefgh"[:n], "")
		grown = partition.Deal(grown, shards)
		for how, homes := range map[string][ledger.Slots]string{"new": partition.Deal([ledger.Slots]string{}, shards), "grown": grown} {
			held := map[string]int{}
			for slot, home := range homes {
				held[home] += inSlot[slot]
			}
			var worst float64
			for _, shard := range shards {
				worst = max(worst, math.Abs(float64(held[shard]*n)/candidates-1))
			}
			t.Logf("%d shards, %s: %.2f%% from even at worst", n, how, 100*worst)
			if worst > 0.03 {
				t.Errorf("%d shards, %s, hold %v", n, how, held)
			}
		}
	}
}
