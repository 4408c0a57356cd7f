package move_test

import (
	"net/http"
	"net/http/httptest"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move"
)

// oldHost serves the fixture's uploads, apart from those that a test answers for.
type oldHost struct {
	export files
	mu     sync.Mutex
	asked  []string
	answer map[string]http.HandlerFunc
}

func newOldHost(t *testing.T) *oldHost {
	old, host := fixture(t, "wordpress"), &oldHost{answer: map[string]http.HandlerFunc{}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		host.mu.Lock()
		defer host.mu.Unlock()
		host.asked = append(host.asked, path.Base(r.URL.Path))
		if answer := host.answer[path.Base(r.URL.Path)]; answer != nil {
			answer(w, r)
		} else {
			_, _ = w.Write([]byte(old[strings.TrimPrefix(r.URL.Path, "/wp-content/")]))
		}
	}))
	t.Cleanup(server.Close)
	host.export = files{"export.xml": old["export.xml"]}.with("export.xml", "https://old.example", server.URL)
	return host
}

func (h *oldHost) wantAsked(t *testing.T, want ...string) {
	t.Helper()
	h.mu.Lock()
	defer h.mu.Unlock()
	slices.Sort(h.asked)
	if !slices.Equal(h.asked, want) {
		t.Errorf("it was asked for %v, want %v", h.asked, want)
	}
	h.asked = nil
	clear(h.answer)
}

func TestUploadsAreFetchedOnlyIfAskedForAndOnlyOnce(t *testing.T) {
	host, s := newOldHost(t), newSite(t)
	s.move(host.export).wantToDos("board.png did not arrive. An export does not hold its uploads")
	host.wantAsked(t)

	fetch := &move.Fetch{DataDir: t.TempDir(), PrivateNetwork: true}
	host.answer["case.png"] = func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }
	cutOff := newSite(t)
	cutOff.request.Fetch, s.request.Fetch = fetch, fetch
	cutOff.move(host.export).wantToDos("case.png did not arrive. It could not be fetched (503")
	host.wantAsked(t, "board.png", "case.png", "report.pdf", "secret-notes.pdf", "secret-shot.png")

	s.move(host.export)
	host.wantAsked(t, "case.png")
	wantText(t, s.item("post.routers").Get("body.en"), "(/images/board", "(/images/case)", "(/files/report.pdf)")

	must(t, fetch.Forget())
	s.move(host.export).wantEdits(0)
	s.request.Fetch = nil
	s.move(host.export).wantEdits(0)
	host.wantAsked(t)
}

func TestFetchingStaysOnTheSitesOrigin(t *testing.T) {
	other := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("another origin was asked") }))
	defer other.Close()
	host, s := newOldHost(t), newSite(t)
	host.answer["board.png"] = http.RedirectHandler(other.URL+"/board.png", http.StatusFound).ServeHTTP
	host.answer["report.pdf"] = func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, model.MaxFileBytes+2)) }
	host.answer["case.png"] = func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte("<html>Sign in</html>")) }
	elsewhere := "<item><wp:post_id>30</wp:post_id><wp:post_type>attachment</wp:post_type><wp:attachment_url>" + other.URL + "/far.png</wp:attachment_url></item>"
	s.request.Fetch = &move.Fetch{DataDir: t.TempDir(), PrivateNetwork: true}
	s.move(host.export.with("export.xml", "</channel>", elsewhere+"</channel>"))
	s.wantToDos("It redirects to "+other.URL, "report.pdf did not arrive. This file is over the limit", "a web page in its place", "only the site's own address is fetched from")
}

func TestAServerDoesNotFetchFromItsOwnNetwork(t *testing.T) {
	host, s := newOldHost(t), newSite(t)
	s.request.Fetch = &move.Fetch{DataDir: t.TempDir()}
	s.move(host.export).wantToDos("127.0.0.1 is not a public address")
	host.wantAsked(t)
}
