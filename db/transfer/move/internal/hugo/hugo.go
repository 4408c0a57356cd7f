// Package hugo reads the source of a Hugo site, and a folder of plain Markdown as one with no configuration.
package hugo

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

type reader struct {
	tree   *source.Tree
	site   *source.Site
	config front.Data
	clock  front.Clock
	// plain is set for a folder that no generator has published.
	plain     bool
	main      string
	languages map[string]*language
	pages     []*page
	// folders holds the pages that stand for a folder, in every language.
	folders map[string][]*page
	// ignored are the patterns of the files that Hugo passes over.
	ignored         []*regexp.Regexp
	hasDatedSection bool
}

// page is a file of content, with its place among the others.
type page struct {
	*front.Document
	entry    *source.Entry
	language *language
	// folder is within the content, and stem its file's name with no language and no ending.
	folder, stem string
	// marked is the language that a folder's name gives it, on a site that is not set up for several.
	marked, unmarked string
	at               time.Time
}

func (p *page) isBranch() bool { return p.stem == "_index" }

func (p *page) isLeaf() bool { return p.stem == "index" }

// path is what a ref names it by.
func (p *page) path() string {
	if p.isBranch() || p.isLeaf() {
		return p.folder
	}
	return path.Join(p.folder, p.stem)
}

// Read reads a Hugo site.
func Read(tree *source.Tree, now time.Time) (*source.Site, error) {
	config, err := readConfig(tree)
	if err != nil {
		return nil, err
	}
	r := newReader("Hugo", tree, config, now)
	if err := r.readContent(r.contentMounts()); err != nil {
		return nil, err
	}
	r.readStatic()
	r.addListings()
	r.readMenus()
	front.ReadHostRules(r.site, tree)
	return r.site, nil
}

// ReadPlain reads a folder of Markdown.
func ReadPlain(tree *source.Tree, now time.Time) (*source.Site, error) {
	r := newReader("Markdown", tree, front.Data{"disablepathtolower": "true"}, now)
	r.plain = true
	return r.site, r.readContent([]mount{{folder: "."}})
}

func newReader(generator string, tree *source.Tree, config front.Data, now time.Time) *reader {
	r := &reader{tree: tree, site: &source.Site{Generator: generator}, config: config, folders: map[string][]*page{}}
	r.clock = front.Clock{Now: now, Zone: front.Zone(config.Text("timezone"))}
	r.readLanguages()
	for _, typed := range config.Texts("ignorefiles") {
		if pattern, err := regexp.Compile(typed); err == nil {
			r.ignored = append(r.ignored, pattern)
		}
	}
	for _, each := range config.Tables("module.mounts") {
		r.ignoreIn(each)
	}
	return r
}

// resource is a file among the content that is no page.
type resource struct {
	name, within string
	language     *language
}

func (r *reader) readContent(mounts []mount) error {
	var resources []resource
	for _, name := range r.tree.Names() {
		at := slices.IndexFunc(mounts, func(m mount) bool {
			return m.folder == "." || strings.HasPrefix(name, m.folder+"/")
		})
		isDocument := front.IsMarkdown(name) || !r.plain && (front.IsHTML(name) || front.IsOtherMarkup(name))
		if at < 0 {
			if isDocument && strings.HasPrefix(name, "content/") {
				r.site.Note(model.TopicLeftOut, name, 0, model.Say("It is in the folder of no language that the site has, so the old site had no page of it."))
			}
			continue
		}
		within := path.Join("/", mounts[at].target, strings.TrimPrefix(name, mounts[at].folder+"/"))
		if !isDocument {
			resources = append(resources, resource{name, within, mounts[at].language})
		} else if err := r.readPage(name, within, mounts[at].language); err != nil {
			return err
		}
	}
	r.markLanguages()
	r.addSections()
	authors := r.readAuthors()
	for _, p := range r.pages {
		r.fill(p, authors)
	}
	r.hideEmptySections()
	refs := r.refs()
	for _, p := range r.pages {
		p.entry.Body = p.Converter(func(note source.Noter) string { return r.expand(p, refs, note) })
		r.site.Entries = append(r.site.Entries, p.entry)
	}
	for _, each := range resources {
		r.addResource(each)
	}
	return nil
}

