//go:build linux

package main

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
)

const (
	accessKey, secretKey = "bench", "bench-secret"
	// editsPerRound gives the short runs more samples than the long ones.
	editsPerRound = 2
)

// store is the S3 server. A bucket is a folder under its root.
type store struct {
	daemon
	root string
}

func (s store) env() []string {
	return []string{
		"AWS_ACCESS_KEY_ID=" + accessKey, "AWS_SECRET_ACCESS_KEY=" + secretKey, "RCLONE_CONFIG=" + os.DevNull,
		"RCLONE_S3_PROVIDER=Other", "RCLONE_S3_ENDPOINT=" + s.url,
		"RCLONE_S3_ACCESS_KEY_ID=" + accessKey, "RCLONE_S3_SECRET_ACCESS_KEY=" + secretKey,
	}
}

// behind starts a proxy that lets watch see each request, and pass it on to the store.
func (s store) behind(watch func(r *http.Request, pass func())) *httptest.Server {
	target, _ := url.Parse(s.url) // It was made from an address.
	proxy := httputil.NewSingleHostReverseProxy(target)
	return httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		watch(r, func() { proxy.ServeHTTP(w, r) })
	}))
}

// series is one publisher's runs at one size.
type series struct {
	first, edit []cost
}

// contender is one way of publishing a site that has been set up.
type contender struct {
	edit    func(page) error
	publish func() (cost, error)
}

func (s *series) round(c contender, sort site, size int) error {
	for run := range editsPerRound + 1 {
		costs := &s.first
		if run > 0 {
			costs = &s.edit
			if err := c.edit(sort.edited(size, run)); err != nil {
				return err
			}
		}
		cost, err := c.publish()
		if err != nil {
			return err
		}
		*costs = append(*costs, cost)
	}
	return nil
}

// withStore runs a part beside the S3 server, or reports it as absent.
func (b *bench) withStore(what string, part func(store) error) (err error) {
	if find("versitygw") == "" {
		absent(what, "versitygw")
		return nil
	}
	var s store
	s.root, err = os.MkdirTemp(b.dir, "s3-")
	if err != nil {
		return err
	}
	s.daemon, err = b.start(nil, func(address string) []string {
		return []string{
			find("versitygw"), "--port", address, "--access", accessKey, "--secret", secretKey, "--quiet",
			fmt.Sprintf("--keep-alive=%t", b.keepAlive), "posix", s.root,
		}
	})
	if err != nil {
		return err
	}
	defer s.stop()
	return part(s)
}

func (b *bench) publishing() error { return b.withStore("Publishing", b.publishEachSize) }

func (b *bench) publishEachSize(s store) error {
	for _, sort := range b.sites {
		printHeader("Pages, "+sort.name, "After one edit", "Hugo and rclone", "Ratio", "Peak memory",
			"First publish", "Hugo and rclone", "Ratio", "Peak memory", "Writes: edit", "Writes: rollback")
		for _, size := range b.sizes {
			if err := b.publishSize(s, sort, size); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) publishSize(s store, sort site, size int) error {
	pages := sort.pages(size)
	var ours, theirs series
	var name string
	for round := range b.rounds {
		name = fmt.Sprintf("%s-%d-%d", sort.name, size, round)
		imprint, err := b.imprintContender(s, name, pages)
		if err == nil {
			err = ours.round(imprint, sort, size)
		}
		if err != nil {
			return err
		}
		if find("hugo") == "" || find("rclone") == "" {
			continue
		}
		hugo, err := b.hugoContender(s, "hugo-"+name, pages)
		if err == nil {
			err = theirs.round(hugo, sort, size)
		}
		if err != nil {
			return err
		}
	}
	editWrites, rollbackWrites, err := b.countWrites(s, name, sort.edited(size, editsPerRound+1))
	if err != nil {
		return err
	}
	printRow(slices.Concat(
		[]string{strconv.Itoa(size)}, compare(ours.edit, theirs.edit), compare(ours.first, theirs.first),
		[]string{strconv.Itoa(editWrites), strconv.Itoa(rollbackWrites)},
	)...)
	return nil
}

// compare gives both median times, their ratio, and our highest peak of memory.
func compare(ours, theirs []cost) []string {
	seconds := func(costs []cost) float64 {
		var times []float64
		for _, c := range costs {
			times = append(times, c.time.Seconds())
		}
		return median(times)
	}
	peak := slices.MaxFunc(ours, func(a, b cost) int { return a.megabytes - b.megabytes }).megabytes
	cells := []string{fmt.Sprintf("%.3f s", seconds(ours)), "absent", "", fmt.Sprintf("%d MB", peak)}
	if len(theirs) > 0 {
		cells[1] = fmt.Sprintf("%.3f s", seconds(theirs))
		cells[2] = fmt.Sprintf("%.3f", seconds(ours)/seconds(theirs))
	}
	return cells
}

func (b *bench) siteFlags(name, endpoint string) []string {
	return []string{
		"--data", filepath.Join(b.dir, name),
		"--bucket", "s3://" + name + "?region=us-east-1&endpoint=" + endpoint,
		"--base-url", "http://127.0.0.1",
	}
}

func (b *bench) imprintContender(s store, name string, pages []page) (contender, error) {
	data, err := b.newSite(name, pages)
	return contender{
		edit: func(p page) error { return b.importPages(data, p) },
		publish: func() (cost, error) {
			return b.cost(s.env(), append([]string{b.imprint, "publish"}, b.siteFlags(name, s.url)...)...)
		},
	}, errors.Join(err, os.Mkdir(filepath.Join(s.root, name), 0o755))
}

func (b *bench) hugoContender(s store, name string, pages []page) (contender, error) {
	dir := filepath.Join(b.dir, name)
	return contender{
		edit: func(p page) error { return writeFiles(dir, hugoContent(p)) },
		publish: func() (cost, error) {
			built, err := b.cost(nil, find("hugo"), "--quiet", "--source", dir)
			if err != nil {
				return built, err
			}
			synced, err := b.cost(s.env(), find("rclone"), "sync", "--checksum", "--fast-list", "--transfers", "16",
				filepath.Join(dir, "public"), ":s3:"+name)
			return cost{time: built.time + synced.time}, err
		},
	}, errors.Join(writeFiles(dir, hugoFiles(pages...)), os.Mkdir(filepath.Join(s.root, name), 0o755))
}

// countWrites makes one more edit and rolls it back, through a proxy that would slow the timed runs.
func (b *bench) countWrites(s store, name string, edited page) (edit, rollback int, err error) {
	var writes atomic.Int64
	counter := s.behind(func(r *http.Request, pass func()) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			writes.Add(1)
		}
		pass()
	})
	defer counter.Close()
	count := func(args ...string) (int, error) {
		_, err := b.output(s.env(), append(append([]string{b.imprint}, args...), b.siteFlags(name, counter.URL)...)...)
		return int(writes.Swap(0)), err
	}
	if err := b.importPages(filepath.Join(b.dir, name), edited); err != nil {
		return 0, 0, err
	}
	edit, err = count("publish")
	if err != nil {
		return 0, 0, err
	}
	rollback, err = count("rollback", strconv.Itoa(editsPerRound+1))
	return edit, rollback, err
}
