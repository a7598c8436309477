package partition

import (
	"cmp"
	"slices"

	"zhiyuan/internal/ledger"
)

// Deal spreads the slots evenly over the shards, and moves as few as that
// allows from where they are now. A slot held by no such shard must move.
func Deal(now [ledger.Slots]string, shards []string) [ledger.Slots]string {
	held := map[string]int{}
	for _, name := range now {
		held[name]++
	}
	// The odd slots go to those who hold most already.
	shards = slices.SortedFunc(slices.Values(shards), func(a, b string) int {
		return cmp.Or(cmp.Compare(held[b], held[a]), cmp.Compare(a, b))
	})
	room := map[string]int{}
	for i, name := range shards {
		room[name] = (ledger.Slots + len(shards) - 1 - i) / len(shards)
	}

	var loose []int
	for slot, name := range now {
		if room[name] > 0 {
			room[name]--
		} else {
			loose = append(loose, slot)
		}
	}
	for _, name := range shards {
		for _, slot := range loose[:room[name]] {
			now[slot] = name
		}
		loose = loose[room[name]:]
	}
	return now
}
