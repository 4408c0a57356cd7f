//go:build linux

package main

import (
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"time"
)

// storeDelay is long enough for requests that are sent together to overlap.
const storeDelay = 200 * time.Millisecond

// trips counts the longest chain of requests in which each began after the one before had its answer.
type trips struct {
	mu                sync.Mutex
	requests, longest int
}

func (t *trips) watch(_ *http.Request, pass func()) {
	t.mu.Lock()
	place := t.longest + 1
	t.requests++
	t.mu.Unlock()
	time.Sleep(storeDelay)
	t.mu.Lock()
	t.longest = max(t.longest, place)
	t.mu.Unlock()
	pass()
}

// take waits for the requests to end, and starts the count again.
func (t *trips) take() []string {
	time.Sleep(25 * storeDelay)
	t.mu.Lock()
	defer t.mu.Unlock()
	counted := []string{strconv.Itoa(t.longest), strconv.Itoa(t.requests)}
	t.requests, t.longest = 0, 0
	return counted
}

func (b *bench) roundTrips() error { return b.withStore("Round trips", b.countRoundTrips) }

func (b *bench) countRoundTrips(s store) error {
	const name, size = "trips", 30
	data, err := b.newSite(name, plainSite.pages(size))
	if err != nil {
		return err
	}
	if err := errors.Join(os.Mkdir(filepath.Join(s.root, name), 0o755), b.addStaff(data)); err != nil {
		return err
	}
	var counter trips
	slow := s.behind(counter.watch)
	defer slow.Close()
	// No edge runs, so that every request to the store is the publisher's own.
	nowhere := httptest.NewServer(http.NotFoundHandler())
	defer nowhere.Close()
	flags := append(b.siteFlags(name, slow.URL), "--base-url", nowhere.URL)
	publish := func() error {
		_, err := b.output(s.env(), append([]string{b.imprint, "publish"}, flags...)...)
		return err
	}
	if err := errors.Join(publish(), b.importPages(data, plainSite.edited(size, 0))); err != nil {
		return err
	}
	counter.take()
	if err := publish(); err != nil {
		return err
	}
	printHeader("One edit, published from", "Round trips in a row", "Requests")
	printRow(append([]string{"The command line"}, counter.take()...)...)

	office, err := b.start(s.env(), func(address string) []string {
		return append([]string{b.imprint, "serve", "--admin-addr", address, "--public-addr", "off"}, flags...)
	})
	if err != nil {
		return err
	}
	defer office.stop()
	editor, err := signIn(office, plainSite, size)
	if err != nil {
		return err
	}
	_, saveErr := editor.save()
	review, _, reviewErr := editor.do("/review", nil)
	counter.take()
	if err := errors.Join(saveErr, reviewErr, editor.publish(review)); err != nil {
		return err
	}
	printRow(append([]string{"The back-office"}, counter.take()...)...)
	return nil
}
