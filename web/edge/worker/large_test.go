package worker_test

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/imprint-cms/imprint/publish/bucket"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/web/edge/edgetest"
)

// reads counts the Worker's reads of R2 under a prefix, since it was last asked.
func (p *pair) reads(t *testing.T, prefix string) int {
	return strings.Count(p.ask(t, p.worker.URL, "GET /\nTest-Reads: yes").body, prefix)
}

func (p *pair) testLarge(t *testing.T) {
	site := edgetest.Site{Edition: "large", Large: true}
	manifest, body := p.publish(t, site), site.Body(edgetest.LargePath)
	get := "GET " + edgetest.LargePath

	p.reads(t, "")
	if got := p.want(t, 200, "HEAD "+edgetest.LargePath); got.header.Get("Content-Length") != strconv.Itoa(len(body)) {
		t.Errorf("got %v", got.header)
	}
	p.want(t, 304, get+"\nIf-None-Match: *")
	if reads := p.reads(t, release.BlobPrefix); reads != 0 {
		t.Errorf("HEAD and 304 read %d blobs", reads)
	}
	for range 2 { // The second time, it is known to be sound.
		if got := p.want(t, 200, get); got.body != body {
			t.Errorf("got %d bytes of %d", len(got.body), len(body))
		}
	}
	if got := p.want(t, 206, get+"\nRange: bytes=8000000-8000099"); got.body != body[8000000:8000100] {
		t.Errorf("got %q", got.body)
	}
	p.want(t, 416, get+"\nRange: bytes=9000000-")
	for _, request := range ranges(manifest, edgetest.LargePath) {
		p.same(t, request)
	}

	damage := func(mark string) {
		if err := errors.Join(p.bucket.Put(t.Context(), release.BlobKey(release.Sum([]byte(body))), []byte(mark+body[1:]), bucket.Meta{}), p.follow(t)); err != nil {
			t.Fatal(err)
		}
	}
	damage("X")
	p.want(t, 500, get+"\nRange: bytes=0-99")
	damage("Y")
	for _, origin := range []string{p.goURL, p.worker.URL} {
		response, err := p.client.Get(origin + edgetest.LargePath)
		if err != nil {
			t.Fatal(err)
		}
		got, _ := io.ReadAll(response.Body)
		_ = response.Body.Close()
		if len(got) >= len(body) {
			t.Errorf("%s sent a damaged blob whole", origin)
		}
	}
	p.want(t, 500, get)
}

func TestAColdWorkerReadsTheManifestOnce(t *testing.T) {
	t.Parallel()
	p := newPair(t)
	p.publish(t, edgetest.Site{})
	var clients sync.WaitGroup
	for range 20 {
		clients.Go(func() { p.want(t, 200, "GET "+company) })
	}
	clients.Wait()
	if reads := p.reads(t, release.ManifestPrefix); reads != 1 {
		t.Errorf("%d reads", reads)
	}
}
