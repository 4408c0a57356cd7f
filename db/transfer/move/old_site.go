package move

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/db/transfer/move/internal/source"
)

// place is what an address of the old site led to. At most one part is set.
type place struct {
	version  *version
	file     *source.File
	redirect *source.Redirect
	// list is the address here of a list or a feed.
	list string
}

// oldSite finds what was where.
type oldSite struct {
	byKey map[string]*version
	// byFile goes by the paths in the source, exact by addresses, and loose by their other spellings.
	byFile, exact, loose map[string]place
}

// looseAddress is the same for the spellings that hosts take for one page.
func looseAddress(address string) string {
	address = strings.ToLower(norm.NFC.String(address))
	for _, ending := range []string{"index.html", "index.php", ".html", "/"} {
		address = strings.TrimSuffix(address, ending)
	}
	return cmp.Or(address, "/")
}

func (o oldSite) add(address string, at place) {
	if _, taken := o.exact[address]; !taken {
		o.exact[address] = at
	}
	if _, taken := o.loose[looseAddress(address)]; !taken {
		o.loose[looseAddress(address)] = at
	}
}

func (o oldSite) at(address string) place {
	return cmp.Or(o.exact[address], o.loose[looseAddress(address)])
}

// byName finds a file in any folder, as a note's [[link]] does.
func (o oldSite) byName(name string) place {
	best := ""
	for file := range o.byFile {
		if strings.HasSuffix("/"+file, "/"+name) || strings.HasSuffix("/"+file, "/"+name+".md") {
			best = min(cmp.Or(best, file), file)
		}
	}
	return o.byFile[best]
}

// indexOldSite lets an entry's own address win over another's alias, and a public entry over a draft.
func (p *planner) indexOldSite() {
	p.old = oldSite{
		byKey: map[string]*version{}, byFile: map[string]place{}, exact: map[string]place{},
		loose: map[string]place{},
	}
	add := func(wanted func(v *version, isOwn bool) bool) {
		for _, v := range p.versions {
			for i, address := range v.Addresses {
				if wanted(v, i == 0) {
					p.old.add(address, place{version: v})
				}
			}
		}
	}
	add(func(v *version, isOwn bool) bool { return isOwn && v.isPublic() && v.lang != "" })
	add(func(v *version, isOwn bool) bool { return isOwn && v.isPublic() })
	add(func(v *version, _ bool) bool { return v.isPublic() && v.lang != "" })
	add(func(v *version, _ bool) bool { return v.isPublic() })
	for _, file := range p.site.Files {
		p.old.byFile[file.Path] = place{file: file}
		for _, address := range file.Addresses {
			p.old.add(address, place{file: file})
		}
	}
	for i := range p.site.Redirects {
		p.old.add(p.site.Redirects[i].From, place{redirect: &p.site.Redirects[i]})
	}
	add(func(*version, bool) bool { return true })
	for _, v := range p.versions {
		p.old.byKey[v.Key] = v
		if p.site.Upload == nil && p.old.byFile[v.File] == (place{}) {
			p.old.byFile[v.File] = place{version: v}
		}
	}
}

// parseAddress takes a stray % or a space as browsers do. It is nil for what is no address.
func parseAddress(typed string) *url.URL {
	typed = strings.TrimSpace(typed)
	for _, spelling := range []string{typed, model.EscapeURL(typed), strings.ReplaceAll(typed, "%", "%25")} {
		if address, err := url.Parse(spelling); err == nil {
			return address
		}
	}
	return nil
}

// isOwn reports whether an address is on the old site, which may have shared its host with others.
func (p *planner) isOwn(address *url.URL) bool {
	isWeb := address.Scheme == "" || address.Scheme == "http" || address.Scheme == "https"
	return isWeb && p.site.Owns(address) &&
		(address.Host == "" || strings.HasPrefix(address.Path+"/", p.site.URL.Path+"/"))
}

// find looks up what a link in an entry led to.
// Authors write them from the page's address, from its file, and from the top of either.
func (p *planner) find(from *source.Entry, link *url.URL) place {
	whole := (&url.URL{Path: strings.Split(from.Addresses[0], "?")[0]}).ResolveReference(link)
	if p.site.Upload != nil && link.Opaque == "" {
		if file := p.site.Upload(whole); file != nil {
			return place{file: file}
		}
	}
	if !p.isOwn(link) {
		return place{}
	}
	for pair := range strings.SplitSeq(link.RawQuery, "&") {
		found := cmp.Or(p.old.exact[whole.Path+"?"+pair], p.old.exact[p.site.Address("")+"?"+pair])
		if found != (place{}) {
			return found
		}
	}
	key, _, _ := strings.Cut(link.RawQuery, "=")
	if p.site.Upload != nil && (key == "p" || strings.HasSuffix(key, "_id")) {
		return place{}
	}
	if link.Host == "" && link.Path == "" {
		return place{version: p.old.byKey[from.Key]}
	}
	typed := norm.NFC.String(strings.ReplaceAll(link.Path, `\`, "/"))
	var beside place
	if link.Host == "" && !strings.HasPrefix(typed, "/") {
		beside = p.old.byFile[path.Join(path.Dir(from.File), typed)]
	}
	fromTop := path.Join("/", typed)
	if from.MediaFolder != "" && link.Host == "" {
		beside = cmp.Or(beside, place{file: p.old.at(p.site.Address(from.MediaFolder, typed)).file})
	}
	// WordPress goes by its last part.
	if above, _, isCategory := strings.Cut(fromTop, "/category/"); isCategory && p.site.Upload != nil {
		beside = p.old.at(path.Join(above, "/category", path.Base(fromTop)))
	}
	if name, isByName := strings.CutPrefix(typed, source.ByName); isByName {
		return p.old.byName(name)
	}
	return cmp.Or(beside, p.old.at(cmp.Or(whole.Path, "/")), p.old.at(p.site.Address(fromTop)),
		p.old.byFile[fromTop[1:]],
		p.old.byFile["assets"+fromTop], p.old.at(p.site.Address(from.Language, fromTop)),
		// Jekyll 3 wanted the site's path before a link tag, and Jekyll 4 adds it.
		p.old.at(strings.TrimPrefix(fromTop, p.site.URL.Path)))
}

// follow goes to the end of the old site's redirects. The link that it returns is the last one.
func (p *planner) follow(from *source.Entry, link *url.URL) (place, *url.URL) {
	const mostSteps = 10
	found := p.find(from, link)
	for step := 0; found.redirect != nil; step++ {
		next := parseAddress(found.redirect.To)
		if next == nil || step == mostSteps {
			return place{}, link
		}
		next.Fragment = cmp.Or(next.Fragment, link.Fragment)
		found, link = p.find(p.top(from.Language), next), next
	}
	return found, link
}

// top stands for the place of a link that is in no entry.
func (p *planner) top(language string) *source.Entry {
	return &source.Entry{Language: language, Addresses: []string{p.site.Address("")}}
}

// pathOf is a page's address here, in a language if it has it. It is empty if the page is not public.
func (p *planner) pathOf(g *page, lang model.Lang) string {
	if g == nil {
		return ""
	}
	shown := p.layout.Site().Page(g.item.ID)
	if shown == nil {
		return ""
	}
	return shown.Path[shown.LangFor(cmp.Or(lang, model.English))]
}
