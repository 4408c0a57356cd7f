package jekyll

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/imprint-cms/imprint/db/transfer/move/internal/front"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/liquid"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// page is a post, a page, or a document of a collection.
type page struct {
	*front.Document
	// collection is empty for a page, and within is its path in that, or in the site.
	collection, within string
	// categories starts with the folders above _posts.
	categories []string
	// language is set on a site that keeps its texts under _i18n.
	language string
	at       time.Time
	entry    *source.Entry
}

func (p *page) isPost() bool { return p.collection == "posts" || p.collection == "drafts" }

func (r *reader) addEntries() {
	var names []string
	for _, p := range r.pages {
		names = append(names, p.Name)
	}
	languages, authors := source.NewLanguages(names), r.authors()
	for _, p := range r.pages {
		p.Matter = p.Matter.Over(r.defaultsOf(p))
		for _, key := range []string{"tags", "categories"} {
			if typed, isText := p.Matter[key].(string); isText {
				p.Matter[key] = wordsOf(typed)
			}
		}
		p.categories = slices.Concat(p.categories, p.Matter.Texts("category", "categories"))
		p.entry, p.at = p.Entry(r.clock, authors)
		if p.at.IsZero() {
			p.at = r.clock.Now
		}
		r.fill(p, languages)
		r.addresses[p.Name] = p.entry.Addresses[0]
		r.addresses[front.Stem(p.Name)] = p.entry.Addresses[0]
		if target := p.Matter.Text("redirect_to"); target != "" && p.entry.Hidden.IsZero() {
			for _, from := range p.entry.Addresses {
				r.site.Redirects = append(r.site.Redirects, source.Redirect{
					From: from, To: target, File: p.Name, Line: p.entry.LineOf("redirect_to"),
				})
			}
			continue
		}
		p.entry.Body = p.Converter(func(note source.Noter) string { return r.expand(p, note) })
		r.site.Entries = append(r.site.Entries, p.entry)
	}
}

func wordsOf(text string) []any {
	var words []any
	for word := range strings.FieldsSeq(text) {
		words = append(words, word)
	}
	return words
}

// authors are described in the site's data, in its configuration, or in a collection.
func (r *reader) authors() front.Data {
	authors := r.data.In("authors").Over(r.config.In("authors"))
	for _, p := range r.pages {
		if p.collection == "authors" {
			authors[strings.ToLower(cmp.Or(p.Matter.Text("short_name", "username"), front.Stem(p.Name)))] = p.Matter
		}
	}
	return authors
}

// defaultsOf lets the longest path win, and then the later rule.
func (r *reader) defaultsOf(p *page) front.Data {
	rules := r.config.Tables("defaults")
	slices.SortStableFunc(rules, func(a, b front.Data) int {
		return len(a.Text("scope.path")) - len(b.Text("scope.path"))
	})
	values := front.Data{}
	for _, rule := range rules {
		kind := rule.Text("scope.type")
		isKind := kind == "" || strings.TrimSuffix(kind, "s") == strings.TrimSuffix(cmp.Or(p.collection, "pages"), "s")
		if isKind && inScope(strings.Trim(rule.Text("scope.path"), "/."), p.Name) {
			values = rule.In("values").Over(values)
		}
	}
	return values
}

func inScope(pattern, name string) bool {
	for ; name != "."; name = path.Dir(name) {
		if matches, _ := path.Match(pattern, name); matches { // A malformed pattern matches nothing.
			return true
		}
	}
	return pattern == ""
}

func (r *reader) fill(p *page, languages source.Languages) {
	entry := p.entry
	marked, unmarked := languages.Of(p.Name)
	// The folder says more than a default that holds for the whole site.
	if entry.Language == "" || marked != "" && !strings.Contains(p.Text, "\nlang") {
		entry.Language = marked
	}
	if p.language != "" {
		entry.Language = cmp.Or(source.LanguageOf(p.language), p.language)
		entry.Key += " " + p.language
	}
	// That is how the Polyglot plug-in knows a translation.
	if permalink := p.Matter.Text("permalink"); permalink != "" && !strings.Contains(permalink, ":") {
		entry.Groups = append(entry.Groups, "permalink "+permalink)
	}
	entry.Groups = append(entry.Groups, "path "+unmarked)
	entry.Addresses = r.addressesOf(p)
	date, name := front.SplitName(front.Stem(unmarked))
	if name == "index" || !p.isPost() && p.Matter.Text("permalink") != "" {
		name = strings.TrimSuffix(path.Base(strings.TrimSuffix(entry.Addresses[0], "/index.html")), ".html")
	}
	entry.Slug = cmp.Or(entry.Slug, name)
	fromTop := strings.TrimPrefix(entry.Addresses[0], r.site.URL.Path)
	within := strings.Trim(strings.TrimSuffix(fromTop, "index.html"), "/")
	if within == "" || within == entry.Language || within == marked {
		entry.Home, entry.Slug = true, ""
	}
	r.place(p, unmarked)
	switch {
	case !entry.Hidden.IsZero():
	case p.collection == "drafts":
		entry.Hidden = source.Draft()
	case p.collection == "posts" && date == "":
		entry.Hidden = source.Unpublished()
	case p.collection != "" && !p.isPost() && !r.config.Is("collections."+p.collection+".output"):
		entry.Hidden = source.Unpublished()
	}
}

