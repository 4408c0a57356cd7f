package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"slices"
	"sync/atomic"
	"time"

	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/publish/testenv"
)

var editionPattern = regexp.MustCompile(`Edition\d{5}`)

// editionIn finds the company's name in a text. A text with two names has none.
func editionIn(text string) string {
	if names := slices.Compact(editionPattern.FindAllString(text, -1)); len(names) == 1 {
		return names[0]
	}
	return ""
}

// namesByRelease holds the name that each release has shown, which must never vary.
type namesByRelease map[string]string

// read asks an edge for files of every sort that name the company, and returns the last answer's release and name.
func (seen namesByRelease) read(origin string) (id, name string, err error) {
	for _, path := range []string{"/api/v1/company.json", "/en/", "/pl/", "/en/web-pentest/", "/llms.txt"} {
		response, err := (&http.Client{Timeout: patience}).Get(origin + path)
		if err != nil {
			return "", "", err
		}
		body, err := io.ReadAll(response.Body)
		if err := cmp.Or(err, response.Body.Close()); err != nil {
			return "", "", err
		}
		id, name = response.Header.Get(release.IDHeader), editionIn(string(body))
		seen[id] = cmp.Or(seen[id], name)
		if response.StatusCode != http.StatusOK || name == "" || name != seen[id] {
			return "", "", fmt.Errorf("%s from release %s, which is %q: %s with %q", path, id, seen[id], response.Status, name)
		}
	}
	return id, name, nil
}

// readWithAColdEdge starts an edge that has no cache to hide a missing file.
func (s *crashSite) readWithAColdEdge() (id, name string) {
	address := testenv.FreeAddress(s.t)
	edge := s.start("http://"+address, "edge", "--bucket", s.bucket, "--public-addr", address)
	defer edge.stop()
	seen := namesByRelease{}
	id, name, err := seen.read("http://" + address)
	if err != nil {
		s.t.Error(err)
	}
	return id, name
}

// constantReader reads from one edge, which outlives every kill.
type constantReader struct {
	name atomic.Value
	// stop says how much was read.
	stop func() string
}

func (r *constantReader) lastName() any { return r.name.Load() }

func (s *crashSite) startReader() *constantReader {
	s.startEdge(s.bucket)
	ctx, cancel := context.WithCancel(s.t.Context())
	seen, rounds, ended := namesByRelease{}, 0, make(chan struct{})
	r := &constantReader{stop: func() string {
		cancel()
		<-ended
		return fmt.Sprintf("the reader made %d rounds over %d releases", rounds, len(seen))
	}}
	s.t.Cleanup(func() { r.stop() })
	go func() {
		defer close(ended)
		for ; ctx.Err() == nil; time.Sleep(20 * time.Millisecond) {
			_, name, err := seen.read(s.baseURL)
			if err != nil && ctx.Err() == nil {
				s.t.Error(err)
				return
			}
			r.name.Store(name)
			rounds++
		}
	}()
	return r
}
