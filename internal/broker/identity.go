package broker

import (
	"context"
	"encoding/hex"
	"fmt"
	"net"
	"net/netip"
	"slices"
	"strconv"

	"zhiyuan/internal/config"
)

// identity tells the shard's broker from any other. The client goes wherever the name server
// sends it, and a broker that was replaced and comes back registers the topic as well.
type identity struct {
	name  string
	hosts []netip.AddrPort
}

func (t *Topic) identify(ctx context.Context, settings map[string]string) error {
	port, _ := strconv.ParseUint(settings["listenPort"], 10, 16)
	addrs, err := net.DefaultResolver.LookupNetIP(ctx, "ip", settings["brokerIP1"])
	if err != nil {
		return fmt.Errorf("the brokerIP1 of the broker at %s: %w", t.broker, err)
	}
	id := &identity{name: settings["brokerName"]}
	for _, addr := range addrs {
		id.hosts = append(id.hosts, netip.AddrPortFrom(addr.Unmap(), uint16(port)))
	}
	t.identity.Store(id)
	return nil
}

// checkStore takes the id that a broker gave a message: its address, its port in 4 bytes, and an offset in 8.
func (t *Topic) checkStore(messageID string) error {
	var host netip.AddrPort
	if raw, _ := hex.DecodeString(messageID); len(raw) > 12 {
		addr, _ := netip.AddrFromSlice(raw[:len(raw)-12])
		host = netip.AddrPortFrom(addr.Unmap(), uint16(raw[len(raw)-10])<<8|uint16(raw[len(raw)-9]))
	}
	if id := t.identity.Load(); id == nil || !slices.Contains(id.hosts, host) {
		return fmt.Errorf("%w: the broker at %s has the topic %s too, which belongs on %s; switch it off", config.ErrUnsafe, host, t.name, t.broker)
	}
	return nil
}
