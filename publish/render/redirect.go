package render

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

// redirect finds where a path leads that is not itself published.
func (r *Renderer) redirect(path string) (string, bool) {
	if path == "/" {
		return r.site.Page(model.HomePage).Path[model.English], true
	}
	if _, isPage := r.pages[path+"/"]; isPage {
		return path + "/", true
	}
	target, found := r.redirects()[path]
	return target, found
}

// published reports whether a path has an answer that a redirect may not replace.
func (r *Renderer) published(path string) bool {
	_, _, isPage := r.pageAt(path)
	_, lacksSlash := r.pages[path+"/"]
	_, isFile := r.files[path]
	return isPage || lacksSlash || isFile || path == "/"
}

// Answers reports whether a path is published, or redirects.
func (r *Renderer) Answers(path string) bool {
	_, redirects := r.redirect(path)
	return redirects || r.published(path)
}

// CanRedirect reports whether a path is free to lead somewhere else.
func (r *Renderer) CanRedirect(path string) bool { return !r.published(path) && !reserved(path) }

func reserved(path string) bool {
	prefixes := []string{api.AliasPath + "/", "/.well-known/", release.HealthPath + "/", release.ReadyPath + "/"}
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		return strings.HasPrefix(path+"/", prefix)
	})
}

// findRedirects maps past slugs, files' earlier names and old sites' addresses straight to where they end up.
func (r *Renderer) findRedirects() map[string]string {
	steps := map[string]string{}
	add := func(from, to string) {
		if _, taken := steps[from]; !taken && r.CanRedirect(from) {
			steps[from] = to
		}
	}
	for _, optional := range []bool{false, true} {
		for _, redirect := range r.site.Redirects {
			if redirect.Optional == optional {
				add(redirect.From, redirect.To)
			}
		}
	}
	for _, redirect := range r.site.Redirects {
		if bare, hasSlash := strings.CutSuffix(redirect.From, "/"); hasSlash && bare != "" {
			add(bare, redirect.To)
		} else if !hasSlash && path.Ext(redirect.From) == "" {
			add(redirect.From+"/", redirect.To)
		}
	}
	for from, key := range r.api.Ledger.Moved {
		item, lang := key.Split()
		if page := r.site.Page(item); page != nil && page.Path[lang] != "" {
			to := page.Path[lang]
			add(from, to)
			add(strings.TrimSuffix(from, "/"), to)
			add(from+api.MirrorName, to+api.MirrorName)
			add(shortMirror(from), to+api.MirrorName)
			for _, name := range []string{site.FeedName, site.IndexName} {
				if page.List != nil && r.published(to+name) {
					add(from+name, to+name)
				}
			}
		}
	}
	for from, id := range r.library {
		if renamed := r.site.File(id); renamed != nil {
			add(from, renamed.Path())
		}
	}
	// These lead straight to their page, and there may be thousands.
	toFollow := slices.Collect(maps.Keys(steps))
	for _, old := range slices.Concat(r.oldAddresses()) {
		add(old.From, old.To)
	}
	final := maps.Clone(steps)
	for _, from := range toFollow {
		delete(final, from)
		if target, ends := r.follow(steps, from); ends {
			final[from] = target
		}
	}
	for _, redirect := range r.site.Redirects {
		if to, found := final[redirect.From]; found && redirect.Optional && !r.leadsSomewhere(to) {
			for _, from := range []string{redirect.From, redirect.From + "/", strings.TrimSuffix(redirect.From, "/")} {
				if final[from] == to {
					delete(final, from)
				}
			}
		}
	}
	return final
}

func (r *Renderer) leadsSomewhere(address string) bool {
	target, err := r.base.Parse(address)
	return err == nil && (!markdown.IsInternal(target, r.base) || r.published(target.Path))
}

// follow reports false for a loop.
func (r *Renderer) follow(steps map[string]string, from string) (string, bool) {
	target := &url.URL{Path: from}
	for seen := map[string]bool{}; !seen[target.Path]; {
		seen[target.Path] = true
		step, isStep := steps[target.Path]
		if _, lacksSlash := r.pages[target.Path+"/"]; lacksSlash {
			step = target.Path + "/"
		} else if target.Path == "/" || target.Path == "" {
			step = r.site.Page(model.HomePage).Path[model.English]
		} else if !isStep {
			return target.String(), true
		}
		next, err := r.base.Parse(step)
		if err != nil || !markdown.IsInternal(next, r.base) {
			return step, err == nil
		}
		target.Path = next.Path
		if next.RawQuery != "" {
			target.RawQuery = next.RawQuery
		}
		if next.Fragment != "" {
			target.Fragment = next.Fragment
		}
	}
	return "", false
}
