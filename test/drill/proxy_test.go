//go:build stack

package drill

import (
	"fmt"
	"maps"
	"net"
	"slices"
	"strings"
	"testing"

	toxiproxy "github.com/Shopify/toxiproxy/v2"
	"github.com/rs/zerolog"
	"github.com/stretchr/testify/require"

	"zhiyuan/test/rig"
)

// proxies holds the Toxiproxy in front of some servers, by the server's name.
type proxies map[string]*toxiproxy.Proxy

func startProxies(t *testing.T, stack *rig.Stack, addresses map[string]string) proxies {
	t.Helper()
	names := slices.Collect(maps.Keys(addresses))
	stack.Kill(names...)
	stack.StartBehind(names...)
	server, all := toxiproxy.NewServer(toxiproxy.NewMetricsContainer(nil), zerolog.Nop()), proxies{}
	for name, address := range addresses {
		_, port, err := net.SplitHostPort(address)
		require.NoError(t, err)
		all[name] = toxiproxy.NewProxy(server, name, address, net.JoinHostPort(rig.Behind, port))
		require.NoError(t, all[name].Start())
		t.Cleanup(all[name].Stop)
	}
	return all
}

// start starts a server that was killed, behind its proxy if it has one.
func (p *province) start(name string) {
	if p.proxies[name] != nil {
		p.stack.StartBehind(name)
	} else {
		p.stack.Start(name)
	}
}

// toxics are the ways in which a network lets a server down. The late ones outlast the product's time limits.
var toxics = map[string]string{
	"replies cut off":  `"stream": "downstream", "type": "limit_data", "attributes": {"bytes": 3000}`,
	"replies lost":     `"stream": "downstream", "type": "timeout", "attributes": {"timeout": 0}`,
	"replies late":     `"stream": "downstream", "type": "latency", "attributes": {"latency": 4000, "jitter": 3500}`,
	"requests late":    `"stream": "upstream", "type": "latency", "attributes": {"latency": 4000, "jitter": 3500}`,
	"connections torn": `"stream": "downstream", "type": "reset_peer", "attributes": {"timeout": 50}`,
}

func (p *province) poison(server, toxic string) (undo func()) {
	toxics, spec := p.proxies[server].Toxics, fmt.Sprintf(`{"name": "drill", %s}`, toxics[toxic])
	_, err := toxics.AddToxicJson(strings.NewReader(spec))
	require.NoError(p.t, err)
	return func() { require.NoError(p.t, toxics.RemoveToxic(p.t.Context(), "drill")) }
}
