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
	"strconv"
	"sync/atomic"
	"time"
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
		"RCLONE_S3_PROVIDER=Other", "RCLONE_S3_ENDPOINT=" + s.url, "RCLONE_S3_ACCESS_KEY_ID=" + accessKey, "RCLONE_S3_SECRET_ACCESS_KEY=" + secretKey,
	}
}

// series is one publisher's runs at one size.
type series struct {
	first, edit []time.Duration
	megabytes   int
}

// contender is one way of publishing a site that has been set up.
type contender struct {
	edit    func(page) error
	publish func() (cost, error)
}

func (s *series) round(c contender, size int) error {
	for run := range editsPerRound + 1 {
		times := &s.first
		if run > 0 {
			times = &s.edit
			if err := c.edit(edited(size, run)); err != nil {
				return err
			}
		}
		cost, err := c.publish()
		if err != nil {
			return err
		}
		*times, s.megabytes = append(*times, cost.time), max(s.megabytes, cost.megabytes)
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
	if s.root, err = os.MkdirTemp(b.dir, "s3-"); err != nil {
		return err
	}
	s.daemon, err = b.start(nil, func(address string) []string {
		return []string{find("versitygw"), "--port", address, "--access", accessKey, "--secret", secretKey, "--quiet", fmt.Sprintf("--keep-alive=%t", b.keepAlive), "posix", s.root}
	})
	if err != nil {
		return err
	}
	defer s.stop()
	return part(s)
}

func (b *bench) publishing() error { return b.withStore("Publishing", b.publishEachSize) }

func (b *bench) publishEachSize(s store) error {
	printHeader("Pages", "After one edit", "Hugo and rclone", "Ratio", "First publish", "Hugo and rclone", "Ratio", "Peak memory", "Writes: edit", "Writes: rollback")
	for _, size := range b.sizes {
		if err := b.publishSize(s, size); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) publishSize(s store, size int) error {
	pages := makePages(size)
	var ours, theirs series
	var name string
	for round := range b.rounds {
		name = fmt.Sprintf("site-%d-%d", size, round)
		imprint, err := b.imprintContender(s, name, pages)
		if err == nil {
			err = ours.round(imprint, size)
		}
		if err != nil {
			return err
		}
		if find("hugo") == "" || find("rclone") == "" {
			continue
		}
		hugo, err := b.hugoContender(s, "hugo-"+name, pages)
		if err == nil {
			err = theirs.round(hugo, size)
		}
		if err != nil {
			return err
		}
	}
	editWrites, rollbackWrites, err := b.countWrites(s, name, size)
	if err != nil {
		return err
	}
	row := append([]string{strconv.Itoa(size)}, compare(ours.edit, theirs.edit)...)
	row = append(row, compare(ours.first, theirs.first)...)
	printRow(append(row, fmt.Sprintf("%d MB", ours.megabytes), strconv.Itoa(editWrites), strconv.Itoa(rollbackWrites))...)
	return nil
}

func compare(ours, theirs []time.Duration) []string {
	seconds := func(times []time.Duration) string { return fmt.Sprintf("%.3f s", median(times).Seconds()) }
	if len(theirs) == 0 {
		return []string{seconds(ours), "absent", ""}
	}
	return []string{seconds(ours), seconds(theirs), fmt.Sprintf("%.2f", float64(median(ours))/float64(median(theirs)))}
}

func (b *bench) siteFlags(name, endpoint string) []string {
	return []string{"--data", filepath.Join(b.dir, name), "--bucket", "s3://" + name + "?region=us-east-1&endpoint=" + endpoint, "--base-url", "http://127.0.0.1"}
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
			synced, err := b.cost(s.env(), find("rclone"), "sync", "--checksum", "--fast-list", "--transfers", "16", filepath.Join(dir, "public"), ":s3:"+name)
			return cost{time: built.time + synced.time}, err
		},
	}, errors.Join(writeFiles(dir, hugoFiles(pages...)), os.Mkdir(filepath.Join(s.root, name), 0o755))
}

// countWrites makes one more edit and rolls it back, through a proxy that would slow the timed runs.
func (b *bench) countWrites(s store, name string, size int) (edit, rollback int, err error) {
	target, err := url.Parse(s.url)
	if err != nil {
		return 0, 0, err
	}
	var writes atomic.Int64
	proxy := httputil.NewSingleHostReverseProxy(target)
	counter := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet && r.Method != http.MethodHead {
			writes.Add(1)
		}
		proxy.ServeHTTP(w, r)
	}))
	defer counter.Close()
	count := func(args ...string) (int, error) {
		_, err := b.output(s.env(), append(append([]string{b.imprint}, args...), b.siteFlags(name, counter.URL)...)...)
		return int(writes.Swap(0)), err
	}
	if err := b.importPages(filepath.Join(b.dir, name), edited(size, editsPerRound+1)); err != nil {
		return 0, 0, err
	}
	if edit, err = count("publish"); err != nil {
		return 0, 0, err
	}
	rollback, err = count("rollback", strconv.Itoa(editsPerRound+1))
	return edit, rollback, err
}
