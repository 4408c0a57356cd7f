//go:build linux

package main

import (
	"errors"
	"fmt"
	"strings"
	"time"
)

const samplesPerScreen = 40

func (b *bench) backOffice() error {
	for _, sort := range b.sites {
		if err := b.timeScreens(sort, b.sizes[len(b.sizes)-1]); err != nil {
			return err
		}
	}
	return nil
}

// timeScreens times each one straight after a save, when the least of its work is remembered.
func (b *bench) timeScreens(sort site, size int) error {
	running, err := b.startOffice(sort, size)
	if err != nil {
		return err
	}
	defer running.stop()
	s, err := signIn(running, sort, size)
	if err != nil {
		return err
	}
	shared, err := s.share()
	if err != nil {
		return err
	}
	var saves []time.Duration
	printHeader(fmt.Sprintf("Back-office at %d pages, %s", size, sort.name), "Median", "95th percentile")
	for _, path := range []string{
		"/", s.list(), s.list() + "?q=report", "/services", "/people", "/images", "/bin", "/unsaved",
		s.item, s.item + "/history", s.item + "/review", "/items/navigation", "/items/company", "/items/settings",
		s.item + "/preview?as=page", s.item + "/preview?as=markdown", "/preview/en/", shared,
		"/search/matches?q=zagrozenie+blad", "/search?q=nothing-has-this",
		"/translations", "/translations?show=stale", "/translations?q=nothing-has-this",
		"/approvals", "/enquiries", "/move", "/releases", "/versions", "/audit", "/readers", "/account", "/review",
	} {
		var times []time.Duration
		for range samplesPerScreen {
			saved, saveErr := s.save()
			_, took, err := s.do(path, nil)
			if err := errors.Join(saveErr, err); err != nil {
				return err
			}
			saves = append(saves, saved)
			times = append(times, took)
		}
		printTimes("`"+strings.NewReplacer(s.item, "/items/PAGE", shared, "/shared/LINK").Replace(path)+"`", times)
	}
	printTimes("A save", saves)
	fmt.Printf("\nThe server's peak memory: %d MB.\n", running.megabytes("VmHWM"))
	return nil
}

func printTimes(what string, times []time.Duration) {
	milliseconds := func(took time.Duration) string { return fmt.Sprintf("%d ms", took.Milliseconds()) }
	printRow(what, milliseconds(median(times)), milliseconds(percentile(times, 95)))
}

func (b *bench) startOffice(sort site, size int) (daemon, error) {
	data, err := b.newSite("office-"+sort.name, sort.pages(size))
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
	_, publishErr := b.output(nil, b.imprint, "publish", "--data", data, "--base-url", "http://"+public)
	if err := errors.Join(b.addStaff(data), publishErr); err != nil {
		return daemon{}, err
	}
	running, err := b.start(nil, func(address string) []string {
		return []string{b.imprint, "serve", "--data", data, "--admin-addr", address, "--public-addr", public}
	})
	time.Sleep(5 * time.Second) // A server that has just started takes its daily backup.
	return running, err
}
