package verify

import (
	"bytes"
	"context"
	"encoding/xml"
	"fmt"
	"time"
)

type pageEntry struct{ URL, MarkdownURL string }

func (r *run) agentFile(path, mediaType string) func(context.Context, *Check) {
	return func(ctx context.Context, c *Check) {
		body, err := r.getOK(ctx, path, mediaType)
		if err == nil && !bytes.HasPrefix(body, []byte("# ")) {
			err = fmt.Errorf("%s does not start with a Markdown title", path)
		}
		// The full text repeats the mirrors, whose links are those of the pages.
		if c.record(err) && path != "/llms-full.txt" {
			r.links = append(r.links, markdownLinks(path, body)...)
		}
	}
}

func (r *run) sitemap(ctx context.Context, c *Check) {
	const path = "/sitemap.xml"
	var sitemap struct {
		XMLName xml.Name `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		URLs    []struct {
			Loc     string `xml:"loc"`
			LastMod string `xml:"lastmod"`
		} `xml:"url"`
	}
	body, err := r.getOK(ctx, path, "application/xml")
	if err == nil {
		err = xml.Unmarshal(body, &sitemap)
		if err != nil {
			err = fmt.Errorf("%s is not a sitemap: %w", path, err)
		}
	}
	if !c.record(err) {
		return
	}
	lastMod := map[string]string{}
	for _, entry := range sitemap.URLs {
		lastMod[entry.Loc] = entry.LastMod
		r.links = append(r.links, link{from: path, to: entry.Loc})
	}
	for _, page := range r.pages {
		if _, err := time.Parse(time.RFC3339, lastMod[page.URL]); err != nil {
			c.record(fmt.Errorf("%s lacks %s, or its lastmod", path, page.URL))
		}
	}
}

func (r *run) htmlPages(ctx context.Context, c *Check) {
	r.eachPage(c, func(page pageEntry) error {
		path, body, err := r.getListed(ctx, page.URL, "text/html")
		if err == nil {
			r.links = append(r.links, htmlLinks(path, body)...)
		}
		return err
	})
}

func (r *run) mirrors(ctx context.Context, c *Check) {
	r.eachPage(c, func(page pageEntry) error {
		path, body, err := r.getListed(ctx, page.MarkdownURL, "text/markdown")
		if err == nil && !bytes.Contains(body, []byte(page.URL)) {
			return fmt.Errorf("%s does not name its page, %s", path, page.URL)
		}
		return err
	})
}

func (r *run) eachPage(c *Check, look func(pageEntry) error) {
	picked, left := sample(r.client, r.pages, 2)
	c.Skipped += left
	for _, page := range picked {
		c.record(look(page))
	}
}

func (r *run) getListed(ctx context.Context, address, mediaType string) (path string, body []byte, err error) {
	path, err = r.pathOf(address)
	if err == nil {
		body, err = r.getOK(ctx, path, mediaType)
	}
	return path, body, err
}
