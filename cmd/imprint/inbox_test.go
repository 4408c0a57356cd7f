package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/bucket/buckettest"
	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/web/browsertest"
	"github.com/imprint-cms/imprint/web/edge/worker/workertest"
	"github.com/imprint-cms/imprint/web/mail/mailtest"
)

// inboxSettings keep enquiries for as long as can be, since a stored archive has some.
const inboxSettings = `{"format": 1, "settings": {"enquiries": {"enabled": true, "keepDays": 3650}, "countReaders": true}}`

// openInbox publishes settings that take enquiries and count readers.
func (s *shell) openInbox() *shell {
	s.t.Helper()
	s.ok("import", s.write("inbox.json", inboxSettings))
	s.ok("publish", "--base-url", s.baseURL)
	return s
}

func (s *shell) startEdgeWithInbox(inbox string) *daemon {
	s.t.Helper()
	return s.start(s.baseURL, "edge", "--bucket", "data/bucket", "--public-addr", s.address, "--inbox", inbox)
}

// enquire reports whether the edge acknowledged it.
func (s *shell) enquire(name string) bool {
	s.t.Helper()
	form := url.Values{"name": {name}, "email": {"visitor@example.com"}}
	request, err := http.NewRequestWithContext(s.t.Context(), http.MethodPost, s.baseURL+"/enquiry", strings.NewReader(form.Encode()))
	s.must(err)
	request.Header = http.Header{"Content-Type": {"application/x-www-form-urlencoded"}, "Origin": {s.baseURL}}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	if err != nil {
		return false
	}
	s.must(response.Body.Close())
	return response.StatusCode == http.StatusSeeOther
}

func (s *shell) wantEnquiries(want []string, flags ...string) {
	s.t.Helper()
	var listed []struct{ Name string }
	s.must(json.Unmarshal([]byte(s.ok(append([]string{"enquiries", "--json"}, flags...)...)), &listed))
	var got []string
	for _, enquiry := range listed {
		got = append(got, enquiry.Name)
	}
	slices.Sort(got)
	if !slices.Equal(got, slices.Sorted(slices.Values(want))) {
		s.t.Fatalf("got the enquiries %q, want %q", got, want)
	}
}

const confidence = "Unpatched gateway w Pcimiu"

func sendInBrowser(t *testing.T, tab context.Context, address, name string) (screen string) {
	t.Helper()
	if address != "" {
		browsertest.Do(t, tab, chromedp.Navigate(address),
			chromedp.SetValue(chromedp.CSS(`[name=name]`), name), chromedp.SetValue(chromedp.CSS(`[name=email]`), "zaneta@example.net"),
			chromedp.SetValue(chromedp.CSS(`[name=service]`), "api-pentest"), chromedp.SetValue(chromedp.CSS(`[name=answer2]`), confidence))
	}
	if _, err := chromedp.RunResponse(tab, chromedp.Click(chromedp.CSS("form button"))); err != nil {
		t.Fatal(err)
	}
	return browsertest.Eval[string](t, tab, `document.querySelector("main").innerText + [...document.querySelectorAll("textarea")].map((each) => each.value)`)
}

