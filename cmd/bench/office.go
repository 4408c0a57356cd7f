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

const (
	staffEmail, staffPassword = "bench@example.com", "a benchmark's passphrase"
	samplesPerScreen          = 40
)

// staff is a signed-in browser with one page open in the editor.
type staff struct {
	client          *http.Client
	url, item, base string
	// acked is the form at its last save.
	acked url.Values
	saves int
	size  int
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
	typed := url.Values{"body.en": {edited(s.size, s.saves).Body["en"]}}
	_, took, err := s.do(s.item, url.Values{"_base": {s.base}, "_acked": {s.acked.Encode()}, "body.en": typed["body.en"]})
	s.acked = typed
	return took, err
}

func (s *staff) signInAndOpenPage() error {
	if _, _, err := s.do("/sign-in", url.Values{"email": {staffEmail}, "password": {staffPassword}}); err != nil {
		return err
	}
	list, _, listErr := s.do(fmt.Sprintf("/pages?q=/en/page-%d/", s.size/2), nil)
	s.item = regexp.MustCompile(`/items/page-[0-9a-f]{32}`).FindString(list)
	editor, _, editorErr := s.do(s.item, nil)
	base := regexp.MustCompile(`name="_base" value="(\d+)"`).FindStringSubmatch(editor)
	if base == nil {
		return errors.Join(errors.New("the editor did not open"), listErr, editorErr)
	}
	s.base = base[1]
	return nil
}

// backOffice times each screen straight after a save, when the least of its work is remembered.
func (b *bench) backOffice() error {
	jar, _ := cookiejar.New(nil)
	s := &staff{client: &http.Client{Jar: jar}, size: b.sizes[len(b.sizes)-1]}
	running, err := b.startOffice(s.size)
	if err != nil {
		return err
	}
	defer running.stop()
	s.url = running.url
	if err := s.signInAndOpenPage(); err != nil {
		return err
	}
	var saves []time.Duration
	printHeader(fmt.Sprintf("Back-office at %d pages", s.size), "Median", "95th percentile")
	for _, path := range []string{
		"/", "/pages", "/pages?q=report", "/services", "/images", s.item, "/items/navigation", "/items/company", s.item + "/history",
		s.item + "/preview?as=page", s.item + "/preview?as=markdown", "/search/matches?q=zagrozenie+blad", "/search?q=nothing-has-this",
		"/translations", "/translations?show=stale", "/translations?q=nothing-has-this", "/releases", "/versions", "/audit", "/readers", "/review",
	} {
		samples := samplesPerScreen
		if path == "/review" {
			samples /= 4
		}
		var times []time.Duration
		for range samples {
			saved, saveErr := s.save()
			_, took, err := s.do(path, nil)
			if err := errors.Join(saveErr, err); err != nil {
				return err
			}
			saves, times = append(saves, saved), append(times, took)
		}
		printTimes("`"+strings.Replace(path, s.item, "/items/PAGE", 1)+"`", times)
	}
	printTimes("A save", saves)
	return nil
}

func printTimes(what string, times []time.Duration) {
	printRow(what, fmt.Sprintf("%d ms", median(times).Milliseconds()), fmt.Sprintf("%d ms", percentile(times, 95).Milliseconds()))
}

func (b *bench) startOffice(size int) (daemon, error) {
	data, err := b.newSite("office", makePages(size))
	if err != nil {
		return daemon{}, err
	}
	if err := b.leaveCounts(data, size); err != nil {
		return daemon{}, err
	}
	public, err := freeAddress()
	if err != nil {
		return daemon{}, err
	}
	add := b.command(nil, b.imprint, "user", "add", staffEmail, "--role", "admin", "--password-stdin", "--data", data)
	add.Stdin = strings.NewReader(staffPassword)
	_, publishErr := b.output(nil, b.imprint, "publish", "--data", data, "--base-url", "http://"+public)
	if err := errors.Join(add.Run(), publishErr); err != nil {
		return daemon{}, err
	}
	running, err := b.start(nil, func(address string) []string {
		return []string{b.imprint, "serve", "--data", data, "--admin-addr", address, "--public-addr", public}
	})
	time.Sleep(5 * time.Second) // A server that has just started takes its daily backup.
	return running, err
}
