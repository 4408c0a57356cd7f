// Package jekyll reads the source of a Jekyll site.
package jekyll

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

var configNames = []string{"_config.yml", "_config.yaml", "_config.toml"}

// RootOf returns the folder of the site whose configuration a file is.
func RootOf(name string) (root string, isConfig bool) {
	return strings.TrimPrefix(path.Dir("/"+name), "/"), slices.Contains(configNames, path.Base(name))
}

type reader struct {
	tree         *source.Tree
	site         *source.Site
	config, data front.Data
	clock        front.Clock
	pages        []*page
	// addresses finds a page by its file, and a post also by its file's stem.
	addresses map[string]string
	includes  map[string]string
	// translations holds each language's texts, on a site that keeps them under _i18n.
	translations map[string]front.Data
	// unread marks the folders that have been listed as left out.
	unread map[string]bool
}

// Read reads a site. It need have no configuration.
func Read(tree *source.Tree, now time.Time) (*source.Site, error) {
	r := &reader{
		tree: tree, site: &source.Site{Generator: "Jekyll"}, addresses: map[string]string{},
		includes: map[string]string{}, unread: map[string]bool{},
	}
	if err := r.readConfig(now); err != nil {
		return nil, err
	}
	r.readData()
	r.readTranslations()
	for _, name := range r.tree.Names() {
		if err := r.readFile(name); err != nil {
			return nil, err
		}
	}
	r.addEntries()
	r.addListings()
	r.readMenu()
	front.ReadHostRules(r.site, tree)
	return r.site, nil
}

func (r *reader) readConfig(now time.Time) (err error) {
	if at := slices.IndexFunc(configNames, r.tree.Has); at >= 0 {
		r.config, err = front.ReadConfig(r.tree, configNames[at])
		if err != nil {
			return err
		}
	}
	r.tree = r.tree.Sub(r.config.Text("source"))
	r.clock = front.Clock{Now: now, Zone: front.Zone(r.config.Text("timezone"))}
	r.site.Title = r.config.Text("title", "name")
	r.site.Language = source.LanguageOf(r.config.Text("default_lang", "lang", "language", "locale"))
	r.site.Author = r.config.Text("author.name", "author", "social.name")
	r.site.SetURL(strings.TrimSuffix(r.config.Text("url"), "/") + path.Join("/", r.config.Text("baseurl")))
	if host, _ := r.tree.Text("CNAME"); r.site.URL.Host == "" { // Few sites have that file.
		r.site.URL.Host = strings.TrimSpace(host)
	} else {
		r.site.OtherHosts = []string{strings.TrimSpace(host)}
	}
	return nil
}

func (r *reader) readData() {
	r.data = front.Data{}
	for _, name := range r.tree.Names() {
		within, inside := strings.CutPrefix(name, "_data/")
		if !inside || !front.IsData(name) {
			continue
		}
		value, err := front.ReadFile(r.tree, name)
		if err != nil {
			r.site.Note(model.TopicLeftOut, name, 0, model.Say("This file could not be read. %v", model.MessageOf(err)))
		}
		for _, key := range slices.Backward(strings.Split(strings.TrimSuffix(within, path.Ext(within)), "/")) {
			value = front.Data{strings.ToLower(key): value}
		}
		r.data = value.(front.Data).Over(r.data)
	}
}

// excluded is true of what Jekyll does not publish.
func (r *reader) excluded(name string) bool {
	matches := func(pattern string) bool {
		pattern = strings.Trim(pattern, "/")
		whole, _ := path.Match(pattern, name) // A malformed pattern matches nothing.
		named, _ := path.Match(pattern, path.Base(name))
		isInside := strings.HasPrefix(name, strings.TrimRight(pattern, "/*")+"/")
		return whole || named && strings.Contains(pattern, "*") || isInside
	}
	always := []string{"vendor", "gemfiles", cmp.Or(r.config.Text("destination"), "_site")}
	excluded := append(r.config.Texts("exclude"), always...)
	return slices.ContainsFunc(excluded, matches) && !slices.ContainsFunc(r.config.Texts("include"), matches)
}

// collectionOf says which collection a file is in, and where within it.
// It is false for a folder that Jekyll keeps to itself.
func (r *reader) collectionOf(name string) (p page, published bool) {
	p.within = strings.TrimPrefix(name, r.config.Text("collections_dir")+"/")
	folders := strings.Split(p.within, "/")
	for i, folder := range folders {
		collection, isSpecial := strings.CutPrefix(folder, "_")
		isFolder := i < len(folders)-1
		switch {
		case !isSpecial || slices.Contains(r.config.Texts("include"), folder):
			continue
		case p.collection != "":
			return p, false
		case isFolder && (collection == "posts" || collection == "drafts"):
			p.categories = folders[:i]
		case !isFolder || i > 0 || !r.hasCollection(collection):
			return p, false
		}
		p.collection, p.within = collection, path.Join(folders[i+1:]...)
	}
	return p, true
}

func (r *reader) hasCollection(name string) bool {
	_, inTable := r.config.In("collections")[strings.ToLower(name)]
	return inTable || slices.Contains(r.config.Texts("collections"), name)
}

func (r *reader) readFile(name string) error {
	language, within := r.translatedPost(name)
	p, published := r.collectionOf(within)
	p.language = language
	isDocument := front.IsMarkdown(name) || front.IsHTML(name) || front.IsOtherMarkup(name)
	isFeed := slices.Contains([]string{".xml", ".atom", ".rss"}, path.Ext(name))
	switch {
	case name == source.RedirectsFile:
		r.site.ReadRedirects(r.tree, name)
		return nil
	case !published || r.excluded(name):
		r.noteUnread(name)
		return nil
	case !isDocument && !isFeed:
		r.addFile(name, p)
		return nil
	}
	document, err := front.Read(r.site, r.tree, name)
	if document == nil {
		return err
	}
	p.Document = document
	isBare := document.Matter == nil && document.Fault == nil && !p.isPost()
	switch {
	case isFeed:
		r.addFeed(&p)
	case isBare && (!front.IsMarkdown(name) || front.IsAboutTheSource(name)):
		r.addFile(name, p)
	default:
		r.pages = append(r.pages, r.inEachLanguage(p)...)
	}
	return nil
}

// noteUnread names, once, a folder of texts that Jekyll passes over. A plug-in may have made pages of it.
func (r *reader) noteUnread(name string) {
	folder, _, isInFolder := strings.Cut(name, "/")
	isJekylls := slices.Contains(strings.Fields("_site _includes _layouts _plugins _sass _data _i18n vendor"), folder)
	if isInFolder && front.IsMarkdown(name) && !isJekylls && !r.unread[folder] {
		r.unread[folder] = true
		r.site.Note(model.TopicLeftOut, name, 0, model.Say("Jekyll by itself publishes no page of this, so it stayed behind, with any like it in %s.", folder))
	}
}

func (r *reader) addFile(name string, p page) {
	file := r.tree.File(name)
	file.Addresses = []string{r.site.Address(p.collection, p.within)}
	file.Public = p.collection == "" || r.config.Is("collections."+p.collection+".output")
	// Jekyll publishes whatever lies about, such as the script that deploys the site.
	isText := model.HasEndingFor(name, model.PlainText) && !model.HasEndingFor(name, model.PGPKey)
	isSetUp := isText && path.Ext(name) != ".sig"
	file.OnlyIfUsed = !file.Public || isSetUp
	r.site.Files = append(r.site.Files, file)
}
