package worker_test

import (
	"context"
	"errors"
	"fmt"
	"html"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/inbox"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/testenv"
)

type flakyInbox struct {
	bucket.Bucket
	down atomic.Bool
}

func (f *flakyInbox) Put(ctx context.Context, key string, body []byte, meta bucket.Meta) error {
	if f.down.Load() {
		return errors.New("down for the test")
	}
	return f.Bucket.Put(ctx, key, body, meta)
}

func testKey(t testing.TB) inbox.Key {
	key, err := inbox.DeriveKey("a secret that only the tests know of")
	if err != nil {
		t.Fatal(err)
	}
	return key
}

// take empties both inboxes, and returns the objects whose names have a prefix.
func (p *pair) take(t *testing.T, prefix string) (fromGo, fromWorker [][]byte) {
	t.Helper()
	dir := t.TempDir()
	p.worker.MoveInbox(t, dir)
	empty := func(b bucket.Bucket) (bodies [][]byte) {
		keys, err := b.List(t.Context(), "")
		for _, key := range keys {
			object, getErr := b.Get(t.Context(), key)
			err = errors.Join(err, getErr, b.Delete(t.Context(), key))
			if strings.HasPrefix(key, prefix) {
				bodies = append(bodies, object.Body)
			}
		}
		if err != nil {
			t.Fatal(err)
		}
		return bodies
	}
	return empty(p.inbox), empty(bucket.NewDirectory(dir))
}

// stored returns the enquiries that both edges must have stored alike since the last call, by name.
func (p *pair) stored(t *testing.T) []inbox.Enquiry {
	t.Helper()
	open := func(objects [][]byte) (enquiries []inbox.Enquiry) {
		for _, sealed := range objects {
			enquiry, err := testKey(t).Open(sealed)
			if err != nil || strings.Contains(string(sealed), "example") {
				t.Fatalf("%q is not sealed to the key: %v", sealed, err)
			}
			enquiry.Answers = append([]inbox.Answer{}, enquiry.Answers...)
			enquiries = append(enquiries, enquiry)
		}
		slices.SortFunc(enquiries, func(a, b inbox.Enquiry) int { return strings.Compare(fmt.Sprint(a.Name, a), fmt.Sprint(b.Name, b)) })
		return enquiries
	}
	fromGo, fromWorker := p.take(t, inbox.EnquiryPrefix)
	if !reflect.DeepEqual(open(fromGo), open(fromWorker)) {
		t.Errorf("Go stored %.300v\nWorker stored %.300v", open(fromGo), open(fromWorker))
	}
	return open(fromGo)
}

const (
	formType = "\nContent-Type: application/x-www-form-urlencoded"
	postForm = "POST /enquiry" + formType + "\nSec-Fetch-Site: same-origin"
	someone  = "name=Ola&email=ola%40example.com"
)

