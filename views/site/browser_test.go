package site_test

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/sitetest"
	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/browsertest"
	"github.com/imprint-cms/imprint/web/edge"
)

// serve publishes the demo, with more members of a content file, and returns its edge's origin.
func serve(t *testing.T, members ...string) string {
	t.Helper()
	server := httptest.NewUnstartedServer(nil)
	t.Cleanup(server.Close)
	site := sitetest.FullDemo(t, "http://"+server.Listener.Addr().String())
	for _, each := range members {
		site.Import(each)
	}
	public := edge.New(site.Publish(), edge.Options{})
	if err := public.Refresh(t.Context()); err != nil {
		t.Fatal(err)
	}
	server.Config.Handler = public
	server.Start()
	return server.URL
}

func eachKindOfPage() []string {
	return []string{
		"/en/", "/pl/uslugi/", "/pl/web-pentest/", "/en/how-we-work/", "/pl/kontakt/", "/en/developers/", "/en/missing/",
		"/en/blog/", "/pl/podatnosci/", "/en/advisories/invoice-desk/", "/pl/zespol/", "/en/team/anna-przykladowa/",
		"/pl/przed-premiera/", "/en/contact/thank-you/",
	}
}

// inEachLook leaves the theme to the visitor, so that a test can see both.
func inEachLook(t *testing.T, test func(t *testing.T, origin string)) {
	t.Parallel()
	for _, look := range []string{model.ClassicLook, model.TechnicalLook, model.CorporateLook} {
		t.Run(look, func(t *testing.T) {
			t.Parallel()
			test(t, serve(t, fmt.Sprintf(`"settings": {"look": %q, "theme": "visitor"}`, look)))
		})
	}
}

func TestEachKindOfPageIsAccessibleWideAndNarrow(t *testing.T) {
	testenv.Long(t)
	inEachLook(t, wantAccessiblePages)
}

func wantAccessiblePages(t *testing.T, origin string) {
	ctx := browsertest.Start(t)
	for _, path := range eachKindOfPage() {
		browsertest.Do(t, ctx, chromedp.Navigate(origin+path))
		// WCAG asks for no sideways scrolling at 320 pixels.
		for _, width := range []int64{1280, 320} {
			browsertest.Do(t, ctx, chromedp.EmulateViewport(width, 800))
			browsertest.Axe(t, ctx)
			if browsertest.Eval[bool](t, ctx, `document.documentElement.scrollWidth > innerWidth`) {
				t.Errorf("%s scrolls sideways at %d pixels", path, width)
			}
		}
		const foreign = `performance.getEntriesByType("resource").map((r) => r.name).filter((name) => !name.startsWith(location.origin))`
		if requests := browsertest.Eval[[]string](t, ctx, foreign); len(requests) > 0 {
			t.Errorf("%s loads %v", path, requests)
		}
	}
}

func TestAnyAllowedAccentStaysReadable(t *testing.T) {
	testenv.Long(t)
	t.Parallel()
	testenv.NodeModules(t) // Only axe judges here.
	ctx := browsertest.Start(t)
	for _, accent := range []string{"#767676", "#0000ff", "#000000"} {
		origin := serve(t, fmt.Sprintf(`"settings": {"accentColor": %q}`, accent))
		for _, path := range []string{"/en/", "/en/contact/"} {
			browsertest.Do(t, ctx, chromedp.Navigate(origin+path))
			browsertest.Axe(t, ctx)
		}
	}
}

func disableScripts(t *testing.T, ctx context.Context) {
	if _, err := chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		t.Fatal(err)
	}
}

func fillEnquiry(t *testing.T, ctx context.Context, address string) {
	browsertest.Do(t, ctx,
		chromedp.Navigate(address),
		chromedp.SetValue(chromedp.CSS(`[name=name]`), "Żaneta & syn"),
		chromedp.SetValue(chromedp.CSS(`[name=email]`), "z@example.com"),
		chromedp.SetValue(chromedp.CSS(`[name=answer1]`), "C++ = 100%\nshop"),
	)
}

