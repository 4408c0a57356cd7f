package main

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"

	"github.com/imprint-cms/imprint/publish/testenv"
	"github.com/imprint-cms/imprint/views/admin"
)

const (
	adminEmail    = "anna@example.com"
	adminPassword = "correct horse battery"
)

// office is `serve` with no edge of its own, and one browser without scripts to use it.
type office struct {
	*shell
	server  *daemon
	origin  string
	flags   []string
	browser *http.Client
}

// addAdmin creates the account that signIn uses.
func (s *shell) addAdmin() *shell {
	s.t.Helper()
	command := s.command(s.t.Context(), "user", "add", adminEmail, "--role", "admin", "--password-stdin")
	command.Stdin = strings.NewReader(adminPassword + "\r\n")
	if output, err := command.CombinedOutput(); err != nil {
		s.t.Fatalf("%v: %s", err, output)
	}
	return s
}

func (s *shell) openOffice(flags ...string) *office {
	s.t.Helper()
	jar, _ := cookiejar.New(nil) // It cannot fail.
	o := &office{shell: s, flags: flags, browser: &http.Client{Jar: jar, Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}}
	o.startServer()
	return o
}

// startServer takes a new port each time, since another test may have taken the last. Cookies ignore ports.
func (o *office) startServer() {
	o.t.Helper()
	address := testenv.FreeAddress(o.t)
	o.origin = "http://" + address
	o.server = o.start(o.origin, append([]string{"serve", "--admin-addr", address, "--admin-url", o.origin, "--public-addr", "off"}, o.flags...)...)
}

// visit gets a screen, or posts a form if there is one. It follows redirects, and returns the path where they end.
func (o *office) visit(path string, form url.Values) (at, screen string, err error) {
	var response *http.Response
	if form == nil {
		response, err = o.browser.Get(o.origin + path)
	} else {
		response, err = o.browser.PostForm(o.origin+path, form)
	}
	if err != nil {
		return "", "", err
	}
	body, err := io.ReadAll(response.Body)
	err = cmp.Or(err, response.Body.Close())
	if err == nil && response.StatusCode != http.StatusOK {
		err = refusal{fmt.Errorf("%s: %s\n%s", path, response.Status, body)}
	}
	return response.Request.URL.Path, string(body), err
}

// refusal is an answer that says no, as against no answer at all.
type refusal struct{ error }

func (o *office) screen(path string) string {
	o.t.Helper()
	_, screen, err := o.visit(path, nil)
	o.must(err)
	return screen
}

func (o *office) signIn() *office {
	o.t.Helper()
	_, _, err := o.visit("/sign-in", url.Values{"email": {adminEmail}, "password": {adminPassword}})
	o.must(err)
	return o
}

func (o *office) signedIn() bool {
	o.t.Helper()
	at, _, err := o.visit("/account", nil)
	o.must(err)
	return at == "/account"
}

// formValue reads the value of a screen's first field with a name.
func (o *office) formValue(path, name string) string {
	o.t.Helper()
	found := regexp.MustCompile(`name="` + name + `" value="([^"]*)"`).FindStringSubmatch(o.screen(path))
	if found == nil {
		o.t.Fatalf("%s has no field %s", path, name)
	}
	return found[1]
}

// renaming opens the company's form, and returns the autosave that gives it a name.
func (o *office) renaming(name string) func() error {
	o.t.Helper()
	form := url.Values{admin.BaseField: {o.formValue("/items/company", admin.BaseField)}, "name": {name}}
	request, err := http.NewRequestWithContext(o.t.Context(), http.MethodPost, o.origin+"/items/company", strings.NewReader(form.Encode()))
	o.must(err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	request.Header.Set("Accept", "application/json")
	return func() error {
		response, err := o.browser.Do(request)
		if err != nil {
			return err
		}
		_ = response.Body.Close()
		if response.StatusCode != http.StatusOK {
			return refusal{fmt.Errorf("save: %s", response.Status)}
		}
		return nil
	}
}

func (s *shell) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
