package verify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"
)

const (
	typeJSON   = "application/json"
	noticeDays = 180
)

type versionList struct {
	Current  string
	Versions []version
}

type version struct {
	Version, Status, BasePath string
	DeprecatedAt, SunsetAt    time.Time
}

type discovery struct {
	Documentation string
	Resources     []struct{ URL string }
	RateLimit     struct {
		Enforced        bool
		RequestsPerHour int
	}
}

// read gets a document, checks it against its schema and decodes it.
func (r *run) read(ctx context.Context, v version, document, path string, into any) error {
	body, err := r.getOK(ctx, path, typeJSON)
	if err != nil {
		return err
	}
	if err := Conform(v.Version, document, body); err != nil {
		return fmt.Errorf("%s %w", path, err)
	}
	return json.Unmarshal(body, into)
}

// readPolicy comes first, so that even the second request is within the site's own ceiling.
func (r *run) readPolicy(ctx context.Context) {
	var index discovery
	if body, err := r.getOK(ctx, "/api/index.json", typeJSON); err != nil || json.Unmarshal(body, &index) != nil {
		return // The alias check reports it.
	}
	r.metered = index.RateLimit.Enforced
	if index.RateLimit.RequestsPerHour > 0 {
		r.setCeiling(index.RateLimit.RequestsPerHour)
	}
	if _, err := r.pathOf(index.Documentation); err != nil {
		r.halt = fmt.Errorf("the site links to itself at another address: %w", err)
	}
}

func (r *run) versionList(ctx context.Context, c *Check) {
	first := version{Version: "v1", Status: "current", BasePath: "/api/v1"}
	if !c.record(r.read(ctx, first, "versions", "/api/versions.json", &r.versions)) {
		r.versions = versionList{Current: first.Version, Versions: []version{first}}
	}
}

func (r *run) checkVersion(ctx context.Context, v version) {
	if v.Status == "withdrawn" {
		r.check(ctx, v.Version+" withdrawal", func(ctx context.Context, c *Check) {
			c.record(r.missing(ctx, v.BasePath+"/index.json"))
		})
		return
	}
	for _, document := range []string{"company", "contact", "openapi"} {
		r.check(ctx, v.Version+" "+document, func(ctx context.Context, c *Check) {
			c.record(r.read(ctx, v, document, v.BasePath+"/"+document+".json", new(any)))
		})
	}
	var servicePaths []string
	r.check(ctx, v.Version+" services", func(ctx context.Context, c *Check) { servicePaths = r.services(ctx, c, v) })
	r.check(ctx, v.Version+" pages", func(ctx context.Context, c *Check) { c.record(r.pageIndex(ctx, v)) })
	r.check(ctx, v.Version+" discovery", func(ctx context.Context, c *Check) {
		c.record(r.discovery(ctx, v, servicePaths))
	})
	r.checkGained(ctx, v)
	if v.Status == "deprecated" {
		r.check(ctx, v.Version+" deprecation", func(ctx context.Context, c *Check) { c.record(r.deprecation(ctx, v)) })
	}
}

// services returns the path of each service's document.
func (r *run) services(ctx context.Context, c *Check, v version) (paths []string) {
	var catalogue struct {
		Count    int
		Services []map[string]any
	}
	path := v.BasePath + "/services.json"
	err := r.read(ctx, v, "services", path, &catalogue)
	if !c.record(cmp.Or(err, counted(path, catalogue.Count, len(catalogue.Services)))) {
		return nil
	}
	listed := map[string]map[string]any{}
	for _, service := range catalogue.Services {
		own := fmt.Sprintf("%s/services/%s.json", v.BasePath, service["id"])
		paths = append(paths, own)
		listed[own] = service
		for _, lang := range []string{"en", "pl"} {
			r.links = append(r.links, link{from: path, to: fmt.Sprint(service["urls"].(map[string]any)[lang])})
		}
	}
	picked, left := sample(r.client, paths, 8)
	c.Skipped += left
	for _, own := range picked {
		var service map[string]any
		err := r.read(ctx, v, "service", own, &service)
		if err == nil && !reflect.DeepEqual(service, listed[own]) {
			err = fmt.Errorf("%s differs from its entry in the catalogue: %s", own, staleCache)
		}
		c.record(err)
	}
	return paths
}

const staleCache = "if you have just published, wait two minutes for caches"

func counted(path string, count, entries int) error {
	if count != entries {
		return fmt.Errorf("%s says that its count is %d, and lists %d", path, count, entries)
	}
	return nil
}

func (r *run) pageIndex(ctx context.Context, v version) error {
	var index struct {
		Count int
		Pages []pageEntry
	}
	path := v.BasePath + "/pages.json"
	if err := r.read(ctx, v, "pages", path, &index); err != nil {
		return err
	}
	r.pages = index.Pages
	return counted(path, index.Count, len(index.Pages))
}

func (r *run) discovery(ctx context.Context, v version, servicePaths []string) error {
	var index discovery
	path := v.BasePath + "/index.json"
	if err := r.read(ctx, v, "index", path, &index); err != nil {
		return err
	}
	wanted := []string{
		"/openapi.json", "/api/versions.json", "/llms.txt", "/llms-full.txt", "/agent-instructions.md",
		"/sitemap.xml", "/robots.txt",
	}
	wanted = append(wanted, servicePaths...)
	for _, document := range []string{"company", "services", "contact", "pages"} {
		wanted = append(wanted, v.BasePath+"/"+document+".json")
	}
	r.links = append(r.links, link{from: path, to: index.Documentation})
	for _, resource := range index.Resources {
		listed, err := r.pathOf(resource.URL)
		if err != nil {
			return err
		}
		r.links = append(r.links, link{from: path, to: resource.URL})
		wanted = slices.DeleteFunc(wanted, func(each string) bool { return each == listed })
	}
	if len(wanted) > 0 {
		return fmt.Errorf("%s does not list %s", path, strings.Join(wanted, ", "))
	}
	return nil
}
