package edge

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// Client names who sent a request: an IPv4 address, or the first address of an IPv6 /64,
// since one subscriber holds a whole /64.
func (p Proxies) Client(r *http.Request) netip.Addr {
	client := parseAddress(r.RemoteAddr)
	// Read from the right: only what a trusted proxy appended can be believed.
	for _, hop := range slices.Backward(strings.Split(joined(r, "X-Forwarded-For"), ",")) {
		next := parseAddress(strings.TrimSpace(hop))
		if !p.trust(client) || !next.IsValid() {
			break
		}
		client = next
	}
	if client.Is6() {
		return netip.PrefixFrom(client, 64).Masked().Addr()
	}
	return client
}

func (p Proxies) trust(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// parseAddress accepts a port, which some proxies add. It returns the zero Addr for anything else.
func parseAddress(text string) netip.Addr {
	address, err := netip.ParseAddr(text)
	if err != nil {
		withPort, _ := netip.ParseAddrPort(text)
		address = withPort.Addr()
	}
	return address.Unmap().WithZone("")
}
