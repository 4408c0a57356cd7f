// Package pebbletest runs pebble, a certificate authority for tests, on loopback.
package pebbletest

import (
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/letsencrypt/pebble/v2/ca"
	"github.com/letsencrypt/pebble/v2/db"
	"github.com/letsencrypt/pebble/v2/va"
	"github.com/letsencrypt/pebble/v2/wfe"
	"github.com/miekg/dns"
)

// Authority is a running pebble, for which every name leads to 127.0.0.1.
type Authority struct {
	Directory string
	// Transport trusts the directory, as does a process that has TrustFile in SSL_CERT_FILE.
	Transport http.RoundTripper
	TrustFile string
	// Roots verify the certificates that it gives.
	Roots *x509.CertPool
}

// Pebble reads these from the environment. By default it sleeps, and refuses requests, at random.
var configure = sync.OnceFunc(func() {
	variables := map[string]string{"PEBBLE_VA_NOSLEEP": "1", "PEBBLE_WFE_NONCEREJECT": "0", "PEBBLE_AUTHZREUSE": "0"}
	for name, value := range variables {
		_ = os.Setenv(name, value)
	}
})

// Start runs one that validates at two loopback addresses, and gives certificates of a lifetime.
func Start(t testing.TB, httpAddress, httpsAddress string, lifetime time.Duration) Authority {
	t.Helper()
	configure()
	port := func(address string) int { return int(netip.MustParseAddrPort(address).Port()) }
	quiet, store := log.New(io.Discard, "", 0), db.NewMemoryStore()
	profiles := map[string]ca.Profile{"default": {ValidityPeriod: uint64(lifetime.Seconds())}}
	issuer := ca.New(quiet, store, "", "ecdsa", 0, 1, profiles)
	validator := va.New(quiet, port(httpAddress), port(httpsAddress), false, startDNS(t), store)
	front := wfe.New(quiet, store, validator, issuer, []string{"pebble.test"}, false, false, 0, 0)
	server := httptest.NewTLSServer(front.Handler())
	t.Cleanup(server.Close)
	roots := x509.NewCertPool()
	roots.AddCert(issuer.GetRootCert(0).Cert)
	trustFile := filepath.Join(t.TempDir(), "pebble.pem")
	trusted := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	if err := os.WriteFile(trustFile, trusted, 0o600); err != nil {
		t.Fatal(err)
	}
	return Authority{
		Directory: server.URL + wfe.DirectoryPath,
		Transport: server.Client().Transport,
		TrustFile: trustFile,
		Roots:     roots,
	}
}

func startDNS(t testing.TB) (address string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	server := &dns.Server{Listener: listener, Handler: dns.HandlerFunc(func(w dns.ResponseWriter, query *dns.Msg) {
		reply := new(dns.Msg).SetReply(query)
		if question := query.Question[0]; question.Qtype == dns.TypeA {
			header := dns.RR_Header{Name: question.Name, Rrtype: dns.TypeA, Class: dns.ClassINET}
			reply.Answer = []dns.RR{&dns.A{Hdr: header, A: net.IPv4(127, 0, 0, 1)}}
		}
		_ = w.WriteMsg(reply)
	})}
	go func() { _ = server.ActivateAndServe() }()
	t.Cleanup(func() { _ = listener.Close() })
	return listener.Addr().String()
}
