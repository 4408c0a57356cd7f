package cdn

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"
)

const (
	userAgent      = "Imprint (publishing this site; +https://github.com/imprint-cms/imprint)"
	requestTimeout = 15 * time.Second
	maxAnswerBytes = 8 << 20
)

type answer struct {
	status int
	header http.Header
	body   []byte
}

// send follows no redirect, and its errors leave out the address, which may hold a secret.
func send(ctx context.Context, method, address string, header http.Header, body []byte) (answer, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return answer{}, errors.New("the address cannot be read")
	}
	request.Header = header
	header.Set("User-Agent", userAgent)
	client := http.Client{
		Timeout:       requestTimeout,
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// A redirect's target is parsed even though it is not followed, and the error would quote it.
		if strings.Contains(failure.Err.Error(), "Location header") {
			return answer{}, errors.New("it redirects to an address that cannot be read")
		}
		return answer{}, failure.Err
	} else if err != nil {
		return answer{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err = io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	return answer{response.StatusCode, response.Header, body}, err
}

func hostOf(address string) string {
	if u, err := url.Parse(address); err == nil && u.Host != "" {
		return u.Host
	}
	return "an unreadable address"
}
