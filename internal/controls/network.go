package controls

import (
	"cmp"
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"strings"

	"golang.org/x/text/width"
)

// MaxBlocks bounds the block list.
const MaxBlocks = 10_000

// ParseNetwork reads an address or a network to be blocked. An IPv6 address stands for its /64, as its owner has all of that.
func ParseNetwork(typed string) (netip.Prefix, error) {
	text := strings.ReplaceAll(width.Fold.String(strings.TrimSpace(typed)), "。", ".")
	n, err := netip.ParsePrefix(text)
	if a, notAddress := netip.ParseAddr(text); notAddress == nil {
		a = a.Unmap()
		n, err = a.Prefix(min(a.BitLen(), 64))
	}
	widest := 32
	if n.Addr().Is4() {
		widest = 16
	}
	switch {
	case err != nil || n.Addr().Is4In6():
		return n, errors.New("give an address such as 203.0.113.7, or a network such as 203.0.113.0/24")
	case n.Bits() < widest:
		// One slip of a finger must not shut out a province.
		return n, fmt.Errorf("a blocked network is a /%d at the widest", widest)
	}
	return n.Masked(), nil
}

// outermost sorts networks, and leaves out those that lie in another.
func outermost(networks []netip.Prefix) (kept []netip.Prefix) {
	slices.SortFunc(networks, func(a, b netip.Prefix) int { return cmp.Or(a.Addr().Compare(b.Addr()), a.Bits()-b.Bits()) })
	for _, n := range networks {
		if len(kept) == 0 || !kept[len(kept)-1].Overlaps(n) {
			kept = append(kept, n)
		}
	}
	return kept
}
