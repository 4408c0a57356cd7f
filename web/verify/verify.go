// Package verify checks a running site from outside against the API's specification.
//
// It shares no code with the renderer, so a mistake there cannot hide itself here.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"
)

// defaultCeiling is the specification's fair-use ceiling, in requests an hour.
const defaultCeiling = 600

// Options are a run's settings. The zero value works.
type Options struct {
	// Version goes into the User-Agent.
	Version string
	// Wait obeys a Retry-After. The default is Sleep.
	Wait func(context.Context, time.Duration) error
}

// Sleep waits, unless ctx ends first.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Check is one row of a report.
type Check struct {
	Name string
	// Passed counts what was right, and Skipped what was left out to stay under the fair-use ceiling.
	Passed, Skipped int
	Failures        []string
}

// record notes the outcome of looking at one thing, and reports whether it was right.
func (c *Check) record(err error) bool {
	switch {
	case err == nil:
		c.Passed++
	case errors.Is(err, errBudget):
		c.Skipped++
	default:
		c.Failures = append(c.Failures, err.Error())
	}
	return err == nil
}

// Report is what a run found.
type Report struct {
	Checks []Check
	// Ceiling is the fair-use ceiling that the run's Requests stayed under.
	Requests, Ceiling int
}

// Failed lists the checks that have a failure.
func (r Report) Failed() []Check {
	return slices.DeleteFunc(slices.Clone(r.Checks), func(c Check) bool { return len(c.Failures) == 0 })
}

// Sampled reports whether anything was left out.
func (r Report) Sampled() bool {
	return slices.ContainsFunc(r.Checks, func(c Check) bool { return c.Skipped > 0 })
}

// run is one visit to a site. Later checks use what earlier ones have read.
type run struct {
	*client
	report               Report
	versions             versionList
	metered, hasArticles bool
	pages                []pageEntry
	links                []link
}

// Site checks the site at an address. An error means that the run ended early; the report then
// holds the checks that were finished.
func Site(ctx context.Context, address string, options Options) (Report, error) {
	origin, err := parseOrigin(address)
	if err != nil {
		return Report{}, err
	}
	if options.Wait == nil {
		options.Wait = Sleep
	}
	r := &run{client: &client{origin: origin, options: options, seen: map[string]*response{}}}
	r.setCeiling(defaultCeiling)
	r.readPolicy(ctx)

	r.check(ctx, "Version list", r.versionList)
	for _, v := range r.versions.Versions {
		r.checkVersion(ctx, v)
	}
	r.check(ctx, "The /api alias", r.alias)
	r.check(ctx, "JSON 404", r.notFound)
	r.check(ctx, "Rate headers", r.rateHeaders)
	r.check(ctx, "llms.txt", r.agentFile("/llms.txt", "text/plain"))
	r.check(ctx, "llms-full.txt", r.agentFile("/llms-full.txt", "text/plain"))
	r.check(ctx, "agent-instructions.md", r.agentFile("/agent-instructions.md", "text/markdown"))
	r.check(ctx, "robots.txt", r.robots)
	r.check(ctx, "sitemap.xml", r.sitemap)
	r.checkSkills(ctx)
	if r.hasArticles {
		r.check(ctx, "Feeds", r.feeds)
	}
	if r.hasForm(ctx) {
		r.check(ctx, "Contact form", r.form)
	}
	r.check(ctx, "Pages", r.htmlPages)
	r.check(ctx, "Markdown mirrors", r.mirrors)
	r.check(ctx, "Internal links", r.internalLinks)

	r.report.Requests = r.sent
	if r.halt != nil {
		return r.report, fmt.Errorf("the check ended early: %w", r.halt)
	}
	return r.report, nil
}

// setCeiling spends half of it, which leaves room for a second run after a fix.
func (r *run) setCeiling(perHour int) { r.report.Ceiling, r.budget = perHour, perHour/2 }

func (r *run) check(ctx context.Context, name string, look func(context.Context, *Check)) {
	check := Check{Name: name}
	look(ctx, &check)
	if r.halt == nil {
		r.report.Checks = append(r.report.Checks, check)
	}
}
