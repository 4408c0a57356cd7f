package worker_test

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/web/edge"
	"github.com/imprint-cms/imprint/web/edge/worker/workertest"
)

// wrapper gives the Worker the test's clock, lists its reads of R2, and breaks the binding that a request names.
// It shortens the time for which counts are gathered, and that for which a stalled inbox is awaited.
const wrapper = `
import worker from "./worker.js";
export { Meter } from "./worker.js";
const reads = [];
const wait = scheduler.wait.bind(scheduler);
let longest = 20_000;
scheduler.wait = (ms, options) => wait(ms >= longest ? 50 : ms, options);
export default {
  fetch(request, env, context) {
    const now = Number(request.headers.get("Test-Now"));
    Date.now = () => now;
    const fail = () => { throw new Error("down for the test"); };
    if (request.headers.has("Test-Reads")) return new Response(reads.splice(0).join("\n"));
    const BUCKET = { head: (key) => env.BUCKET.head(key), get: (key, options) => reads.push(key) && env.BUCKET.get(key, options) };
    const stalls = request.headers.has("Test-Stall");
    longest = stalls ? 15_000 : 20_000;
    const INBOX = stalls ? { put: () => new Promise(() => {}) } : env.INBOX;
    return worker.fetch(request, { ...env, BUCKET, INBOX, [request.headers.get("Test-Down")]: { get: fail, head: fail, put: fail, getByName: fail } }, context);
  },
};`

// pair is the Go edge and the Worker, on one bucket and one clock.
type pair struct {
	bucket bucket.Bucket
	inbox  *flakyInbox
	edge   *edge.Edge
	goURL  string
	worker *workertest.Worker
	client *http.Client
	millis atomic.Int64
}

func newPair(t *testing.T) *pair {
	dir := t.TempDir()
	p := &pair{
		bucket: bucket.NewDirectory(dir),
		inbox:  &flakyInbox{Bucket: bucket.NewDirectory(t.TempDir())},
		worker: workertest.Launch(t, dir, workertest.Options{Prefix: "sites/example", Wrapper: wrapper}),
		client: &http.Client{
			Transport:     &http.Transport{DisableCompression: true, MaxIdleConnsPerHost: 32},
			CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		},
	}
	p.millis.Store(time.Now().UnixMilli())
	p.edge = edge.New(p.bucket, edge.Options{
		Proxies: edge.Proxies{netip.MustParsePrefix("127.0.0.0/8")},
		Inbox:   p.inbox,
		Now:     func() time.Time { return time.UnixMilli(p.millis.Load()) },
	})
	server := httptest.NewServer(p.edge)
	t.Cleanup(server.Close)
	p.goURL = server.URL
	return p
}

func (p *pair) pass(d time.Duration) { p.millis.Add(d.Milliseconds()) }

// follow lets both edges see the bucket as it is now, and returns what the Go edge made of it.
func (p *pair) follow(t *testing.T) error {
	p.worker.Sync(t)
	p.pass(5 * time.Second)
	return p.edge.Refresh(t.Context())
}

type reply struct {
	status int
	header http.Header
	body   string
}

// ask takes a request as "METHOD /path", then a line for each header, then an empty line and the body, if any.
func (p *pair) ask(t *testing.T, baseURL, text string) reply {
	t.Helper()
	head, sent, _ := strings.Cut(text, "\n\n")
	lines := strings.Split(head, "\n")
	method, path, _ := strings.Cut(lines[0], " ")
	request, err := http.NewRequestWithContext(t.Context(), method, baseURL+path, strings.NewReader(sent))
	if err != nil {
		t.Error(err)
		return reply{}
	}
	request.Close = sent != "" // workerd drops a connection whose body it has not read.
	request.Header.Set("Accept-Encoding", "identity")
	request.Header.Set("Test-Now", fmt.Sprint(p.millis.Load()))
	for _, line := range lines[1:] {
		name, value, _ := strings.Cut(line, ": ")
		request.Header.Set(name, value)
	}
	if client := request.Header.Get("Client"); client != "" {
		request.Header.Set("X-Forwarded-For", client)
		request.Header.Set("CF-Connecting-IP", client)
	}
	// workerd drops a connection whose body it did not read, and the next request on it would fail.
	request.Close = sent != ""
	response, err := p.client.Do(request)
	if err != nil {
		t.Error(err)
		return reply{}
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	if err != nil {
		t.Error(err)
	}
	// These belong to the connection, which is the server's business and not the edge's.
	for _, name := range []string{"Date", "Connection", "Keep-Alive"} {
		response.Header.Del(name)
	}
	return reply{response.StatusCode, response.Header, string(body)}
}

// same asks both edges, and returns the answer that they must share.
func (p *pair) same(t *testing.T, request string) reply {
	t.Helper()
	fromGo, fromWorker := p.ask(t, p.goURL, request), p.ask(t, p.worker.URL, request)
	if !reflect.DeepEqual(fromGo, fromWorker) {
		t.Errorf("%.300q\nGo:     %d %v %.80q\nWorker: %d %v %.80q", request,
			fromGo.status, fromGo.header, fromGo.body, fromWorker.status, fromWorker.header, fromWorker.body)
	}
	return fromGo
}

func (p *pair) want(t *testing.T, status int, request string) reply {
	t.Helper()
	got := p.same(t, request)
	if got.status != status {
		t.Errorf("%.300q: got %d, want %d", request, got.status, status)
	}
	return got
}
