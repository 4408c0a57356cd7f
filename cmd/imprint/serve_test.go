package main

import (
	"net"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/db"
	"github.com/imprint-cms/imprint/web"
)

func TestTheDemoRefusesARealSite(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo()
	drafts, pointer := sh.ok("export"), sh.read("data/bucket/live.json")
	wantText(t, sh.exits(1, "serve", "--demo", "--data", "data", "--admin-addr", "127.0.0.1:0", "--public-addr", "127.0.0.1:0"), "holds a real site")
	if sh.ok("export") != drafts || sh.read("data/bucket/live.json") != pointer {
		t.Error("the site changed")
	}
}

// listeningOn stands in for a listener, so that the test opens no port beyond loopback.
type listeningOn struct {
	net.Listener
	ip string
}

func (l listeningOn) Addr() net.Addr { return &net.TCPAddr{IP: net.ParseIP(l.ip), Port: 8080} }

func TestABackOfficeBeyondLoopbackWithoutHTTPSWarns(t *testing.T) {
	t.Parallel()
	store, err := db.Open(t.Context(), t.TempDir(), db.Options{Create: true})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = store.Close() }()
	for ip, beyond := range map[string]bool{"127.0.0.1": false, "::1": false, "0.0.0.0": true, "::": true, "192.0.2.7": true} {
		for _, adminURL := range []string{"http://localhost:8080", "https://cms.example.com"} {
			var stdout, stderr strings.Builder
			p := &process{stdout: &stdout, stderr: &stderr}
			server{admin: listeningOn{ip: ip}, config: web.Config{Store: store, AdminURL: adminURL, Log: p.logger()}}.announce(p, "")
			if warned := strings.Contains(stderr.String(), "WARNING"); warned != (beyond && strings.HasPrefix(adminURL, "http:")) {
				t.Errorf("on %s as %s: %q", ip, adminURL, &stderr)
			}
		}
	}
}
