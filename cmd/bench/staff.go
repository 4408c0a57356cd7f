//go:build linux

package main

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"regexp"
	"strings"
	"time"
)

const staffEmail, staffPassword = "bench@example.com", "a benchmark's passphrase"

// staff is a signed-in browser with one page open in the editor.
type staff struct {
	client          *http.Client
	url, item, base string
	// acked is the form at its last save.
	acked url.Values
	saves int
	site  site
	size  int
}

// signIn opens the page that the site's edits are made to.
func signIn(office daemon, sort site, size int) (*staff, error) {
	jar, _ := cookiejar.New(nil)
	s := &staff{client: &http.Client{Jar: jar}, url: office.url, site: sort, size: size}
	return s, s.signInAndOpenPage()
}

func (b *bench) addStaff(data string) error {
	add := b.command(nil, b.imprint, "user", "add", staffEmail, "--role", "admin", "--password-stdin", "--data", data)
	add.Stdin = strings.NewReader(staffPassword)
	return add.Run()
}

func (s *staff) list() string {
	if s.site.page(0, 1).isPost() {
		return "/posts"
	}
	return "/pages"
}

func (s *staff) do(path string, form url.Values) (string, time.Duration, error) {
	request, err := http.NewRequest(http.MethodGet, s.url+path, nil)
	if form != nil {
		request, err = http.NewRequest(http.MethodPost, s.url+path, strings.NewReader(form.Encode()))
	}
	if err != nil {
		return "", 0, err
	}
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	if form.Has("_base") {
		request.Header.Set("Accept", "application/json")
	}
	started := time.Now()
	response, err := s.client.Do(request)
	if err != nil {
		return "", 0, err
	}
	body, err := io.ReadAll(response.Body)
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s", path, response.Status)
	}
	return string(body), time.Since(started), errors.Join(err, response.Body.Close())
}

// save is an autosave of the page's body.
func (s *staff) save() (time.Duration, error) {
	s.saves++
	typed := url.Values{"body.en": {s.site.edited(s.size, s.saves).Body["en"]}}
	form := url.Values{"_base": {s.base}, "_acked": {s.acked.Encode()}, "body.en": typed["body.en"]}
	_, took, err := s.do(s.item, form)
	s.acked = typed
	return took, err
}

func (s *staff) signInAndOpenPage() error {
	if _, _, err := s.do("/sign-in", url.Values{"email": {staffEmail}, "password": {staffPassword}}); err != nil {
		return err
	}
	list, _, listErr := s.do(s.list()+"?q=/"+s.site.edited(s.size, 0).ID+"/", nil)
	s.item = regexp.MustCompile(`/items/\w+-[0-9a-f]{32}`).FindString(list)
	editor, _, editorErr := s.do(s.item, nil)
	base := regexp.MustCompile(`name="_base" value="(\d+)"`).FindStringSubmatch(editor)
	if base == nil {
		return errors.Join(errors.New("the editor did not open"), listErr, editorErr)
	}
	s.base = base[1]
	return nil
}

// share makes a link to the open page, and returns its path.
func (s *staff) share() (string, error) {
	screen, _, err := s.do(s.item+"/shares", url.Values{"recipient": {"A client"}, "days": {"7"}})
	path := regexp.MustCompile(`/shared/[\w-]+`).FindString(screen)
	if path == "" {
		return "", errors.Join(errors.New("no link was made"), err)
	}
	return path, nil
}

// publish sends the review's form with its one change ticked.
func (s *staff) publish(review string) error {
	change := regexp.MustCompile(`name="change" value="([^"]+)"`).FindStringSubmatch(review)
	if change == nil {
		return errors.New("the review shows no change")
	}
	_, _, err := s.do("/publish", url.Values{"change": {change[1]}})
	return err
}
