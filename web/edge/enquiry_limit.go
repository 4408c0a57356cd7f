package edge

import (
	"net/netip"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
)

// enquiryLimits has a meter for each limit of the form.
type enquiryLimits struct {
	mu     sync.Mutex
	meters map[enquiryLimit]*meter
}

type enquiryLimit struct {
	// of is "client", "people" or "trapped".
	of            string
	windowSeconds int
}

// admit counts an enquiry against every limit, or against none. It returns the way to take
// that back, or else nil and the seconds to wait.
func (l *enquiryLimits) admit(
	client netip.Addr, trapped bool, rules *release.Enquiries, now time.Time,
) (giveBack func(), wait int) {
	var counted []func()
	undo := func() {
		for _, each := range counted {
			each()
		}
	}
	refuses := func(of string, who netip.Addr, policy release.Metering) bool {
		m := l.meter(enquiryLimit{of, policy.WindowSeconds})
		used := m.count(who, policy, now)
		if used.refused {
			undo()
			wait = used.reset
		}
		counted = append(counted, func() { m.giveBack(who) })
		return used.refused
	}
	if refuses("client", client, rules.PerClient) {
		return nil, wait
	}
	// What fell into the trap is counted apart, so that it cannot use up what people may send.
	senders := "people"
	if trapped {
		senders = "trapped"
	}
	for _, policy := range rules.Overall {
		if refuses(senders, netip.Addr{}, policy) {
			return nil, wait
		}
	}
	return undo, 0
}

func (l *enquiryLimits) meter(limit enquiryLimit) *meter {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.meters == nil {
		l.meters = map[enquiryLimit]*meter{}
	}
	if l.meters[limit] == nil {
		l.meters[limit] = newMeter(maxClients)
	}
	return l.meters[limit]
}
