package verify

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

func (r *run) deprecation(ctx context.Context, v version) error {
	path := v.BasePath + "/index.json"
	got, err := r.get(ctx, path)
	if err != nil {
		return err
	}
	sunset, _ := http.ParseTime(got.header.Get("Sunset")) // The zero time differs too.
	switch {
	case got.header.Get("Deprecation") != "@"+strconv.FormatInt(v.DeprecatedAt.Unix(), 10), !sunset.Equal(v.SunsetAt):
		return fmt.Errorf("%s lacks Deprecation and Sunset headers with the dates of the version list", path)
	case !strings.Contains(strings.Join(got.header.Values("Link"), ","), "/api/versions.json>"):
		return fmt.Errorf("%s lacks a Link header to the version list", path)
	case v.SunsetAt.Sub(v.DeprecatedAt) < noticeDays*24*time.Hour:
		return fmt.Errorf("%s gives less than %d days of notice", v.Version, noticeDays)
	}
	return nil
}

func (r *run) alias(ctx context.Context, c *Check) {
	current := "/api/" + r.versions.Current
	aliases := map[string]string{"/openapi.json": current + "/openapi.json"}
	for _, document := range []string{"index", "company", "services", "contact", "pages"} {
		aliases["/api/"+document+".json"] = current + "/" + document + ".json"
	}
	for _, path := range slices.Sorted(maps.Keys(r.seen)) {
		if file, isService := strings.CutPrefix(path, current+"/services/"); isService {
			aliases["/api/services/"+file] = path
			break // One stands for all.
		}
	}
	for _, alias := range slices.Sorted(maps.Keys(aliases)) {
		body, aliasErr := r.getOK(ctx, alias, typeJSON)
		pinned, pinnedErr := r.get(ctx, aliases[alias])
		err := cmp.Or(aliasErr, pinnedErr)
		if err == nil && !bytes.Equal(body, pinned.body) {
			err = fmt.Errorf("%s differs from %s: %s", alias, aliases[alias], staleCache)
		}
		c.record(err)
	}
}

func (r *run) notFound(ctx context.Context, c *Check) {
	// An underscore keeps it from ever being a service's id.
	c.record(r.missing(ctx, "/api/"+r.versions.Current+"/services/no_such_service.json"))
	c.record(r.missing(ctx, "/api/no_such_resource"))
}

func (r *run) missing(ctx context.Context, path string) error {
	got, err := r.get(ctx, path)
	if err != nil {
		return err
	}
	if err := got.expect(path, http.StatusNotFound, typeJSON); err != nil {
		return fmt.Errorf("%w: only an edge gives the JSON error, and the CDN must pass it on", err)
	}
	var envelope struct {
		Error struct{ Code, Hint, Documentation string }
	}
	if err := cmp.Or(Conform("v1", "error", got.body), json.Unmarshal(got.body, &envelope)); err != nil {
		return fmt.Errorf("%s %w", path, err)
	}
	e := envelope.Error
	if e.Code != "resource_not_found" || !strings.Contains(e.Hint, ".json") || e.Documentation == "" {
		return fmt.Errorf("%s lacks the code resource_not_found, a hint that names a listing, or a link to the documentation", path)
	}
	r.links = append(r.links, link{from: path, to: envelope.Error.Documentation})
	return nil
}

var (
	usagePattern  = regexp.MustCompile(`^limit=\d+, remaining=\d+, reset=\d+$`)
	policyPattern = regexp.MustCompile(`^\d+;w=\d+$`)
)

func (r *run) rateHeaders(ctx context.Context, c *Check) {
	got, err := r.get(ctx, "/api/index.json")
	if err == nil {
		usage, policy := got.header.Get("RateLimit"), got.header.Get("RateLimit-Policy")
		if r.metered && (!usagePattern.MatchString(usage) || !policyPattern.MatchString(policy)) {
			err = errors.New("the limit is said to be enforced, but RateLimit or RateLimit-Policy is missing or malformed: only an edge can meter")
		} else if !r.metered && usage+policy != "" {
			err = errors.New("the limit is said not to be enforced, but responses carry RateLimit headers: look at the CDN's rate limits")
		}
	}
	c.record(err)
}
