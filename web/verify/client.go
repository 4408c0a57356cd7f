package verify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

const (
	requestTimeout = 2 * time.Minute
	// maxBodyBytes is kept of a body. Only llms-full.txt grows past it, and its start is enough.
	maxBodyBytes = 32 << 20
	maxRedirects = 5
	// longestWait is the most that one run spends on obeying Retry-After before it gives up.
	longestWait = 2 * time.Minute
)

// errBudget means that a request was left out to stay under the fair-use ceiling.
var errBudget = errors.New("no requests left")

type response struct {
	status int
	header http.Header
	body   []byte
}

// client makes one request at a time, to one origin, and none twice.
type client struct {
	origin       *url.URL
	options      Options
	seen         map[string]*response
	sent, budget int
	waited       time.Duration
	// halt is why the run cannot go on.
	halt error
}

func parseOrigin(address string) (*url.URL, error) {
	if !strings.Contains(address, "://") {
		address = "https://" + address
	}
	typed, err := url.Parse(address)
	if err != nil || typed.Scheme != "http" && typed.Scheme != "https" || typed.Hostname() == "" || typed.User != nil {
		return nil, errors.New("give the site's address with no user name, such as https://www.example.com")
	}
	return &url.URL{Scheme: typed.Scheme, Host: hostOf(typed)}, nil
}

func asksForPause(status int, header http.Header) bool {
	hasTime := header.Get("Retry-After") != ""
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable && hasTime
}

func hostOf(address *url.URL) string {
	defaultPort := map[string]string{"http": ":80", "https": ":443"}[address.Scheme]
	return strings.TrimSuffix(strings.ToLower(address.Host), defaultPort)
}

// resolve reads a link that was found at a path. It returns nil for one that leaves the origin.
func (c *client) resolve(path, link string) *url.URL {
	from, err := c.origin.Parse(path)
	if err != nil {
		return nil
	}
	target, err := from.Parse(link)
	if err != nil || target.Scheme != c.origin.Scheme || hostOf(target) != c.origin.Host {
		return nil
	}
	return target
}

// pathOf is the path of an address that must be on this site.
func (c *client) pathOf(address string) (string, error) {
	if target := c.resolve("/", address); target != nil {
		return target.RequestURI(), nil
	}
	return "", fmt.Errorf("%s is not on %s: verify the site at its base URL, or publish with --base-url %[2]s", address, c.origin)
}

// get asks for a path as a browser would, which is when hosts are most tempted to answer in HTML.
func (c *client) get(ctx context.Context, path string) (*response, error) {
	if known := c.seen[path]; known != nil {
		return known, nil
	}
	for c.halt == nil {
		if c.sent >= c.budget {
			return nil, errBudget
		}
		c.sent++
		got, err := c.send(ctx, http.MethodGet, path)
		if err != nil {
			c.halt = fmt.Errorf("%w: check the address, and that the site is running", err)
		} else if asksForPause(got.status, got.header) {
			c.halt = c.backOff(ctx, path, got)
		} else {
			c.seen[path] = got
			return got, nil
		}
	}
	return nil, c.halt
}

func (c *client) send(ctx context.Context, method, path string) (*response, error) {
	ctx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.origin.String()+path, nil)
	if err != nil {
		return nil, err
	}
	version := cmp.Or(c.options.Version, "dev")
	request.Header.Set("User-Agent", "Imprint-verify/"+version+" (+https://github.com/imprint-cms/imprint)")
	request.Header.Set("Accept", "text/html, */*;q=0.8")
	if method == http.MethodPost {
		request.Header.Set("Origin", c.origin.String())
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	stayPut := &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	got, err := stayPut.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = got.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(got.Body, maxBodyBytes))
	return &response{got.StatusCode, got.Header, body}, err
}

func (c *client) backOff(ctx context.Context, path string, refusal *response) error {
	var pause time.Duration
	value := refusal.header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		pause = time.Duration(seconds) * time.Second
	} else if moment, err := http.ParseTime(value); err == nil {
		pause = time.Until(moment).Truncate(time.Second) + time.Second
	} else {
		return fmt.Errorf("%s answers %d with no usable Retry-After, which must give the seconds to wait: look at the CDN's rate limits", path, refusal.status)
	}
	pause = max(pause, time.Second)
	c.waited += pause
	if c.waited > longestWait {
		return fmt.Errorf("the site answers %d and asks for a pause of %v: verify it again after that", refusal.status, pause)
	}
	return c.options.Wait(ctx, pause)
}

// getOK returns the body of a path that must answer 200 with a media type.
func (c *client) getOK(ctx context.Context, path, mediaType string) ([]byte, error) {
	got, err := c.get(ctx, path)
	if err != nil {
		return nil, err
	}
	return got.body, got.expect(path, http.StatusOK, mediaType)
}

func (r *response) mediaType() string {
	mediaType, _, _ := mime.ParseMediaType(r.header.Get("Content-Type")) // A malformed one is no type.
	return mediaType
}

func (r *response) expect(path string, status int, mediaType string) error {
	switch {
	case r.status == status && r.mediaType() == mediaType:
		return nil
	case r.status == status:
		return fmt.Errorf("%s has the type %q, not %s", path, r.mediaType(), mediaType)
	case r.status/100 == 3:
		return fmt.Errorf("%s redirects to %.200q, and should answer %d", path, r.header.Get("Location"), status)
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden:
		return fmt.Errorf("%s answers %d: turn off the CDN's rules against bots and scripts, which shut out agents too", path, r.status)
	}
	return fmt.Errorf("%s answers %d, not %d", path, r.status, status)
}

// follow gets a path through its redirects. It returns nil if they leave the site.
func (c *client) follow(ctx context.Context, path string) (*response, error) {
	for range maxRedirects + 1 {
		got, err := c.get(ctx, path)
		if err != nil || got.status/100 != 3 {
			return got, err
		}
		next := c.resolve(path, got.header.Get("Location"))
		if next == nil {
			return nil, nil
		}
		path = next.RequestURI()
	}
	return nil, fmt.Errorf("redirects more than %d times", maxRedirects)
}

// sample picks evenly spaced elements, as many as a share of the requests left can pay for.
func sample[T any](c *client, elements []T, share int) (picked []T, left int) {
	n := min(len(elements), max((c.budget-c.sent)/share, 0))
	for i := range n {
		picked = append(picked, elements[i*len(elements)/n])
	}
	return picked, len(elements) - n
}
