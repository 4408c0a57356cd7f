package release

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	fastjson "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Manifest is a release's table of every path. It holds every decision, so that
// an edge is little more than a look-up and two edges cannot drift apart.
type Manifest struct {
	Header
	// Routes are sorted by the bytes of their paths.
	Routes []Route
}

// Header is a manifest's first line.
type Header struct {
	Format    int       `json:"format"`
	CreatedAt time.Time `json:"createdAt"`
	BaseURL   string    `json:"baseUrl"`
	// HeaderSets are response headers shared by routes, by name.
	HeaderSets map[string]Headers `json:"headerSets"`
	// Negotiated names the set that replaces a mirror's own when it answers at its page's path.
	Negotiated string     `json:"negotiated"`
	Fallbacks  []Fallback `json:"fallbacks"`
	// Homes holds, by language, where "/" leads a client that prefers it. Any other gets that route's own Location.
	Homes map[string]string `json:"homes,omitempty"`
	// Metering is absent while requests are not counted.
	Metering *Metering `json:"metering,omitempty"`
	Promises Promises  `json:"promises"`
	// Enquiries and Readers are absent while the site does not use the inbox for them.
	Enquiries *Enquiries `json:"enquiries,omitempty"`
	Readers   *Readers   `json:"readers,omitempty"`
}

// Headers are response headers by name.
type Headers map[string]string

// Response is an answer, short of its status.
type Response struct {
	// HeaderSet names one of the manifest's header sets.
	HeaderSet string `json:"headers"`
	// Link is added in front of the set's own Link header.
	Link string `json:"link,omitempty"`
	Blob Hash   `json:"blob,omitempty"`
	// Body stands in for a blob in errors, which must be sendable while the bucket is down.
	Body string `json:"body,omitempty"`
}

// Route is the answer to GET for one path.
type Route struct {
	// Path is not percent-encoded. It comes first so that a line can be found without parsing it.
	Path   string `json:"path"`
	Status int    `json:"status"`
	Response
	// Location is a redirect's target, percent-encoded. The request's query is added to it.
	Location string `json:"location,omitempty"`
	// Markdown is the path of the route that answers a client that prefers Markdown.
	Markdown string `json:"markdown,omitempty"`
	// Asset marks a file with a hashed name. It is never metered.
	Asset bool `json:"asset,omitempty"`
}

// Fallback is the answer with one status (204 for OPTIONS, 404, 405, 429 or 500)
// for the paths under a prefix. The longest prefix wins.
type Fallback struct {
	// Prefix ends in a slash, and also covers the path without it.
	Prefix   string    `json:"prefix"`
	Status   int       `json:"status"`
	Default  Response  `json:"default"`
	HTML     *Response `json:"html,omitempty"`
	Markdown *Response `json:"markdown,omitempty"`
}

// Metering allows each client Limit requests in a window that opens with its first request.
type Metering struct {
	Limit         int `json:"limit"`
	WindowSeconds int `json:"windowSeconds"`
}

// Encode returns the manifest as it is stored, and its ID. The ID names a release by its
// content, not its row: a restored database would hand out numbers that the bucket has seen.
func (m *Manifest) Encode() ([]byte, Hash) {
	out := bytes.NewBuffer(make([]byte, 0, 8192+256*len(m.Routes)))
	lines := json.NewEncoder(out)
	lines.SetEscapeHTML(false)
	_ = lines.Encode(m.Header) // Plain data into memory cannot fail.
	for i := range m.Routes {
		_ = lines.Encode(&m.Routes[i])
	}
	return out.Bytes(), Sum(out.Bytes())
}

// ParseManifest reads a stored manifest, after checking that it is the one with this ID.
func ParseManifest(id Hash, data []byte) (*Manifest, error) {
	if Sum(data) != id {
		return nil, fmt.Errorf("%s is damaged: its bytes do not match its name", ManifestKey(id))
	}
	first, rest, _ := bytes.Cut(data, []byte("\n"))
	m := &Manifest{Routes: make([]Route, bytes.Count(rest, []byte("\n")))}
	if err := json.Unmarshal(first, &m.Header); err != nil {
		return nil, fmt.Errorf("%s, line 1: %w", ManifestKey(id), err)
	}
	if m.Format != Format {
		return nil, fmt.Errorf("%s has format %d, %w", ManifestKey(id), m.Format, ErrNewerFormat)
	}
	// On a large site the routes are megabytes, which this library reads faster.
	lines := jsontext.NewDecoder(bytes.NewBuffer(rest))
	for i := range m.Routes {
		if err := fastjson.UnmarshalDecode(lines, &m.Routes[i]); err != nil {
			return nil, fmt.Errorf("%s, line %d: %w", ManifestKey(id), i+2, err)
		}
	}
	return m, nil
}

// Route finds the route for a path.
func (m *Manifest) Route(path string) (Route, bool) {
	i, found := slices.BinarySearchFunc(m.Routes, path, func(r Route, path string) int {
		return strings.Compare(r.Path, path)
	})
	if !found {
		return Route{}, false
	}
	return m.Routes[i], true
}

// Fallback finds the answer with this status for a path.
func (m *Manifest) Fallback(path string, status int) (Fallback, bool) {
	var best Fallback
	path += "/"
	for _, f := range m.Fallbacks {
		if f.Status == status && len(f.Prefix) > len(best.Prefix) && strings.HasPrefix(path, f.Prefix) {
			best = f
		}
	}
	return best, best.Prefix != ""
}

// HeadersOf returns the headers that the manifest gives a response.
func (m *Manifest) HeadersOf(r Response) Headers {
	headers := Headers{}
	maps.Copy(headers, m.HeaderSets[r.HeaderSet])
	if r.Link != "" {
		headers["Link"] = JoinLinks(r.Link, headers["Link"])
	}
	return headers
}

// JoinLinks makes one Link header from a route's own and its set's, which may be empty.
func JoinLinks(own, shared string) string {
	if shared == "" {
		return own
	}
	return own + ", " + shared
}

// Blobs is the set of blobs that the release needs. A nil manifest needs none.
func (m *Manifest) Blobs() map[Hash]bool {
	if m == nil {
		return map[Hash]bool{}
	}
	blobs := make(map[Hash]bool, len(m.Routes)/2)
	for _, r := range m.Routes {
		blobs[r.Blob] = true
	}
	for _, f := range m.Fallbacks {
		for _, r := range []*Response{&f.Default, f.HTML, f.Markdown} {
			if r != nil {
				blobs[r.Blob] = true
			}
		}
	}
	delete(blobs, "")
	return blobs
}
