package https_test

import (
	"context"
	"crypto/tls"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/https"
	"github.com/imprint-cms/imprint/web/https/pebbletest"
)

const host = "www.imprint.test"

func newCertificates(t *testing.T, config https.Config) *https.Certificates {
	config.Hosts, config.Dir, config.Log = []string{host}, t.TempDir(), slog.New(slog.DiscardHandler)
	return https.New(config)
}

func asking(authority pebbletest.Authority) https.Config {
	return https.Config{Directory: authority.Directory, Transport: authority.Transport}
}

func eventually(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

func TestTheCauseIsNamedWhenNoCertificateCanBeHad(t *testing.T) {
	t.Parallel()
	other := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(other.Close)
	closed := testenv.FreeAddress(t)
	noSuchName := func(context.Context, string) ([]string, error) { return nil, &net.DNSError{IsNotFound: true} }
	for want, config := range map[string]https.Config{
		"has no address in the DNS": {Directory: "http://" + closed, LookUp: noSuchName},
		"cannot be reached":         {Directory: "http://" + closed},
		"open ports 80 and 443":     asking(pebbletest.Start(t, closed, closed, time.Hour)),
		"Another server answers":    asking(pebbletest.Start(t, other.Listener.Addr().String(), closed, time.Hour)),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			certificates := newCertificates(t, config)
			certificates.Redirect(nil) // With it, port 80 is tried too.
			go certificates.Run(t.Context())
			eventually(t, "it has failed", func() bool { return certificates.Status()[0].Retry.Failing() })
			if fault := certificates.Status()[0].Retry.Fault.Error(); !strings.Contains(fault, want) {
				t.Errorf("got %s", fault)
			}
			if _, err := certificates.TLSConfig().GetCertificate(&tls.ClientHelloInfo{ServerName: host}); err == nil || !strings.Contains(err.Error(), "no certificate yet") {
				t.Errorf("a visitor got %v", err)
			}
		})
	}
}

// Port 443 is closed here, so this is also the test of the challenge on port 80.
func TestACertificateIsRenewedBeforeItExpires(t *testing.T) {
	t.Parallel()
	plain := httptest.NewUnstartedServer(nil)
	authority := pebbletest.Start(t, plain.Listener.Addr().String(), testenv.FreeAddress(t), 9*time.Second)
	certificates := newCertificates(t, asking(authority))
	plain.Config.Handler = certificates.Redirect([]https.Site{{Origin: "https://" + host}})
	plain.Start()
	defer plain.Close()
	go certificates.Run(t.Context())
	eventually(t, "there is a certificate", func() bool { return !certificates.Status()[0].Expires.IsZero() })
	first := certificates.Status()[0].Expires
	eventually(t, "it is renewed", func() bool {
		served, err := certificates.TLSConfig().GetCertificate(&tls.ClientHelloInfo{ServerName: host})
		return err == nil && served.Leaf.NotAfter.After(first)
	})
}