func (r *reader) readPage(name, within string, lang *language) error {
	document, err := front.Read(r.site, r.tree, name)
	if document == nil {
		return err
	}
	p := &page{
		Document: document, language: cmp.Or(lang, r.languages[r.main]), folder: path.Dir(within),
		stem: front.Stem(within),
	}
	if named := r.languages[strings.ToLower(strings.TrimPrefix(path.Ext(p.stem), "."))]; named != nil && !r.plain {
		p.language, p.stem = named, front.Stem(p.stem)
	}
	r.pages = append(r.pages, p)
	return nil
}

// markLanguages reads the languages of a site that keeps them in folders, or in its files' names, without telling Hugo.
func (r *reader) markLanguages() {
	var names []string
	for _, p := range r.pages {
		names = append(names, strings.TrimPrefix(path.Join(p.folder, p.stem), "/")+".md")
	}
	languages := source.NewLanguages(names)
	for i, p := range r.pages {
		p.unmarked = names[i]
		if len(r.languages) == 1 {
			p.marked, p.unmarked = languages.Of(names[i])
		}
		stem := strings.ToLower(front.Stem(p.unmarked))
		isTop := path.Dir(p.unmarked) == "."
		if stem == "index" && isTop || r.plain && stem == "readme" {
			stem = "_index"
		}
		isInSection := !isTop && (stem != "index" || strings.Count(p.unmarked, "/") > 1)
		r.hasDatedSection = r.hasDatedSection || isInSection && p.Matter.Text("date") != ""
		if stem == "index" || stem == "_index" {
			p.stem = stem
			r.folders[p.folder] = append(r.folders[p.folder], p)
		}
	}
}

// front is the page that stands for a folder, in a language if there is one in it.
func (r *reader) front(folder string, lang *language) *page {
	fronts := r.folders[folder]
	if at := slices.IndexFunc(fronts, func(p *page) bool { return p.language == lang }); at >= 0 {
		return fronts[at]
	}
	return nil
}

// addSections gives each top folder the page that Hugo makes for it by itself.
func (r *reader) addSections() {
	for _, p := range r.pages {
		top := "/" + topOf(p.folder)
		if r.plain || p.marked != "" || top == "/" || r.front(top, p.language) != nil || r.bundleOf(p.folder) == top {
			continue
		}
		name := strings.TrimSuffix(strings.TrimSuffix(path.Dir(p.Name), p.folder), "/") + top + "/"
		title := strings.ToUpper(top[1:2]) + strings.ReplaceAll(top[2:], "-", " ")
		document := &front.Document{Name: name, Matter: front.Data{"title": strings.ToValidUTF8(title, "")}}
		made := &page{
			Document: document, language: p.language, folder: top, stem: "_index",
			unmarked: top[1:] + "/_index.md",
		}
		r.pages = append(r.pages, made)
		r.folders[top] = append(r.folders[top], made)
	}
}

// hideEmptySections keeps the name of a folder of drafts out of the addresses.
func (r *reader) hideEmptySections() {
	hasPublic := map[string]bool{}
	for _, p := range r.pages {
		hasPublic[topOf(p.folder)] = hasPublic[topOf(p.folder)] || !p.entry.Made && p.entry.Hidden.IsZero()
	}
	for _, p := range r.pages {
		if p.entry.Made && !hasPublic[topOf(p.folder)] {
			p.entry.Hidden = source.Unpublished()
		}
	}
}

func topOf(folder string) string {
	top, _, _ := strings.Cut(strings.TrimPrefix(folder, "/"), "/")
	return top
}

// bundleOf is the outermost leaf bundle that a folder is in, or "".
func (r *reader) bundleOf(folder string) (bundle string) {
	for ; folder != "/"; folder = path.Dir(folder) {
		if slices.ContainsFunc(r.folders[folder], (*page).isLeaf) {
			bundle = folder
		}
	}
	return bundle
}

func (r *reader) readAuthors() front.Data {
	authors := r.config.In("params.authors").Over(nil)
	for _, name := range r.tree.Names() {
		if !front.IsData(name) || !strings.HasPrefix(name, "data/author") {
			continue
		}
		value, _ := front.ReadFile(r.tree, name) // Without it, authors keep their short names.
		data, _ := value.(front.Data)
		if path.Dir(name) != "data" {
			data = front.Data{strings.ToLower(front.Stem(name)): data}
		}
		authors = data.Over(authors)
	}
	return authors
}
