package hugo

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// fill makes a page's entry.
func (r *reader) fill(p *page, authors front.Data) {
	above := r.branchesAbove(p)
	for _, branch := range above {
		p.Matter = r.cascaded(p, branch.Matter)
	}
	p.Matter = r.cascaded(p, p.language.config)
	if date := p.Matter.Text(r.config.Texts("frontmatter.date")...); date != "" {
		p.Matter = front.Data{"date": date}.Over(p.Matter)
	}
	p.entry, p.at = p.Entry(r.clock, authors)
	entry := p.entry
	entry.Language = cmp.Or(r.code(p.language), entry.Language, p.marked)
	entry.Groups = append(entry.Groups, "path "+strings.ToLower(p.unmarked))
	if p.Text == "" && strings.HasSuffix(p.Name, "/") {
		entry.Key += p.language.key
		entry.Made, entry.Line = true, 0
	}
	r.place(p)
	entry.Slug = cmp.Or(entry.Slug, p.name())
	if p.isBranch() && path.Dir(p.unmarked) == "." {
		entry.Home, entry.Slug = true, ""
	}
	entry.Addresses = r.addresses(p)
	if entry.Hidden.IsZero() {
		entry.Hidden = r.whyUnpublished(p, above)
	}
}

// name is the last part of the address that a page gives itself, or else that of its file or its bundle.
func (p *page) name() string {
	own := strings.TrimSuffix(strings.TrimSuffix(p.Matter.Text("url"), "index.html"), ".html")
	if strings.Trim(own, "/") != "" && !strings.Contains(own, ":") {
		return path.Base(own)
	}
	name := front.Stem(p.unmarked)
	if p.isLeaf() || p.isBranch() {
		name = path.Base(path.Dir(p.unmarked))
	}
	_, name = front.SplitName(name)
	return name
}

// branchesAbove lists the sections that a page is in, the nearest first. A section is in itself.
func (r *reader) branchesAbove(p *page) []*page {
	var branches []*page
	for folder := p.folder; ; folder = path.Dir(folder) {
		if branch := r.front(folder, p.language); branch != nil && branch.isBranch() {
			branches = append(branches, branch)
		}
		if folder == "/" {
			return branches
		}
	}
}

func (r *reader) cascaded(p *page, from front.Data) front.Data {
	matter := p.Matter
	for _, cascade := range from.Tables("cascade") {
		pattern := strings.TrimSuffix(strings.TrimSuffix(cascade.Text("_target.path", "target.path"), "**"), "/")
		kind := cascade.Text("_target.kind", "target.kind")
		isKind := kind == "" || strings.Contains(kind, "page") == !p.isBranch()
		if isKind && matchesPath(pattern, strings.ToLower(p.path())) {
			matter = matter.Over(cascade)
			delete(matter, "_target")
			delete(matter, "target")
		}
	}
	return matter
}

// matchesPath takes a pattern that it cannot follow to match, since it may be one that hides pages.
func matchesPath(pattern, within string) bool {
	start, _, _ := strings.Cut(strings.ToLower(pattern), "*")
	return strings.ContainsAny(start, "{[?") || strings.HasPrefix(within, start)
}

// place says which sections a page is in.
func (r *reader) place(p *page) {
	folder := path.Dir(p.unmarked)
	if p.isLeaf() {
		folder = path.Dir(folder)
	}
	for ; folder != "."; folder = path.Dir(folder) {
		p.entry.Sections = append(p.entry.Sections, folder)
	}
	if p.isBranch() && len(p.entry.Sections) > 0 {
		p.entry.Lists = p.entry.Sections[0]
	}
	if len(p.entry.Sections) == 0 {
		p.entry.Sections = []string{source.TopSection}
		// Hugo writes a date into every new file, so beside the sections it says nothing.
		p.entry.Undated = !r.plain && r.hasDatedSection
	}
}

func (r *reader) whyUnpublished(p *page, above []*page) model.Message {
	render := cmp.Or(p.Matter.Text("build.render"), p.Matter.Text("_build.render"))
	bundle := r.bundleOf(p.folder)
	isDraft := func(branch *page) bool { return branch.Matter.Is("draft") && branch.folder != "/" }
	holdsDrafts := func(name string) bool { return strings.Trim(name, "_") == "drafts" }
	switch {
	case p.Matter.Is("headless") || slices.Contains([]string{"never", "false", "link"}, render):
		return source.Unpublished()
	case !r.plain && bundle != "" && (p.folder != bundle || !p.isLeaf()):
		return source.Unpublished()
	case slices.ContainsFunc(above, isDraft):
		return source.Draft()
	case r.plain && slices.ContainsFunc(strings.Split(p.folder, "/"), holdsDrafts):
		return source.Draft()
	case r.ignores(p.Name) || r.isDisabled(p.language):
		return source.Unpublished()
	}
	return model.Message{}
}

func (r *reader) ignores(name string) bool {
	return slices.ContainsFunc(r.ignored, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
}