func (p *pair) testForm(t *testing.T) {
	p.publish(t, demo{})
	p.want(t, 405, postForm+"\n\n"+someone)
	p.publish(t, demo{inbox: true, metered: true})

	const awkward = "</textarea><script>'\"& żółć \U0001F600 100%"
	typed := url.Values{
		"language": {"pl"}, "name": {" Żaneta "}, "email": {"z@example.com"}, "service": {"web-pentest"},
		"question1": {"Co?"}, "answer1": {"a\r\nb"}, "question3": {"Kiedy?"}, "message": {awkward}, "unknown": {"x"},
	}
	if got := p.want(t, 303, postForm+"\n\n"+typed.Encode()); got.header.Get("Location") != "/pl/kontakt/dziekujemy/" {
		t.Errorf("got %v", got.header)
	}
	want := inbox.Enquiry{
		ReceivedAt: time.UnixMilli(p.millis.Load()).UTC(), Language: "pl", Name: "Żaneta", Email: "z@example.com", Service: "web-pentest",
		Answers: []inbox.Answer{{Question: "Co?", Answer: "a\nb"}, {Question: "Kiedy?"}}, Message: awkward,
	}
	if got := p.stored(t); !reflect.DeepEqual(got, []inbox.Enquiry{want}) {
		t.Errorf("stored %+v", got)
	}

	p.inbox.down.Store(true)
	page := p.want(t, 503, postForm+"\nTest-Down: INBOX\n\n"+typed.Encode()).body
	p.inbox.down.Store(false)
	wantText(t, page, "nie zostało wysłane", "mailto:hello@example.com", ">"+html.EscapeString(awkward)+"<", `value="Żaneta"`, ">a\nb<", `value="web-pentest"`)

	if got := p.ask(t, p.worker.URL, postForm+"\nTest-Stall: yes\n\n"+typed.Encode()); got.status != 503 || got.body != page {
		t.Errorf("with an inbox that never answers: got %d", got.status)
	}

	taken := 0
	for request, status := range map[string]int{
		"POST /enquiry" + formType + "\nOrigin: https://example.com\n\n" + someone:                    303,
		postForm + "\n\n" + someone + "&language=constructor&name=Second":                             303,
		postForm + "\n\n" + someone + "&website=x":                                                    303,
		postForm + "\n\n" + someone + "&message=a;b+ż&&=&x":                                           303,
		"POST /enquiry?a=1" + formType + "; charset=UTF-8\nSec-Fetch-Site: same-origin\n\n" + someone: 303,
		postForm + "\n\n" + someone + "&message=" + strings.Repeat("%C5%BC", 30_000):                  303,

		"POST /enquiry" + formType + "\n\n" + someone:                                                         403,
		"POST /enquiry" + formType + "\nOrigin: null\n\n" + someone:                                           403,
		"POST /enquiry" + formType + "\nOrigin: https://example.com.example.net\n\n" + someone:                403,
		"POST /enquiry" + formType + "\nOrigin: https://example.com\nSec-Fetch-Site: same-site\n\n" + someone: 403,
		"POST /enquiry\nSec-Fetch-Site: same-origin\nContent-Type: application/json\n\n{}":                    400,
		postForm + "\n\n" + someone + "&message=%BF%F3%B3%E6":                                                 400,
		postForm + "\n\n" + someone + "&message=100%":                                                         400,
		postForm: 422,
		postForm + "\n\nname=+&email=ola%40example.com":                                      422,
		postForm + "\n\nname=Ola&email=ola%40example":                                        422,
		postForm + "\n\nname=Ola&email=ola%40example..com":                                   422,
		postForm + "\n\nname=Ola&email=o%27la%2B1%40%C5%BCuk-2.example.com":                  303,
		postForm + "\n\nname=Ola&email=ola":                                                  422,
		postForm + "\n\nname=Ola&email=ola%40example.com%0ABcc:x":                            422,
		postForm + "\n\n" + someone + "&message=" + strings.Repeat("%C5%BC", 33_000):         413,
		postForm + "\n\nlanguage=pl&" + someone + "&message=" + strings.Repeat("x", 524_288): 413,
		"PUT /enquiry" + formType + "\nSec-Fetch-Site: same-origin\n\n" + someone:            405,
		"POST /api/enquiry" + formType + "\nSec-Fetch-Site: same-origin\n\n" + someone:       405,
		"POST /en/contact/" + formType + "\nSec-Fetch-Site: same-origin\n\n" + someone:       405,
	} {
		if got := p.want(t, status, request); status == 403 && strings.Contains(got.body, "ola@") {
			t.Errorf("%q: another site's text was shown", request)
		}
		if status == 303 {
			taken++
		}
	}
	if got := p.stored(t); len(got) != taken {
		t.Errorf("stored %d, want %d", len(got), taken)
	}
}

func (p *pair) testFormLimits(t *testing.T) {
	testenv.Long(t)
	p.pass(24 * time.Hour)
	rules := p.publish(t, demo{inbox: true}).Enquiries
	from := func(client int, more string) string {
		return fmt.Sprintf("%s\nClient: 192.0.2.%d%s\n\n%s", postForm, client, more, someone)
	}
	// What was not stored uses nothing up.
	p.inbox.down.Store(true)
	for range rules.PerClient.Limit + 1 {
		p.want(t, 503, from(0, "\nTest-Down: INBOX"))
	}
	p.inbox.down.Store(false)
	hourly, daily := rules.Overall[0].Limit, rules.Overall[1].Limit
	for i := range hourly {
		p.want(t, 303, from(i/rules.PerClient.Limit, ""))
		if i == rules.PerClient.Limit-1 {
			wantText(t, p.want(t, 429, from(0, "")).body, "too often", `value="ola@example.com"`)
		}
	}
	if got := p.want(t, 429, from(200, "")); got.header.Get("Retry-After") != "3600" {
		t.Errorf("got %v", got.header)
	}
	p.want(t, 303, from(200, "")+"&website=counted+apart")
	if got := p.stored(t); len(got) != hourly+1 {
		t.Errorf("stored %d", len(got))
	}
	for i := range daily - hourly {
		if i%hourly == 0 {
			p.pass(time.Hour)
		}
		p.want(t, 303, from(i%100, ""))
	}
	p.pass(time.Hour)
	p.want(t, 429, from(0, ""))
	p.pass(24 * time.Hour)
	p.want(t, 303, from(0, ""))
	if got := p.ask(t, p.worker.URL, from(0, "\nTest-Down: METER")); got.status != 303 {
		t.Errorf("with the meter down: got %d", got.status)
	}
}

