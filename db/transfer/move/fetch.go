package move

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/picture"
)

const (
	userAgent       = "Imprint (moving a site in; +https://github.com/imprint-cms/imprint)"
	fetchTimeout    = 2 * time.Minute
	maxFetchedBytes = 4 << 30
	maxRedirects    = 5
	// maxFailures in a row mean that the site is down, and waiting for each further file would take hours.
	maxFailures = 8
)

// Fetch lets a plan download WordPress's uploads from the exported site's own origin.
type Fetch struct {
	// DataDir is where what has been downloaded waits, so that a move that was cut off need not fetch it again.
	DataDir string
	// PrivateNetwork allows a site on this machine or its network.
	PrivateNetwork bool
}

func (f Fetch) cache() string { return filepath.Join(f.DataDir, "moving-in") }

// Forget removes the downloads, once they are in the library.
func (f Fetch) Forget() error { return os.RemoveAll(f.cache()) }

type fetcher struct {
	Fetch
	ctx             context.Context
	client          *http.Client
	bytes, failures atomic.Int64
}

func newFetcher(ctx context.Context, options Fetch) *fetcher {
	f := &fetcher{Fetch: options, ctx: ctx}
	dialer := &net.Dialer{Timeout: 15 * time.Second, Control: func(_, address string, _ syscall.RawConn) error {
		return checkHost(netip.MustParseAddrPort(address).Addr(), options.PrivateNetwork)
	}}
	transport := &http.Transport{
		DialContext: dialer.DialContext, ResponseHeaderTimeout: 30 * time.Second,
		IdleConnTimeout: 5 * time.Second,
	}
	f.client = &http.Client{Timeout: fetchTimeout, Transport: transport, CheckRedirect: checkRedirect}
	return f
}

// checkHost keeps an export, which anyone can edit, from making the server read its own network.
func checkHost(address netip.Addr, privateToo bool) error {
	address = address.Unmap()
	isPrivate := address.IsPrivate() || address.IsLoopback() || netip.MustParsePrefix("100.64.0.0/10").Contains(address)
	if isPrivate && privateToo || !isPrivate && address.IsGlobalUnicast() {
		return nil
	}
	return model.Say("%s is not a public address, so nothing was fetched from it. Move in with the uploads folder instead.", address.String())
}

func checkRedirect(next *http.Request, via []*http.Request) error {
	first := via[0].URL
	isSame := next.URL.Scheme == first.Scheme && strings.EqualFold(next.URL.Host, first.Host)
	isUpgrade := next.URL.Scheme == "https" && first.Port() == "" && strings.EqualFold(next.URL.Host, first.Host)
	if !isSame && !isUpgrade || len(via) > maxRedirects {
		return model.Say("It redirects to %s, which was not followed. Move in with the uploads folder instead.", next.URL.Scheme+"://"+next.URL.Host)
	}
	return nil
}

func (f *fetcher) get(site, upload *url.URL) ([]byte, error) {
	bare := func(host string) string { return strings.TrimPrefix(strings.ToLower(host), "www.") }
	if upload.Host != "" && bare(upload.Host) != bare(site.Host) {
		return nil, model.Say("It is on %s, and only the site's own address is fetched from. Move in with the uploads folder instead.", upload.Host)
	}
	address := (&url.URL{Scheme: site.Scheme, Host: site.Host, Path: upload.Path}).String()
	kept := filepath.Join(f.cache(), picture.Hash([]byte(address)))
	if data, err := os.ReadFile(kept); err == nil {
		return data, nil
	}
	switch {
	case f.failures.Load() >= maxFailures:
		return nil, model.Say("The old site had stopped answering. Move in again to fetch the rest.")
	case f.bytes.Load() > maxFetchedBytes:
		return nil, model.Say("One move fetches at most %d GB. Move in again to fetch the rest.", maxFetchedBytes>>30)
	}
	data, err := f.download(address)
	if _, isRefusal := errors.AsType[model.Message](err); err != nil && !isRefusal {
		f.failures.Add(1)
		cause := cmp.Or(errors.Unwrap(err), err).Error()
		return nil, model.Say("It could not be fetched (%s). Move in again to try once more.", cause)
	} else if err != nil {
		return nil, err
	}
	f.failures.Store(0)
	f.bytes.Add(int64(len(data)))
	// Without room for a copy, it is only fetched again.
	if os.MkdirAll(f.cache(), 0o700) == nil && os.WriteFile(kept+".part", data, 0o600) == nil {
		_ = os.Rename(kept+".part", kept)
	}
	return data, nil
}

func (f *fetcher) download(address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(f.ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", userAgent)
	response, err := f.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	switch status := response.StatusCode; {
	case status >= http.StatusInternalServerError || status == http.StatusTooManyRequests:
		return nil, errors.New(response.Status)
	case status != http.StatusOK:
		return nil, model.Say("The old site answers %d for it.", status)
	case strings.HasPrefix(response.Header.Get("Content-Type"), "text/html"):
		return nil, model.Say("The old site answers with a web page in its place.")
	}
	// One byte past the limit makes the library refuse it.
	return io.ReadAll(io.LimitReader(response.Body, model.MaxFileBytes+1))
}
