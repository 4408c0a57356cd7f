package verify

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// checkGained checks the resources that appear with their first content.
// Either description may name one, and both must.
func (r *run) checkGained(ctx context.Context, v version) {
	var index discovery
	var description struct{ Paths map[string]any }
	indexErr := r.read(ctx, v, "index", v.BasePath+"/index.json", &index)
	if cmp.Or(indexErr, r.read(ctx, v, "openapi", v.BasePath+"/openapi.json", &description)) != nil {
		return // Their own checks have reported it.
	}
	for _, document := range []string{"evidence", "people", "articles", "advisories"} {
		path := v.BasePath + "/" + document + ".json"
		listed := slices.ContainsFunc(index.Resources, func(resource struct{ URL string }) bool {
			return strings.HasSuffix(resource.URL, path)
		})
		described := description.Paths[path] != nil
		if !listed && !described {
			continue
		}
		r.check(ctx, v.Version+" "+document, func(ctx context.Context, c *Check) {
			if listed != described {
				const format = "%s is in only one of the discovery document and the OpenAPI file: %s"
				c.record(fmt.Errorf(format, path, staleCache))
			}
			c.record(r.gained(ctx, v, document, path))
		})
	}
}

func (r *run) gained(ctx context.Context, v version, document, path string) error {
	var members map[string]json.RawMessage
	if err := r.read(ctx, v, document, path, &members); err != nil {
		return err
	}
	// The schema has vouched for each type.
	var count int
	var entries []struct {
		SampleReport string
		URLs         map[string]string
	}
	if document == "evidence" {
		_ = json.Unmarshal(members["services"], &entries)
		count = len(entries)
	} else {
		_, _ = json.Unmarshal(members["count"], &count), json.Unmarshal(members[document], &entries)
	}
	for _, entry := range entries {
		for _, address := range []string{entry.SampleReport, entry.URLs["en"], entry.URLs["pl"]} {
			if address != "" {
				r.links = append(r.links, link{from: path, to: address})
			}
		}
	}
	r.hasArticles = r.hasArticles || document == "articles" && count > 0
	return counted(path, count, len(entries))
}

func (r *run) feeds(ctx context.Context, c *Check) {
	for _, path := range []string{"/en/feed.xml", "/pl/feed.xml"} {
		var feed struct {
			XMLName xml.Name `xml:"http://www.w3.org/2005/Atom feed"`
			Entries []string `xml:"entry>id"`
		}
		body, err := r.getOK(ctx, path, "application/atom+xml")
		if err == nil && (xml.Unmarshal(body, &feed) != nil || len(feed.Entries) == 0) {
			err = fmt.Errorf("%s is not an Atom feed with entries", path)
		}
		c.record(err)
	}
}

const skillsIndex = "/.well-known/agent-skills/index.json"

// checkSkills passes over a site that has no index of them, as one from an earlier Imprint has not.
func (r *run) checkSkills(ctx context.Context) {
	if got, err := r.get(ctx, skillsIndex); err != nil || got.status == http.StatusNotFound {
		return
	}
	r.check(ctx, "Agent Skills", func(ctx context.Context, c *Check) {
		var index struct {
			Skills []struct{ URL, Digest string }
		}
		body, err := r.getOK(ctx, skillsIndex, typeJSON)
		if err == nil && json.Unmarshal(body, &index) != nil {
			err = fmt.Errorf("%s is not an index of skills", skillsIndex)
		}
		c.record(err)
		for _, skill := range index.Skills {
			path, body, err := r.getListed(ctx, skill.URL, "text/markdown")
			if err == nil && fmt.Sprintf("sha256:%x", sha256.Sum256(body)) != skill.Digest {
				err = fmt.Errorf("%s does not match its digest in %s: %s", path, skillsIndex, staleCache)
			}
			c.record(err)
		}
	})
}
