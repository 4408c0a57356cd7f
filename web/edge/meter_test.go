package edge

import (
	"net/http"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge/edgetest"
)

func metered(limit int) edgetest.Site {
	return edgetest.Site{Metering: &release.Metering{Limit: limit, WindowSeconds: 3600}}
}

func TestMeterAdmitsExactlyItsLimit(t *testing.T) {
	f := newFixture(t, Options{}).publish(metered(600))
	var admitted, refused atomic.Int64
	var clients sync.WaitGroup
	for range 1000 {
		clients.Go(func() {
			switch f.get(company).Code {
			case http.StatusOK:
				admitted.Add(1)
			case http.StatusTooManyRequests:
				refused.Add(1)
			}
		})
	}
	clients.Wait()
	if admitted.Load() != 600 || refused.Load() != 400 {
		t.Errorf("admitted %d and refused %d", admitted.Load(), refused.Load())
	}
}

func TestWindowSurvivesAReleaseAndReopensOnTime(t *testing.T) {
	now := time.Unix(1_800_000_000, 0)
	site := metered(1)
	f := newFixture(t, Options{Now: func() time.Time { return now }}).publish(site)
	f.get(company).wantHeader("RateLimit", "limit=1, remaining=0, reset=3600").wantHeader("RateLimit-Policy", "1;w=3600").wantHeader("Retry-After", "")

	site.Edition = "next"
	f.publish(site)
	now = now.Add(time.Hour - time.Millisecond)
	f.get(company).want(429, edgetest.ErrorBody("/api/v1/", 429)).
		wantHeader("RateLimit", "limit=1, remaining=0, reset=1").wantHeader("Retry-After", "1")
	f.get("/assets/site.css").want(200, site.Body("/assets/site.css")).wantHeader("RateLimit", "")
	f.get(release.ReadyPath).want(200, healthy).wantHeader("RateLimit", "")

	now = now.Add(time.Millisecond)
	f.get(company).want(200, site.Body(company)).wantHeader("RateLimit", "limit=1, remaining=0, reset=3600")
	f.publish(edgetest.Site{}).get(company).want(200, edgetest.Site{}.Body(company)).wantHeader("RateLimit", "")
}

func TestMeterIsBoundedAndShutsNobodyOut(t *testing.T) {
	m, now, policy := newMeter(10), time.Now(), *metered(1).Metering
	client := netip.MustParseAddr("192.0.2.0")
	for range 100 {
		client = client.Next()
		if m.count(client, policy, now).refused || !m.count(client, policy, now).refused || len(m.byClient) > 10 {
			t.Fatalf("miscounted %s, with %d windows", client, len(m.byClient))
		}
	}
	if m.count(client.Next(), policy, now.Add(time.Hour)); len(m.byClient) != 1 || m.byAge.Len() != 1 {
		t.Errorf("kept %d windows after they closed", len(m.byClient))
	}
}

func TestWhoTheClientIs(t *testing.T) {
	proxies := Proxies{netip.MustParsePrefix("10.0.0.0/8")}
	for _, c := range []struct {
		peer      string
		forwarded []string
		want      string
	}{
		{"192.0.2.1:5", []string{"198.51.100.1"}, "192.0.2.1"},
		{"10.0.0.1:5", nil, "10.0.0.1"},
		{"10.0.0.1:5", []string{"203.0.113.9, 198.51.100.1, 10.0.0.2"}, "198.51.100.1"},
		{"10.0.0.1:5", []string{"203.0.113.9", "198.51.100.1:443"}, "198.51.100.1"},
		{"10.0.0.1:5", []string{"203.0.113.9, unknown"}, "10.0.0.1"},
		{"[::ffff:10.0.0.1]:5", []string{"2001:db8:1:2:3:4:5:6"}, "2001:db8:1:2::"},
		{"[2001:db8:1:2::ffff]:5", nil, "2001:db8:1:2::"},
	} {
		request := &http.Request{RemoteAddr: c.peer, Header: http.Header{"X-Forwarded-For": c.forwarded}}
		if got := proxies.Client(request).String(); got != c.want {
			t.Errorf("%s forwarding %q: got %s, want %s", c.peer, c.forwarded, got, c.want)
		}
	}
}