func (r *reader) place(p *page, unmarked string) {
	entry := p.entry
	switch {
	case p.isPost():
		for _, category := range p.categories {
			if source.LanguageOf(category) == "" {
				entry.Sections = append(entry.Sections, strings.ToLower(category))
				entry.Tags = append(entry.Tags, category)
			}
		}
		_, within, _ := strings.Cut(unmarked, "_posts/")
		if path.Dir(within) != "." && strings.Trim(path.Dir(within), "0123456789/") != "" {
			entry.Sections = append(entry.Sections, path.Dir(within))
		}
		entry.Sections = append(entry.Sections, "posts")
		entry.Dated = true
		// Some sites keep their pages among the posts, where a name must have a date.
		entry.Undated = strings.TrimSuffix(p.Matter.Text("type", "layout"), "s") == "page"
	case p.collection != "":
		entry.Sections = []string{p.collection}
		entry.Undated = p.collection == "pages"
	default:
		for folder := path.Dir(unmarked); folder != "." && folder != source.TopSection; folder = path.Dir(folder) {
			if front.Stem(unmarked) != "index" || folder != path.Dir(unmarked) {
				entry.Sections = append(entry.Sections, folder)
			}
		}
		entry.Undated = len(entry.Sections) == 0
		entry.Sections = append(entry.Sections, source.TopSection)
	}
}

func (r *reader) expand(p *page, note source.Noter) string {
	if p.Matter.IsNot("render_with_liquid") || !strings.Contains(p.Body, "{{") && !strings.Contains(p.Body, "{%") {
		return p.Body
	}
	site := front.Data{
		"data": r.data, "baseurl": r.site.URL.Path, "url": "", "lang": p.entry.Language,
		"active_lang": p.entry.Language,
	}
	if r.site.URL.Host != "" {
		site["url"] = cmp.Or(r.site.URL.Scheme, "https") + "://" + r.site.URL.Host
	}
	standard := strings.Fields("posts pages categories tags static_files documents time github")
	built := slices.Concat(standard, r.config.In("collections").Keys(), r.config.Texts("collections"))
	for _, name := range built {
		site[name] = liquid.Unknown()
	}
	own := front.Data{
		"url": strings.TrimPrefix(p.entry.Addresses[0], r.site.URL.Path), "date": p.entry.Date,
		"path": p.Name, "slug": p.entry.Slug,
	}
	var translate func(string, bool) (string, bool)
	if p.language != "" {
		translate = func(name string, isFile bool) (string, bool) { return r.translate(p.language, name, isFile) }
	}
	return liquid.Expand(p.Body, p.Code(), liquid.Page{
		Variables: front.Data{"site": site.Over(r.config), "page": p.Matter.Over(own), "paginator": liquid.Unknown()},
		Include:   func(name string, relative bool) (string, bool) { return r.include(p, name, relative) },
		Link:      r.link, Translate: translate, InHTML: front.IsHTML(p.Name), Note: note,
	})
}

func (r *reader) include(p *page, name string, relative bool) (string, bool) {
	if relative {
		return r.readInclude(path.Dir(p.Name), name)
	}
	return r.readInclude("_includes", name)
}

func (r *reader) readInclude(folder, name string) (string, bool) {
	name = path.Join(folder, path.Join("/", name))
	if text, known := r.includes[name]; known {
		return text, true
	}
	text, err := r.tree.Text(name)
	if err != nil {
		return "", false
	}
	r.includes[name] = text
	return text, true
}

func (r *reader) link(tag, name string) string {
	name = strings.TrimPrefix(name, "/")
	if tag == "post_url" {
		name = path.Base(name)
	}
	return cmp.Or(r.addresses[name], r.site.Address(name))
}
