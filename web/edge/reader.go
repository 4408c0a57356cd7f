package edge

import (
	"hash/maphash"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/memo"
	"github.com/imprint-cms/imprint/publish/inbox"
	"github.com/imprint-cms/imprint/publish/release"
)

const (
	// ownAgent starts the User-Agent of Imprint's own checks, which are no readers.
	ownAgent = "Imprint"
	// longestAgent is as much of a User-Agent as is searched.
	longestAgent = 512
	recentAgents = 256
)

var agentSeed = maphash.MakeSeed()

// readerNames is a manifest's Readers, made ready for searching.
type readerNames struct {
	*release.Readers
	lowerCase []string
	// recent holds the readers of the User-Agents that came last, since a few make most requests.
	recent memo.Each[uint64, string, string]
}

func newReaderNames(readers *release.Readers) *readerNames {
	if readers == nil {
		return nil
	}
	names := &readerNames{Readers: readers}
	for _, agent := range readers.Agents {
		names.lowerCase = append(names.lowerCase, strings.ToLower(agent))
	}
	return names
}

func (n *readerNames) readerOf(userAgent string) string {
	if len(userAgent) > longestAgent {
		return n.search(userAgent[:longestAgent])
	}
	place := maphash.String(agentSeed, userAgent) % recentAgents
	return n.recent.Get(place, userAgent, func() string { return n.search(userAgent) })
}

func (n *readerNames) search(userAgent string) string {
	claim := strings.ToLower(userAgent)
	has := func(word string) bool { return strings.Contains(claim, word) }
	if i := slices.IndexFunc(n.lowerCase, has); i >= 0 {
		return n.Agents[i]
	}
	if strings.HasPrefix(claim, "mozilla/") && !slices.ContainsFunc(n.Machines, has) {
		return inbox.Browser
	}
	return inbox.Other
}

// senderOf names the assistant that a visit came from, or is empty.
func (n *readerNames) senderOf(r *http.Request) string {
	named := func(host string) string { return n.Assistants[strings.TrimPrefix(strings.ToLower(host), "www.")] }
	if referrer, err := url.Parse(r.Referer()); err == nil && named(referrer.Hostname()) != "" {
		return named(referrer.Hostname())
	}
	if r.URL.RawQuery == "" {
		return ""
	}
	return named(r.URL.Query().Get("utm_source"))
}

// counts reports whether a request is a reading of the site. route is nil for a path that has none.
func counts(r *http.Request, route *release.Route) bool {
	reads := r.Method == http.MethodGet || r.Method == http.MethodHead
	return reads && (route == nil || !route.Asset) && !strings.HasPrefix(r.UserAgent(), ownAgent)
}

// visitOf is all that is kept of a request, short of its day.
func (n *readerNames) visitOf(r *http.Request, route *release.Route, status int) inbox.Visit {
	visit := inbox.Visit{Path: r.URL.Path, Status: status, Reader: n.readerOf(r.UserAgent())}
	switch {
	case route == nil && status != http.StatusNotFound, !inbox.Countable(visit.Path):
		visit.Path = inbox.OtherPaths
	case route == nil || route.Markdown == "":
	case prefersMarkdown(joined(r, "Accept")):
		visit.Path = route.Markdown
	case visit.Reader == inbox.Browser && status < http.StatusBadRequest:
		visit.SentBy = n.senderOf(r)
	}
	return visit
}

// statusWriter notes the status of an answer.
type statusWriter struct {
	http.ResponseWriter
	status int
}

func (w *statusWriter) WriteHeader(status int) {
	w.status = status
	w.ResponseWriter.WriteHeader(status)
}

// Unwrap lets a stream extend its deadline.
func (w *statusWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }
