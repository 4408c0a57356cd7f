package web_test

import (
	"bytes"
	"fmt"
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/imprint-cms/imprint/views/admin"
	"github.com/imprint-cms/imprint/web/formtest"
)

// browser keeps cookies, runs no script and follows no redirect by itself.
type browser struct {
	*app
	address string
	header  http.Header
	cookies map[string]string
}

// browser opens one at an address of its own.
func (a *app) browser() *browser {
	a.browsers++
	return &browser{app: a, address: fmt.Sprintf("127.1.%d.%d:50000", a.browsers/256, a.browsers%256), header: http.Header{}, cookies: map[string]string{}}
}

func (b *browser) send(method, path, contentType string, body io.Reader) answer {
	request := httptest.NewRequest(method, b.AdminURL+path, body)
	request.RemoteAddr, request.Header = b.address, b.header.Clone()
	request.Header.Set("Content-Type", contentType)
	for name, value := range b.cookies {
		request.AddCookie(&http.Cookie{Name: name, Value: value})
	}
	got := b.record(b.office, request)
	for _, cookie := range got.cookies {
		b.cookies[cookie.Name] = cookie.Value
		if cookie.MaxAge < 0 {
			delete(b.cookies, cookie.Name)
		}
	}
	return got
}

func (b *browser) open(path string) answer { return b.send(http.MethodGet, path, "", nil) }

// post sends a form, given pairs of name and value.
func (b *browser) post(path string, fields ...string) answer {
	form := url.Values{}
	for pair := range slices.Chunk(fields, 2) {
		form.Add(pair[0], pair[1])
	}
	return b.send(http.MethodPost, path, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// button is the form that one of a screen's buttons would send.
func (a answer) button(label string) formtest.Form {
	a.t.Helper()
	form, found := formtest.Press(a.body, label)
	if !found {
		a.t.Fatalf("want a button %q, got %v", label, a)
	}
	return form
}

// submit sends a form, and follows it to a screen.
func (b *browser) submit(form formtest.Form) answer {
	b.Helper()
	got := b.postForm(form)
	for got.status == http.StatusSeeOther {
		got = b.follow(got)
	}
	return got
}

func (b *browser) postForm(form formtest.Form) answer {
	return b.send(http.MethodPost, form.Action, "application/x-www-form-urlencoded", strings.NewReader(form.Fields.Encode()))
}

func (b *browser) edit(name string) answer {
	b.Helper()
	return b.open(admin.ItemURL(b.draft(name).Item.ID))
}

// upload sends files, given pairs of name and content.
func (b *browser) upload(path string, files ...string) answer {
	b.Helper()
	return b.uploadWith(formtest.Form{Action: path}, files...)
}

func (b *browser) uploadWith(fields formtest.Form, files ...string) answer {
	b.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name := range fields.Fields {
		b.ok(form.WriteField(name, fields.Fields.Get(name)))
	}
	for pair := range slices.Chunk(files, 2) {
		file, err := form.CreateFormFile("file", pair[0])
		b.ok(err)
		_, err = io.WriteString(file, pair[1])
		b.ok(err)
	}
	b.ok(form.Close())
	return b.send(http.MethodPost, fields.Action, form.FormDataContentType(), &body)
}

// follow opens where an answer leads, once any publish that it started has ended.
func (b *browser) follow(from answer) answer {
	b.Helper()
	from.wantStatus(http.StatusSeeOther)
	b.office.Wait()
	target, _, _ := strings.Cut(from.header.Get("Location"), "#")
	return b.open(target)
}

func (b *browser) signInAs(email, password string) answer {
	return b.post("/sign-in", "email", email, "password", password)
}

func (b *browser) wantSignedIn() {
	b.Helper()
	b.open("/account").wantStatus(http.StatusOK)
}

func (b *browser) wantSignedOut() {
	b.Helper()
	b.open("/account").wantRedirect("/sign-in?next=%2Faccount")
}

func (b *browser) save(name string, fields ...string) answer {
	b.Helper()
	draft := b.draft(name)
	return b.post("/items/"+string(draft.Item.ID), append(fields, admin.BaseField, fmt.Sprint(draft.ID))...)
}

// act presses one of an item's buttons, such as "discard".
func (b *browser) act(name, verb string, fields ...string) answer {
	b.Helper()
	draft := b.draft(name)
	return b.post("/items/"+string(draft.Item.ID)+"/"+verb, append(fields, "from", fmt.Sprint(draft.ID))...)
}

// tick is the value of an item's box at review.
func (a *app) tick(name string) string {
	change := a.state().ChangeOf(a.draft(name).Item.ID)
	return fmt.Sprintf("%s %d %d", change.Item, change.From, change.To)
}

// selected is the value of an item's box in its list.
func (a *app) selected(name string) string {
	draft := a.draft(name)
	return fmt.Sprintf("%s %d %s", draft.Item.ID, draft.ID, a.state().ReadinessStamp(draft.Item.ID))
}

// everyChange is the review's form with every box ticked, even a locked one.
func (a *app) everyChange(fields ...string) []string {
	for _, change := range a.state().Changes() {
		fields = append(fields, "change", fmt.Sprintf("%s %d %d", change.Item, change.From, change.To))
	}
	return fields
}

func (b *browser) publish(fields ...string) answer {
	b.Helper()
	return b.follow(b.post("/publish", b.everyChange(fields...)...))
}

type answer struct {
	t       *testing.T
	request string
	status  int
	header  http.Header
	cookies []*http.Cookie
	body    string
}

func (a *app) record(handler http.Handler, request *http.Request) answer {
	recorder := httptest.NewRecorder()
	handler.ServeHTTP(recorder, request)
	response := recorder.Result()
	defer func() { _ = response.Body.Close() }()
	return answer{a.T, request.Method + " " + request.URL.Path, response.StatusCode, response.Header, response.Cookies(), recorder.Body.String()}
}

var (
	noticePattern = regexp.MustCompile(`class="(?:notice|note) [^>]*">[^<]+`)
	tagPattern    = regexp.MustCompile(`<[^>]*>`)
)

// String is short enough for a failure's message.
func (a answer) String() string {
	gist := tagPattern.ReplaceAllString(a.body, "")
	if notices := noticePattern.FindAllString(a.body, -1); notices != nil {
		gist = strings.Join(notices, " ")
	}
	return fmt.Sprintf("%s: %d %s %.600s", a.request, a.status, a.header.Get("Location"), gist)
}

func (a answer) want(holds bool, format string, args ...any) answer {
	a.t.Helper()
	if !holds {
		a.t.Errorf("want %s, got %v", fmt.Sprintf(format, args...), a)
	}
	return a
}

func (a answer) wantStatus(status int) answer {
	a.t.Helper()
	return a.want(a.status == status, "status %d", status)
}

func (a answer) wantRedirect(target string) answer {
	a.t.Helper()
	return a.want(a.status == http.StatusSeeOther && a.header.Get("Location") == target, "a redirect to %s", target)
}

func (a answer) wantDone() answer {
	a.t.Helper()
	return a.want(a.status == http.StatusSeeOther && !strings.HasPrefix(a.header.Get("Location"), "/sign-in"), "it done")
}

func (a answer) wantText(text string) answer {
	a.t.Helper()
	return a.want(strings.Contains(html.UnescapeString(a.body), text), "the text %.100q", text)
}

func (a answer) wantNoText(text string) answer {
	a.t.Helper()
	return a.want(!strings.Contains(html.UnescapeString(a.body), text), "no text %.100q", text)
}

func (a answer) wantHeader(name, part string) answer {
	a.t.Helper()
	return a.want(strings.Contains(a.header.Get(name), part), "%s with %q, not %q", name, part, a.header.Get(name))
}

func (a answer) wantRefusal(status int, words string) answer {
	a.t.Helper()
	return a.wantStatus(status).wantText(words)
}

// find returns what the pattern's group first matches in the body.
func (a answer) find(pattern string) string {
	a.t.Helper()
	match := regexp.MustCompile(pattern).FindStringSubmatch(a.body)
	if match == nil {
		a.t.Fatalf("want a match of %s, got %v", pattern, a)
	}
	return html.UnescapeString(match[1])
}
