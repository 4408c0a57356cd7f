//go:build linux

package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
)

// large measures the peak memory of work on large things.
func (b *bench) large() error { return b.withStore("Large things", b.eachLargeThing) }

func (b *bench) eachLargeThing(s store) error {
	printHeader("Work", "Time", "Peak memory")
	for _, part := range []func(store) error{b.slowReaders, b.largeUploads, b.manyPhotos, b.slowBackup} {
		if err := part(s); err != nil {
			return err
		}
	}
	return nil
}

func printCost(what string, c cost) {
	printRow(what, fmt.Sprintf("%.0f s", c.time.Seconds()), fmt.Sprintf("%d MB", c.megabytes))
}

// noise cannot be compressed.
func noise(size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

// throttled reads at most so many bytes a second.
type throttled struct {
	io.ReadCloser
	perSecond int
}

func (t throttled) Read(p []byte) (int, error) {
	n, err := t.ReadCloser.Read(p)
	time.Sleep(time.Duration(n) * time.Second / time.Duration(t.perSecond))
	return n, err
}

func (b *bench) slowReaders(s store) error {
	const readers, size, perSecond = 50, 200 << 20, 2 << 20
	body := noise(size)
	hash := release.Sum(body)
	manifest, id := (&release.Manifest{
		Header: release.Header{
			Format:     release.Format,
			HeaderSets: map[string]release.Headers{"pdf": {"Content-Type": "application/pdf"}},
		},
		Routes: []release.Route{
			{Path: "/report.pdf", Status: http.StatusOK, Response: release.Response{HeaderSet: "pdf", Blob: hash}},
		},
	}).Encode()
	location := "s3://readers?region=us-east-1&endpoint=" + s.url
	err := s.put(b.ctx, location, map[string][]byte{
		release.BlobKey(hash): body, release.ManifestKey(id): manifest,
		release.PointerKey: release.Pointer{Format: release.Format, Release: id}.Encode(),
	})
	if err != nil {
		return err
	}
	edge, err := b.start(s.env(), func(address string) []string {
		return []string{b.imprint, "edge", "--bucket", location, "--public-addr", address}
	})
	if err != nil {
		return err
	}
	defer edge.stop()
	var clients errgroup.Group
	started := time.Now()
	for range readers {
		clients.Go(func() error {
			response, err := http.Get(edge.url + "/report.pdf")
			if err != nil {
				return err
			}
			_, err = io.Copy(io.Discard, release.Checked(throttled{response.Body, perSecond}, size, hash))
			return errors.Join(err, response.Body.Close())
		})
	}
	if err := clients.Wait(); err != nil {
		return err
	}
	spent := cost{time.Since(started), edge.megabytes("VmHWM")}
	printCost("The edge: 50 readers of a 200 MB file from S3, at 2 MB/s each", spent)
	return nil
}

// put makes a bucket with objects in it.
func (s store) put(ctx context.Context, address string, objects map[string][]byte) error {
	location, err := bucket.ParseLocation(address)
	if err != nil {
		return err
	}
	keys := map[string]string{"AWS_ACCESS_KEY_ID": accessKey, "AWS_SECRET_ACCESS_KEY": secretKey}
	opened, err := bucket.Open(ctx, location, func(name string) string { return keys[name] })
	if err := errors.Join(err, os.Mkdir(filepath.Join(s.root, location.Name), 0o755)); err != nil {
		return err
	}
	for key, body := range objects {
		if err := opened.Put(ctx, key, body, bucket.Meta{}); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) slowBackup(s store) error {
	const size, perSecond = 500 << 20, 10_000_000 / 8
	var data string
	err := b.simulate("backup", nil, func(site *simulation) error {
		file := noise(size)
		data = site.store.Dir()
		content := io.NewSectionReader(bytes.NewReader(file), 0, size)
		spooled := map[string]*io.SectionReader{string(release.Sum(file)): content}
		return site.store.Apply(b.ctx, model.CommandLine(), model.Created, model.Batch{Spooled: spooled})
	})
	target, targetErr := url.Parse(s.url)
	vault := filepath.Join(s.root, "vault")
	if err := errors.Join(err, targetErr, os.Mkdir(vault, 0o755)); err != nil {
		return err
	}
	proxy := httputil.NewSingleHostReverseProxy(target)
	slow := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r.Body = throttled{r.Body, perSecond}
		proxy.ServeHTTP(w, r)
	}))
	defer slow.Close()
	started := time.Now()
	server, err := b.start(s.env(), func(address string) []string {
		return []string{
			b.imprint, "serve", "--data", data, "--admin-addr", address, "--public-addr", "off",
			"--backup-to", "s3://vault?region=us-east-1&endpoint=" + slow.URL,
		}
	})
	if err != nil {
		return err
	}
	defer server.stop()
	for ; time.Since(started) < 15*time.Minute && b.ctx.Err() == nil; time.Sleep(time.Second) {
		if copies, _ := filepath.Glob(filepath.Join(vault, "imprint-*")); len(copies) > 0 {
			spent := cost{time.Since(started), server.megabytes("VmHWM")}
			restored := filepath.Join(b.dir, "restored")
			if _, err := b.output(nil, b.imprint, "restore", copies[0], "--data", restored); err != nil {
				return err
			}
			printCost("The server: a 500 MB backup, copied off-site at 10 Mbit/s", spent)
			return nil
		}
	}
	return errors.New("the off-site copy did not arrive")
}