func (p *pair) testReaders(t *testing.T) {
	testenv.Long(t)
	// A day of its own keeps out what earlier requests left.
	p.pass(48 * time.Hour)
	manifest := p.publish(t, demo{inbox: true})
	day := time.UnixMilli(p.millis.Load()).UTC().Format(time.DateOnly)
	const chrome = "\nUser-Agent: Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36"
	asset := manifest.Routes[slices.IndexFunc(manifest.Routes, func(r release.Route) bool { return r.Asset })].Path
	want := map[string]int{}
	// The first is counted while the inbox is down, which must neither show nor lose it.
	for i, each := range [][2]string{
		{"GET /en/\nTest-Down: INBOX\nUser-Agent: Mozilla/5.0 (compatible; GPTBot/1.3; +https://openai.com/gptbot)", "/en/ 200 GPTBot "},
		{"GET /en/\nUser-Agent: claude-user/1.0\nAccept: text/markdown", "/en/index.md 200 Claude-User "},
		{"HEAD /llms.txt?x=1\nUser-Agent: Mozilla/5.0 (compatible; bingbot/2.0)", "/llms.txt 200 Bingbot "},
		{"GET " + company + "\nIf-None-Match: *\nUser-Agent: curl/8.5.0", company + " 304 other "},
		{"GET /en/\nUser-Agent: Mozilla/5.0 (compatible; SomeBot/1.0)\nReferer: https://claude.ai/", "/en/ 200 other "},
		{"GET /en/" + chrome + "\nReferer: https://www.perplexity.ai/search/1", "/en/ 200 browser Perplexity"},
		{"GET /pl/?a=1&utm_source=ChatGPT.com" + chrome, "/pl/ 200 browser ChatGPT"},
		{"GET /pl/?utm_source=constructor" + chrome + "\nReferer: https://claude.ai.example/", "/pl/ 200 browser "},
		{"GET /?utm_source=chatgpt.com" + chrome, "/ 302 browser "},
		{"GET /stara-%C5%BC%C3%B3%C5%82%C4%87" + chrome, "/stara-żółć 404 browser "},
		{"GET /%ff" + chrome, "(other) 404 browser "},
		{"GET /a%0Ab" + chrome, "(other) 404 browser "},
		{"GET /" + strings.Repeat("x", 400) + chrome, "(other) 404 browser "},
		{"GET " + asset + chrome}, {"GET /healthz"}, {"POST /en/"}, {"OPTIONS /en/"}, {"GET /en/\nUser-Agent: Imprint-verify/1"},
	} {
		p.same(t, each[0])
		if each[1] != "" {
			want[each[1]]++
		}
		if i == 0 {
			time.Sleep(200 * time.Millisecond) // Lets the Worker's write fail. If it has not, the test only shows less.
		}
	}
	if err := p.edge.HandIn(t.Context()); err != nil {
		t.Fatal(err)
	}
	fromGo, fromWorker := map[string]int{}, map[string]int{}
	add := func(sums map[string]int, objects [][]byte) {
		for _, object := range objects {
			counts, err := inbox.ParseCounts(object)
			if err != nil {
				t.Fatal(err)
			}
			for _, c := range counts {
				if c.Day == day {
					sums[fmt.Sprintf("%s %d %s %s", c.Path, c.Status, c.Reader, c.SentBy)] += c.Count
				}
			}
		}
	}
	for deadline := time.Now().Add(time.Minute); !maps.Equal(fromWorker, want) && time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		goObjects, workerObjects := p.take(t, inbox.CountsPrefix)
		add(fromGo, goObjects)
		add(fromWorker, workerObjects)
		// It hands in only after a request, and this one is of the day before.
		p.ask(t, p.worker.URL, fmt.Sprintf("GET /en/\nTest-Now: %d", p.millis.Load()-24*time.Hour.Milliseconds()))
	}
	if !maps.Equal(fromGo, want) || !maps.Equal(fromWorker, want) {
		t.Errorf("Go counted %v\nWorker counted %v\nwant %v", fromGo, fromWorker, want)
	}
}
