package edge

import (
	"container/list"
	"fmt"
	"net/http"
	"net/netip"
	"strconv"
	"sync"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
)

const maxClients = 100_000

// meter counts each client's requests in a window that opens with its first. When it is full
// it forgets the oldest window: a flood of addresses can win extra requests, but no memory,
// and cannot shut anyone out.
type meter struct {
	capacity int

	mu       sync.Mutex
	byClient map[netip.Addr]*list.Element
	byAge    list.List
}

type window struct {
	client netip.Addr
	ends   time.Time
	used   int
}

type usage struct {
	policy           release.Metering
	remaining, reset int
	refused          bool
}

func newMeter(capacity int) *meter {
	return &meter{capacity: capacity, byClient: map[netip.Addr]*list.Element{}}
}

func (m *meter) count(client netip.Addr, policy release.Metering, now time.Time) usage {
	m.mu.Lock()
	defer m.mu.Unlock()
	element := m.byClient[client]
	if element != nil && !now.Before(element.Value.(*window).ends) {
		m.forget(element)
		element = nil
	}
	if element == nil {
		for oldest := m.byAge.Front(); oldest != nil; oldest = m.byAge.Front() {
			if m.byAge.Len() < m.capacity && now.Before(oldest.Value.(*window).ends) {
				break
			}
			m.forget(oldest)
		}
		ends := now.Add(time.Duration(policy.WindowSeconds) * time.Second)
		element = m.byAge.PushBack(&window{client: client, ends: ends})
		m.byClient[client] = element
	}
	w := element.Value.(*window)
	refused := w.used >= policy.Limit
	if !refused {
		w.used++
	}
	// Rounded up, so that a client that waits this long is let in.
	reset := int((w.ends.Sub(now) + time.Second - 1) / time.Second)
	return usage{policy: policy, remaining: max(policy.Limit-w.used, 0), reset: reset, refused: refused}
}

// giveBack takes back a client's last count, for something that was not done after all.
func (m *meter) giveBack(client netip.Addr) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if element := m.byClient[client]; element != nil {
		w := element.Value.(*window)
		w.used = max(w.used-1, 0)
	}
}

func (m *meter) forget(element *list.Element) {
	delete(m.byClient, m.byAge.Remove(element).(*window).client)
}

func (u usage) setHeaders(h http.Header) {
	// Assigned directly to keep the standard's spelling, which Set would turn into "Ratelimit".
	h["RateLimit"] = []string{fmt.Sprintf("limit=%d, remaining=%d, reset=%d", u.policy.Limit, u.remaining, u.reset)}
	h["RateLimit-Policy"] = []string{fmt.Sprintf("%d;w=%d", u.policy.Limit, u.policy.WindowSeconds)}
	if u.refused {
		h.Set("Retry-After", strconv.Itoa(u.reset))
	}
}