func TestAVisitorEnquiresThroughEachEdgeWhileTheBackOfficeIsOff(t *testing.T) {
	t.Parallel()
	testenv.NodeModules(t)
	tab, store, smtp := browsertest.Start(t), buckettest.StartS3(t), mailtest.Start(t)
	if _, err := chromedp.Call(tab, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		t.Fatal(err)
	}
	sh := newShell(t, append(store.Env, "IMPRINT_SMTP_PASSWORD_FILE=password")...).publishDemo().openInbox().addAdmin()
	sh.write("password", mailtest.Password+"\n")

	// A file stands where this edge's inbox should be.
	broken := sh.startEdgeWithInbox(sh.write("no-folder", ""))
	wantText(t, sendInBrowser(t, tab, sh.baseURL+"/en/contact/", "Żaneta Edge"), "has not been sent", "hello@example.com", confidence)
	broken.stop()
	edge := sh.startEdgeWithInbox(store.URL)
	wantText(t, sendInBrowser(t, tab, "", ""), "Thank you")
	worker := workertest.Launch(t, filepath.Join(sh.dir, "data", "bucket"), workertest.Options{})
	wantText(t, sendInBrowser(t, tab, worker.URL+"/pl/kontakt/", "Żaneta Worker"), "Dziękujemy")
	// R2 speaks S3, and the one in workerd does not.
	r2 := t.TempDir()
	worker.MoveInbox(t, r2)
	moved, err := os.ReadDir(r2)
	sh.must(err)
	for _, file := range moved {
		sh.must(store.Open(t).Put(t.Context(), file.Name(), []byte(readFile(t, r2, file.Name())), bucket.Meta{}))
	}

	objects, err := fs.Glob(os.DirFS(store.Dir), "enquiry-*")
	if err != nil || len(objects) != 2 {
		t.Fatalf("the inbox holds %v (%v)", objects, err)
	}
	words := []string{"Unpatched", "gateway", "Pcimiu", "aneta", "api-pentest"}
	for _, name := range objects {
		wantNoText(t, readFile(t, store.Dir, name), words...)
	}

	office := sh.openOffice("--inbox", store.URL, "--smtp-host", "127.0.0.1", "--smtp-port", fmt.Sprint(smtp.Port), "--smtp-user", mailtest.User, "--smtp-from", "cms@example.com").signIn()
	eventually(t, "the notice has come", func() bool { return len(smtp.Mails()) > 0 })
	screen := office.screen("/enquiries")
	for _, name := range []string{"<bdi>Żaneta Edge</bdi>", "<bdi>Żaneta Worker</bdi>"} {
		if times := strings.Count(screen, name); times != 1 {
			t.Errorf("%s is on the screen %d times", name, times)
		}
	}
	wantText(t, office.screen("/enquiries/1")+office.screen("/enquiries/2"), confidence, "API penetration test")
	sh.wantEnquiries([]string{"Żaneta Edge", "Żaneta Worker"})
	wantText(t, sh.ok("verify", sh.baseURL), "Contact form", "No check failed")
	office.server.stop()
	edge.stop()
	wantText(t, fmt.Sprint(smtp.Mails()), adminEmail, "2 new enquiries", office.origin+"/enquiries")
	wantNoText(t, fmt.Sprint(smtp.Mails())+broken.output()+edge.output()+office.server.output()+sh.ok("export"), append(words[:4], mailtest.Password)...)
	wantText(t, sh.ok("readers", "--json"), `"path": "/en/contact/thank-you/"`)
}

// killer kills a process at one of its next requests to the store, before or after that is carried out.
type killer struct {
	mu     sync.Mutex
	victim *exec.Cmd
	until  int
	after  bool
}

func (k *killer) aim(victim *exec.Cmd, start func() error, request int, after bool) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.victim, k.until, k.after = victim, request, after
	return start()
}

func (k *killer) serve(w http.ResponseWriter, r *http.Request, store http.Handler) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.until--
	if k.until != 0 {
		store.ServeHTTP(w, r)
		return
	}
	if k.after {
		store.ServeHTTP(httptest.NewRecorder(), r)
	}
	_ = k.victim.Process.Kill()
	<-time.After(50 * time.Millisecond) // Gives the signal time to land before the connection drops.
	panic(http.ErrAbortHandler)
}

func TestAKillAtEveryStepLosesNoEnquiryAndDuplicatesNone(t *testing.T) {
	t.Parallel()
	var kill killer
	store := buckettest.StartFake(t, kill.serve)
	sh := newShell(t, store.Env...).publishDemo().openInbox()
	var names []string
	next := func() string {
		names = append(names, fmt.Sprint("visitor ", len(names)))
		return names[len(names)-1]
	}
	for _, after := range []bool{false, true} {
		edge, name := sh.startEdgeWithInbox(store.URL), next()
		sh.must(kill.aim(edge.command, func() error { return nil }, 1, after))
		if sh.enquire(name) {
			t.Fatal("a killed edge acknowledged an enquiry")
		}
		<-edge.ended
		edge = sh.startEdgeWithInbox(store.URL)
		if !sh.enquire(name) {
			t.Fatal("the second try was refused")
		}
		sh.wantEnquiries(names, "--inbox", store.URL)
		// Its requests are the listing, the read and the delete.
		for request := 1; request <= 3; request++ {
			if !sh.enquire(next()) {
				t.Fatal("it was refused")
			}
			collector := sh.command(t.Context(), "enquiries", "--inbox", store.URL)
			sh.must(kill.aim(collector, collector.Start, request, after))
			if collector.Wait() == nil {
				t.Fatalf("it made no request %d", request)
			}
			sh.wantEnquiries(names, "--inbox", store.URL)
		}
		edge.stop()
	}
	if left, err := store.Open(t).List(t.Context(), ""); err != nil || len(left) > 0 {
		t.Errorf("the inbox still holds %v (%v)", left, err)
	}
}

