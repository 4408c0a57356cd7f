package edge

import (
	"cmp"
	"io"
	"net/http"
	"strconv"
	"strings"

	"github.com/imprint-cms/imprint/publish/release"
)

// unpublishedBody is the one answer that no manifest can supply.
const unpublishedBody = `{"error":{"code":"internal_error","message":"No release is available. The site has not been published yet, or its storage cannot be read.","hint":"Try again in a minute."}}` + "\n"

func (e *Edge) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	live, path := e.live.Load(), r.URL.Path
	switch {
	case path == release.HealthPath, path == release.ReadyPath && live != nil:
		sendUncached(w, http.StatusOK, `{"status":"ok"}`+"\n")
		return
	case path == release.ReadyPath:
		sendUncached(w, http.StatusServiceUnavailable, unpublishedBody)
		return
	case live == nil:
		sendUncached(w, http.StatusInternalServerError, unpublishedBody)
		return
	}

	if path == release.EnquiryPath && r.Method == http.MethodPost {
		w.Header().Set(release.InboxHeader, e.inboxState())
		// The form has limits of its own, whose refusals keep the visitor's text.
		if live.manifest.Enquiries != nil {
			e.takeEnquiry(w, r, live)
			return
		}
	}
	route := live.routes[path]
	if live.readers == nil || e.options.Inbox == nil || !counts(r, route) {
		e.answer(w, r, live, route)
		return
	}
	noted := &statusWriter{ResponseWriter: w}
	// A stream that is cut off ends in a panic.
	defer func() { e.tally.add(live.readers.visitOf(r, route, noted.status), e.options.Now()) }()
	e.answer(noted, r, live, route)
}

// answer takes a nil route for a path that has none.
func (e *Edge) answer(w http.ResponseWriter, r *http.Request, live *table, route *release.Route) {
	if policy := live.manifest.Metering; policy != nil && (route == nil || !route.Asset) {
		usage := e.meter.count(e.options.Proxies.Client(r), *policy, e.options.Now())
		usage.setHeaders(w.Header())
		if usage.refused {
			e.sendFallback(w, r, live, http.StatusTooManyRequests)
			return
		}
	}
	switch {
	case r.Method == http.MethodOptions:
		e.sendFallback(w, r, live, http.StatusNoContent)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		e.sendFallback(w, r, live, http.StatusMethodNotAllowed)
	case route == nil:
		e.sendFallback(w, r, live, http.StatusNotFound)
	default:
		e.sendRoute(w, r, live, route)
	}
}

func (e *Edge) sendRoute(w http.ResponseWriter, r *http.Request, live *table, route *release.Route) {
	response := route.Response
	if route.Markdown != "" && prefersMarkdown(joined(r, "Accept")) {
		if mirror := live.routes[route.Markdown]; mirror != nil {
			response = mirror.Response
			response.HeaderSet = live.manifest.Negotiated
		}
	}
	if location := route.Location; location != "" {
		if route.Path == "/" {
			location = cmp.Or(preferredHome(joined(r, "Accept-Language"), live.manifest.Homes), location)
		}
		w.Header().Set("Location", withQuery(location, r.URL.RawQuery))
	}
	e.send(w, r, live, route.Status, response)
}

func (e *Edge) sendFallback(w http.ResponseWriter, r *http.Request, live *table, status int) {
	path, accept := r.URL.Path, joined(r, "Accept")
	fallback, found := live.manifest.Fallback(path, status)
	response := fallback.Default
	switch {
	case !found, status == http.StatusInternalServerError && response.Blob != "": // A 500 cannot rely on the bucket.
		sendUncached(w, http.StatusInternalServerError, unpublishedBody)
		return
	case strings.HasSuffix(path, ".json"):
	case fallback.Markdown != nil && (strings.HasSuffix(path, ".md") || prefersMarkdown(accept)):
		response = *fallback.Markdown
	case fallback.HTML != nil && find(accept, "text/html").quality > 0:
		response = *fallback.HTML
	}
	e.send(w, r, live, status, response)
}

func (e *Edge) send(w http.ResponseWriter, r *http.Request, live *table, status int, response release.Response) {
	h := w.Header()
	if response.Blob == "" {
		live.setHeaders(h, response)
		if status != http.StatusNoContent {
			h.Set("Content-Length", strconv.Itoa(len(response.Body)))
		}
		w.WriteHeader(status)
		_, _ = io.WriteString(w, response.Body) // A client that left is not our fault.
		return
	}

	if err := e.sendBlob(answer{w, r, live, status, response}); err != nil {
		if r.Context().Err() == nil {
			e.options.Log.Error("cannot read a blob", "path", r.URL.Path, "error", err)
		}
		e.sendFallback(w, r, live, http.StatusInternalServerError)
	}
}

func sendUncached(w http.ResponseWriter, status int, body string) {
	h := w.Header()
	h.Set("Content-Type", "application/json")
	h.Set("Cache-Control", "no-store")
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("Access-Control-Allow-Origin", "*")
	w.WriteHeader(status)
	_, _ = io.WriteString(w, body)
}

// withQuery keeps a request's query on a redirect, ahead of the target's fragment.
func withQuery(location, query string) string {
	if query == "" {
		return location
	}
	target, fragment, hasFragment := strings.Cut(location, "#")
	if strings.Contains(target, "?") {
		target += "&" + query
	} else {
		target += "?" + query
	}
	if hasFragment {
		target += "#" + fragment
	}
	return target
}
