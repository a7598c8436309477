package controls

import (
	"math/rand/v2"
	"net/netip"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParseNetwork(t *testing.T) {
	for typed, want := range map[string]string{
		"203.0.113.7": "203.0.113.7/32", "\u3000２０３。0。113。7／24": "203.0.113.0/24", "::ffff:203.0.113.7": "203.0.113.7/32",
		"2001:DB8::1": "2001:db8::/64", "2001:db8::/32": "2001:db8::/32",
	} {
		n, err := ParseNetwork(typed)
		require.NoError(t, err, typed)
		assert.Equal(t, want, n.String())
	}
	for _, typed := range []string{"", "school", "203.0.113", "203.0.113.7/2", "0.0.0.0/0", "::/0", "::ffff:0:0/96"} {
		_, err := ParseNetwork(typed)
		assert.Error(t, err, typed)
	}
}

func TestTheSearchAgreesWithLookingAtEveryNetwork(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	address := func() netip.Addr {
		if n := byte(random.IntN(256)); random.IntN(4) > 0 {
			return netip.AddrFrom4([4]byte{203, 0, 113, n})
		}
		return netip.AddrFrom16([16]byte{0x20, 1, 15: byte(random.IntN(256))})
	}
	for range 200 {
		var networks []netip.Prefix
		for range random.IntN(12) {
			a := address()
			networks = append(networks, netip.PrefixFrom(a, a.BitLen()-random.IntN(7)).Masked())
		}
		s := Snapshot{networks: outermost(networks)}
		for range 100 {
			a := address()
			require.Equal(t, slices.ContainsFunc(networks, func(n netip.Prefix) bool { return n.Contains(a) }), s.Blocked(a), "%s in %s", a, networks)
		}
	}
}
