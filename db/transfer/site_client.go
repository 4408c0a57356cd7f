package transfer

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/charset"
	"github.com/imprint-cms/imprint/db/transfer/jsontree"
)

const (
	userAgent        = "Imprint (one-off content import; +https://github.com/imprint-cms/imprint)"
	documentTimeout  = 30 * time.Second
	maxDocumentBytes = model.MaxBrowserImportBytes
	maxRedirects     = 5
)

// apiClient reads another site's API, and never leaves its origin.
type apiClient struct {
	base   *url.URL
	client *http.Client
}

// withinSite matches the end of an address copied from one of a site's pages or API documents.
var withinSite = regexp.MustCompile(`(/(api|en|pl)(/.*)?|/+)$`)

func newAPIClient(baseURL string) (*apiClient, error) {
	typed, err := url.Parse(strings.TrimSpace(baseURL))
	if err != nil || typed.Scheme != "http" && typed.Scheme != "https" || typed.Hostname() == "" || typed.User != nil {
		return nil, model.Say("Give the site's address with no user name, such as https://example.com.")
	}
	api := &apiClient{
		base: &url.URL{Scheme: typed.Scheme, Host: typed.Host, Path: withinSite.ReplaceAllString(typed.Path, "")},
	}
	api.client = &http.Client{Timeout: documentTimeout, CheckRedirect: api.checkRedirect}
	return api, nil
}

func (api *apiClient) address(document string) string {
	return api.base.String() + "/api/" + model.V1 + "/" + document + ".json"
}

func (api *apiClient) checkRedirect(next *http.Request, via []*http.Request) error {
	if origin(next.URL) != origin(api.base) {
		return model.Say("It redirects to %s, which is another site. If that is the one you want, import from that address.", next.URL.Scheme+"://"+next.URL.Host)
	}
	if len(via) > maxRedirects {
		return model.Say("It redirects more than %d times. Check the site's address.", maxRedirects)
	}
	return nil
}

func origin(u *url.URL) string {
	defaultPorts := map[string]string{"http": "80", "https": "443"}
	return u.Scheme + "://" + strings.ToLower(u.Hostname()) + ":" + cmp.Or(u.Port(), defaultPorts[u.Scheme])
}

// get returns a document, and the notes on how it was read.
func (api *apiClient) get(ctx context.Context, address string) (*jsontree.Node, []model.Message, error) {
	body, err := api.download(ctx, address)
	if refusal, found := errors.AsType[model.Message](err); found {
		return nil, nil, refusal
	} else if err != nil {
		cause := cmp.Or(errors.Unwrap(err), err).Error()
		return nil, nil, model.Say("It could not be read (%s). Check the address and the connection, then try again.", cause)
	}
	text, err := charset.Decode(body)
	if err != nil {
		return nil, nil, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text.UTF8), []byte("<")) {
		return nil, nil, model.Say("The answer is a web page, not JSON. Check that the site serves the API at /api/v1.")
	}
	root, err := jsontree.Parse(text.UTF8)
	return root, text.Notes(), err
}

func (api *apiClient) download(ctx context.Context, address string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	request.Header.Set("User-Agent", userAgent)
	request.Header.Set("Accept", "application/json")
	response, err := api.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	switch response.StatusCode {
	case http.StatusOK:
	case http.StatusTooManyRequests:
		return nil, model.Say("The site is limiting requests (status 429). Try again later.")
	default:
		return nil, model.Say("The site answered with status %d. Check that it serves the API at /api/v1.", response.StatusCode)
	}
	// The limit applies after decompression.
	body, err := io.ReadAll(io.LimitReader(response.Body, maxDocumentBytes+1))
	if len(body) > maxDocumentBytes {
		message := model.Say("The document is over the limit of %d MB. Check the site's address.", maxDocumentBytes>>20)
		return nil, message
	}
	return body, err
}
