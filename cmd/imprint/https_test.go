package main

import (
	"context"
	"crypto/tls"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/https/pebbletest"
)

func TestOneServerGetsCertificatesAndSignsInOverHTTPS(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only on Linux can SSL_CERT_FILE make the program trust pebble")
	}
	const cms, www = "https://cms.imprint.test", "https://www.imprint.test"
	sh, secure, plain, local := newShell(t), testenv.FreeAddress(t), testenv.FreeAddress(t), testenv.FreeAddress(t)
	authority := pebbletest.Start(t, plain, secure, 90*24*time.Hour)
	sh.env = append(sh.env, "SSL_CERT_FILE="+authority.TrustFile)
	sh.ok("import", sh.write("empty.json", `{"format": 1}`))
	sh.addAdmin()
	serve := func(directory string) *daemon {
		return sh.start("http://"+local, "serve", "--https", "--admin-url", cms, "--base-url", www, "--acme-directory", directory,
			"--https-addr", secure, "--http-addr", plain, "--admin-addr", local, "--public-addr", sh.address)
	}
	jar, _ := cookiejar.New(nil)
	client := &http.Client{Jar: jar, Transport: &http.Transport{
		TLSClientConfig: &tls.Config{RootCAs: authority.Roots}, ForceAttemptHTTP2: true, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "tcp", map[bool]string{true: plain, false: secure}[strings.HasSuffix(address, ":80")])
		},
	}}
	read := func(response *http.Response, err error) (*http.Response, string) {
		t.Helper()
		sh.must(err)
		body, err := io.ReadAll(response.Body)
		sh.must(err)
		sh.must(response.Body.Close())
		if response.Header.Get("Strict-Transport-Security") != "max-age=31536000" || response.ProtoMajor != 2 {
			t.Errorf("%s: got %s with %v", response.Request.URL, response.Proto, response.Header)
		}
		return response, string(body)
	}

	server := serve(authority.Directory)
	eventually(t, "both hosts have a certificate", func() bool {
		wantNoText(t, server.output(), "cannot get")
		return t.Failed() || strings.Count(server.output(), "serving a certificate") == 2
	})
	_, screen := read(client.PostForm(cms+"/sign-in", url.Values{"email": {adminEmail}, "password": {adminPassword}, "next": {"/hosting"}})) //nolint:bodyclose // read closes it.
	wantText(t, screen, "www.imprint.test", "Valid until")

	response, body := read(client.Get("http://www.imprint.test/sign-in?a=1")) //nolint:bodyclose
	wantText(t, body, "has not been published yet")
	if got := response.Request.URL.String(); got != www+"/sign-in?a=1" {
		t.Errorf("plain HTTP led to %s", got)
	}
	if got := ask(t, http.MethodGet, "http://"+plain+"/"); got.status != http.StatusMisdirectedRequest {
		t.Errorf("an unknown host got %d", got.status)
	}

	server.stop()
	serve("http://" + testenv.FreeAddress(t))      // The certificates are kept, so no authority is needed.
	_, screen = read(client.Get(cms + "/hosting")) //nolint:bodyclose
	wantText(t, screen, "HTTPS certificates")
}

func TestHTTPSThatCouldNeverWorkIsRefusedAtStart(t *testing.T) {
	t.Parallel()
	for want, urls := range map[string][2]string{
		"not an https address":             {"http://cms.imprint.test", "https://www.imprint.test"},
		"use a domain name":                {"https://127.0.0.1", "https://www.imprint.test"},
		"--base-url, or --public-addr off": {"https://cms.imprint.test", ""},
		"a host of its own":                {"https://www.imprint.test", "https://www.imprint.test"},
	} {
		const free = "127.0.0.1:0"
		wantText(t, newShell(t).exits(2, "serve", "--https", "--admin-url", urls[0], "--base-url="+urls[1], "--acme-directory", "http://"+testenv.FreeAddress(t),
			"--https-addr", free, "--http-addr", free, "--admin-addr", free, "--public-addr", free), want)
	}
}