func TestTheFormPostsToItsHandlerWithNoJavaScript(t *testing.T) {
	t.Parallel()
	posted := make(chan url.Values, 1)
	elsewhere := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "Thank you") }))
	defer elsewhere.Close()
	handler := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost && r.ParseForm() == nil {
			posted <- r.PostForm
		}
		http.Redirect(w, r, elsewhere.URL, http.StatusSeeOther)
	}))
	defer handler.Close()
	const settings = `"settings": {"contactFormUrl": %q, "contactFormFields": [{"name": "key", "value": "a\"b"}, {"name": "_next", "value": "{thanks}"}]}`
	origin, ctx := serve(t, fmt.Sprintf(settings, handler.URL+"/enquiry")), browsertest.Start(t)
	disableScripts(t, ctx)
	fillEnquiry(t, ctx, origin+"/pl/kontakt/")
	if _, err := chromedp.RunResponse(ctx, chromedp.Click(chromedp.CSS("form button"))); err != nil {
		t.Fatal(err)
	}
	form := <-posted
	if form.Get("language") != "pl" || form.Get("name") != "Żaneta & syn" || form.Get("email") != "z@example.com" ||
		form.Get("question1") == "" || form.Get("answer1") != "C++ = 100%\r\nshop" || !form.Has("message") {
		t.Errorf("the handler got %v", form)
	}
	if form.Get("key") != `a"b` || form.Get("_next") != origin+"/pl/kontakt/dziekujemy/" || !form.Has("service") || form.Has("website") {
		t.Errorf("the handler got %v", form)
	}
	if answer := browsertest.Eval[string](t, ctx, `document.body.innerText`); answer != "Thank you" {
		t.Errorf("after a redirect to a third origin, the visitor sees %.100q", answer)
	}
}

func TestARefusedFormIsAccessibleAndKeepsWhatWasTyped(t *testing.T) {
	t.Parallel()
	origin, ctx := serve(t), browsertest.Start(t)
	fillEnquiry(t, ctx, origin+"/pl/kontakt/")
	if _, err := chromedp.RunResponse(ctx, chromedp.Click(chromedp.CSS("form button"))); err != nil {
		t.Fatal(err)
	}
	browsertest.Axe(t, ctx)
	got := browsertest.Eval[map[string]string](t, ctx, `Object.fromEntries(new FormData(document.forms[0]))`)
	if got["language"] != "pl" || got["name"] != "Żaneta & syn" || got["answer1"] != "C++ = 100%\nshop" || got["question2"] == "" {
		t.Errorf("the form holds %v", got)
	}
}

func TestWithNoHandlerTheFormWritesALetter(t *testing.T) {
	t.Parallel()
	origin, ctx := serve(t, `"settings": {"enquiries": {"enabled": false}}`), browsertest.Start(t)
	fillEnquiry(t, ctx, origin+"/en/contact/")
	// Cancelling the navigation keeps the test from opening a real mail program.
	const submit = `new Promise((resolve) => {
		navigation.addEventListener("navigate", (event) => { event.preventDefault(); resolve(event.destination.url); });
		document.forms[0].requestSubmit();
	})`
	address := browsertest.Eval[string](t, ctx, submit)
	letter, err := url.Parse(address)
	if err != nil || letter.Scheme != "mailto" || letter.Opaque != "hello@example.com" || letter.Query().Get("subject") != "Enquiry" {
		t.Fatalf("%s (%v)", address, err)
	}
	if body := letter.Query().Get("body"); !strings.HasPrefix(body, "Your name\r\nŻaneta & syn\r\n\r\n") || !strings.Contains(body, "\r\nC++ = 100%\r\nshop\r\n") {
		t.Errorf("%q", body)
	}
}

func TestACodeBlockIsCopiedByItsButton(t *testing.T) {
	t.Parallel()
	origin, ctx := serve(t), browsertest.Start(t)
	browsertest.Do(t, ctx, chromedp.Navigate(origin+"/pl/podatnosci/invoice-desk/"))
	const copied = `(() => {
		let written = "";
		navigator.clipboard.writeText = async (text) => void (written = text);
		const button = document.querySelector(".copy-button");
		const label = button.textContent;
		button.click();
		return [label, written, document.querySelector("pre").textContent.trimEnd()];
	})()`
	if got := browsertest.Eval[[]string](t, ctx, copied); got[0] != "Kopiuj" || got[1] == "" || got[1] != got[2] {
		t.Errorf("got %q", got)
	}
}