func TestABackupFromBeforeThereWereEnquiriesOpensThem(t *testing.T) {
	t.Parallel()
	sh := newShell(t).unpack(filepath.Join("testdata", "stored", "schema-15.zip")).openInbox()
	sh.startEdgeWithInbox("data/inbox")
	sh.enquire("Ola")
	sh.ok("restore", "backup.db")
	sh.wantEnquiries([]string{"Ola"})
}

func TestTheServerRemembersItsInboxAndARehearsalDoesNot(t *testing.T) {
	t.Parallel()
	store := buckettest.StartS3(t)
	sh := newShell(t, store.Env...).publishDemo("--bucket", store.URL).openInbox().addAdmin()
	sh.start(sh.baseURL, "edge", "--bucket", store.URL, "--public-addr", sh.address, "--inbox", "elsewhere")
	const untold = "has not been told its inbox"
	office := sh.openOffice().signIn()
	wantText(t, office.screen("/hosting"), untold)
	office.server.stop()
	sh.openOffice("--inbox", "elsewhere").server.stop()
	office.startServer()
	wantNoText(t, office.screen("/hosting"), untold)
	office.server.stop()

	sh.enquire("Ola")
	sh.ok("backup", "site.db")
	sh.ok("restore", "site.db", "--data", "drill")
	sh.wantEnquiries(nil, "--data", "drill")
	sh.wantEnquiries([]string{"Ola"})
}

func TestTheDemoCountsReadersAndHandsThemInWhenItStops(t *testing.T) {
	t.Parallel()
	sh := newShell(t)
	server := sh.start(sh.baseURL, "serve", "--demo", "--data", "data", "--admin-addr", testenv.FreeAddress(t), "--public-addr", sh.address)
	sh.wantServedAtOnce("/en/contact/", `action="/enquiry"`)
	for _, referrer := range []string{"", "https://claude.ai/", "https://claude.ai/"} {
		ask(t, http.MethodGet, sh.baseURL+"/pl/", "User-Agent", "Mozilla/5.0", "Referer", referrer)
	}
	sh.enquire("Ola")
	server.stop()
	wantText(t, strings.Join(strings.Fields(sh.ok("readers", "--json")), " "), `"path": "/pl/", "status": 200, "reader": "browser", "count": 3, "sentBy": { "Claude": 2 }`)
	wantText(t, sh.ok("enquiries", "--json"), `"receivedAt"`, `"language": "en"`, `"name": "Ola"`, `"email"`, `"answers": []`, `"message"`, `"state": "new"`)
}

func TestTheInboxOverlapsNothingThatAnEdgeMustNotChange(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo("--mirror", "public")
	serve := []string{"serve", "--admin-addr", "127.0.0.1:0", "--public-addr", "off", "--inbox"}
	for inbox, cause := range map[string]string{"data/bucket/in": "overlaps the bucket", "public/in": "plain copy", "data": "holds the database", "data/backups": "backups"} {
		wantText(t, sh.exits(1, append(serve, inbox)...), cause)
		wantText(t, sh.exits(1, "readers", "--inbox", inbox), cause)
	}
	wantText(t, sh.exits(1, "edge", "--bucket", "data/bucket", "--inbox", "data"), "overlaps the bucket")
	sh.openOffice("--inbox", "shared/inbox").server.stop()
	wantText(t, sh.exits(1, "publish", "--bucket", "shared"), "overlaps the bucket")
	wantText(t, sh.exits(1, "mirror", "shared"), "plain copy")
}

func TestAnEdgeWithNoInboxRefusesTheFormAndVerifySaysSo(t *testing.T) {
	t.Parallel()
	sh := newShell(t).publishDemo().openInbox()
	edge := sh.startEdge("data/bucket")
	if sh.enquire("Ola") {
		t.Error("it was acknowledged")
	}
	wantText(t, sh.exits(1, "verify", sh.baseURL)+edge.output(), "the edge has no inbox", "start it with --inbox")
}

// wantFormNotTaken is for an edge or a Worker of a release from before the inbox.
func (s *shell) wantFormNotTaken() {
	s.t.Helper()
	eventually(s.t, "the form is served", func() bool {
		return strings.Contains(ask(s.t, http.MethodGet, s.baseURL+"/en/contact/").body, `action="/enquiry"`)
	})
	wantText(s.t, ask(s.t, http.MethodPost, s.baseURL+"/enquiry", "Accept", "text/html").body, "has not been sent", "nie zostało wysłane", "hello@example.com")
	wantText(s.t, s.exits(1, "verify", s.baseURL), "from an earlier Imprint", "run `imprint worker` again")
	wantText(s.t, s.addAdmin().openOffice().signIn().screen("/hosting"), "is from an earlier Imprint", "Upgrade the edge")
}
