package verify

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"iter"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// link is an address as it was written at a path.
type link struct{ from, to string }

var markdownLinkPattern = regexp.MustCompile(`[^\\](?:\]\(|<)(https?://[^)>\s]+)[)>]`)

func markdownLinks(path string, body []byte) []link {
	var links []link
	for _, match := range markdownLinkPattern.FindAllSubmatch(body, -1) {
		links = append(links, link{from: path, to: string(match[1])})
	}
	return links
}

// attributes yields the values of some attributes, from every element of a page.
func attributes(page []byte, names ...string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for tokens := html.NewTokenizer(bytes.NewReader(page)); tokens.Next() != html.ErrorToken; {
			for _, attribute := range tokens.Token().Attr {
				if slices.Contains(names, attribute.Key) && !yield(attribute.Val) {
					return
				}
			}
		}
	}
}

func htmlLinks(path string, page []byte) []link {
	var links []link
	for address := range attributes(page, "href", "src") {
		links = append(links, link{from: path, to: address})
	}
	return links
}

// internalLinks starts from the links found last: those in pages, which no other check has seen.
func (r *run) internalLinks(ctx context.Context, c *Check) {
	done := map[string]bool{}
	for _, found := range slices.Backward(r.links) {
		target := r.resolve(found.from, found.to)
		if target == nil || done[target.String()] {
			continue
		}
		done[target.String()] = true
		err := r.reach(ctx, target)
		if err != nil {
			err = fmt.Errorf("%s links to %s, which %w", found.from, found.to, err)
		}
		c.record(err)
	}
}

func (r *run) reach(ctx context.Context, target *url.URL) error {
	if strings.HasPrefix(target.Path, "/cdn-cgi/l/email-protection") {
		return errors.New("hides an e-mail address from agents: turn off Cloudflare's e-mail obfuscation")
	}
	got, err := r.follow(ctx, target.RequestURI())
	switch {
	case err != nil || got == nil:
		return err
	case got.status != http.StatusOK:
		return fmt.Errorf("answers %d", got.status)
	case target.Fragment == "" || got.mediaType() != "text/html":
		return nil
	case !slices.Contains(slices.Collect(attributes(got.body, "id")), target.Fragment):
		return fmt.Errorf("has no #%s", target.Fragment)
	}
	return nil
}
