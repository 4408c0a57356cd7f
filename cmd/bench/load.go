//go:build linux

package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/imprint-cms/imprint/db/transfer"
	"github.com/imprint-cms/imprint/publish/release"
)

const publishesUnderLoad = 100

// publishUnderLoad changes the catalogue again and again while wrk reads it. An edge by itself
// polls, and so skips releases; the one inside serve takes every one.
func (b *bench) publishUnderLoad(data string, edge server) error {
	serve := server{"imprint serve", func(address string) []string {
		return []string{b.imprint, "serve", "--data", data, "--admin-addr", "127.0.0.1:0", "--public-addr", address}
	}}
	printHeader(fmt.Sprintf("During %d publishes under load", publishesUnderLoad),
		"Failed", "Mixed, of those checked", "Releases seen", "Memory after 20", "At the end", "Peak")
	for _, s := range []server{edge, serve} {
		if err := b.watchPublishes(data, s); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) watchPublishes(data string, s server) error {
	running, err := b.startOnOneCore(s)
	if err != nil {
		return err
	}
	defer running.stop()
	var report bytes.Buffer
	load := b.command(nil, loadArguments(running.url, 5*time.Minute)...)
	load.Stdout = &report
	if err := load.Start(); err != nil {
		return err
	}
	stop, watched := make(chan struct{}), make(chan watch)
	go func() { watched <- watchAnswers(running.url, filepath.Join(data, "bucket"), stop) }()

	var early int
	for i := 1; i <= publishesUnderLoad && err == nil; i++ {
		err = b.editCatalogue(data, s.name+" "+strconv.Itoa(i))
		if err == nil {
			_, err = b.output(nil, b.imprint, "publish", "--data", data, "--base-url", running.url)
		}
		if i == publishesUnderLoad/5 {
			early = running.megabytes("VmRSS")
		}
	}
	close(stop)
	w := <-watched
	_ = load.Process.Signal(os.Interrupt) // wrk then prints what it saw.
	if err := cmp.Or(err, load.Wait()); err != nil {
		return err
	}
	megabytes := func(n int) string { return fmt.Sprintf("%d MB", n) }
	failed := cmp.Or(wrkFailures.FindString(report.String()), strconv.Itoa(w.failed))
	printRow(s.name, failed, fmt.Sprintf("%d of %d", w.mixed, w.checked), strconv.Itoa(len(w.releases)),
		megabytes(early), megabytes(running.megabytes("VmRSS")), megabytes(running.megabytes("VmHWM")))
	return nil
}

func (b *bench) editCatalogue(data, summary string) error {
	var demo struct{ Services []map[string]any }
	if err := json.Unmarshal(transfer.Demo(), &demo); err != nil {
		return err
	}
	demo.Services[0]["summary"] = map[string]string{"en": summary, "pl": summary}
	content, err := json.Marshal(map[string]any{"format": 1, "services": demo.Services[:1]})
	if err != nil {
		return err
	}
	return b.importContent(data, content)
}

type watch struct {
	checked, failed, mixed int
	// releases holds the catalogue's blob in each release that was seen.
	releases map[release.Hash]release.Hash
}

// watchAnswers checks that each body is the one in the manifest of the release that its header names.
func watchAnswers(address, bucket string, stop <-chan struct{}) watch {
	w := watch{releases: map[release.Hash]release.Hash{}}
	for {
		select {
		case <-stop:
			return w
		case <-time.After(2 * time.Millisecond):
		}
		a, err := fetch(address + cataloguePath)
		if err != nil {
			w.failed++
			continue
		}
		id := release.Hash(a.Header.Get(release.IDHeader))
		if _, known := w.releases[id]; !known {
			// An unreadable one counts as mixed.
			stored, _ := os.ReadFile(filepath.Join(bucket, release.ManifestKey(id)))
			if manifest, err := release.ParseManifest(id, stored); err == nil {
				route, _ := manifest.Route(cataloguePath)
				w.releases[id] = route.Blob
			}
		}
		w.checked++
		if release.Sum(a.Body) != w.releases[id] {
			w.mixed++
		}
	}
}
