package render

import (
	"html"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/views/markdown"
	"github.com/imprint-cms/imprint/views/site"
)

// pageRef is one language of a page.
type pageRef struct {
	page *model.Page
	lang model.Lang
}

func (p pageRef) path() string { return p.page.Path[p.lang] }

// shortMirror is the mirror's second address, /en/x.md, which agents guess.
func shortMirror(pagePath string) string { return strings.TrimSuffix(pagePath, "/") + ".md" }

func (r *Renderer) addPages() {
	r.pages = make(map[string]pageRef, 2*len(r.site.Pages))
	for _, page := range r.site.Pages {
		for lang, path := range page.Path {
			if holder, taken := r.pages[path]; !taken || r.isLiveAt(page.Item, lang, path) && !r.isLiveAt(holder.page.Item, lang, path) {
				r.pages[path] = pageRef{page, lang}
			}
		}
	}
}

// pageAt finds the page that a path is the address of, or the address of a mirror of.
func (r *Renderer) pageAt(path string) (ref pageRef, mirror, found bool) {
	if page, isMirror := strings.CutSuffix(path, "/"+api.MirrorName); isMirror {
		path, mirror = page+"/", true
	} else if page, isMirror := strings.CutSuffix(path, ".md"); isMirror {
		path, mirror = page+"/", true
	}
	ref, found = r.pages[path]
	return ref, mirror, found
}

func (r *Renderer) markdownPage(ref pageRef) markdown.Page {
	address := *r.base
	address.Path = ref.path()
	return markdown.Page{
		URL: &address, Prefix: r.input.Prefix, Anchors: site.Anchors(ref.page),
		Image: func(name string) (markdown.Image, bool) { return r.showImage(r.images[name], ref.lang) },
	}
}

// view prepares a page. A body past the limits shows as the reason why, which is also returned.
func (r *Renderer) view(ref pageRef) (site.View, error) {
	view := site.View{Frame: r.frames[ref.lang], Page: ref.page, Updated: r.api.Ledger.LastModified(ref.page, ref.lang)}
	page := r.markdownPage(ref)
	if ref.page.Item == model.DevelopersPage {
		reference := r.api.Reference(ref.lang)
		// Generated text stays far inside the limits.
		view.Reference, _ = markdown.Render(reference, page)
		for _, heading := range view.Reference.Headings {
			page.Anchors = append(page.Anchors, heading.Anchor)
		}
	}
	var err error
	if view.Body, err = markdown.Render(ref.page.Body[ref.lang], page); err != nil {
		view.Body = markdown.Document{HTML: "<p>" + html.EscapeString(err.Error()) + "</p>", Mirror: markdown.Escape(err.Error())}
	}
	for _, image := range slices.Concat(r.imagesIn(view.Body.Links), []*model.Image{r.site.Image(r.site.Settings.Logo)}) {
		if shown, found := r.showImage(image, ref.lang); found && image.Type != model.SVG {
			view.Image = shown.Path
			break
		}
	}
	return view, err
}

// Outlines remembers what each revision's body links to and can be linked to at, so that
// checking a large site does not mean parsing it again. Use one per base URL.
type Outlines = model.Memo[Outline]

// Outline is what the checks need to know of one revision.
type Outline struct {
	problems model.Problems
	links    map[model.Lang][]markdown.Link
	anchors  map[model.Lang][]string
}

func newOutline(it model.Item) Outline {
	return Outline{problems: it.Check(), links: map[model.Lang][]markdown.Link{}, anchors: map[model.Lang][]string{}}
}

func (o *Outline) add(it model.Item, view site.View, err error) {
	if err != nil {
		o.problems = append(o.problems, it.Problem(it.BodyPath(view.Lang), model.MessageOf(err)))
	}
	o.links[view.Lang], o.anchors[view.Lang] = distinct(view.Body.Links), view.LinkTargets()
}

// distinct keeps a link that a body repeats from being checked, and reported, more than once.
func distinct(links []markdown.Link) []markdown.Link {
	var kept []markdown.Link
	seen := map[markdown.Link]bool{}
	for _, link := range links {
		if key := (markdown.Link{Typed: link.Typed, IsImage: link.IsImage}); !seen[key] {
			kept, seen[key] = append(kept, link), true
		}
	}
	return kept
}

// revision is an item's key in Outlines. Built-in pages depend on other items, so they are never remembered.
func (r *Renderer) revision(id model.ItemID) model.Revision {
	if revision, found := r.site.Snapshot[id]; found && !id.Fixed() {
		return revision
	}
	return model.Revision{Item: r.site.Snapshot.Item(id)}
}

func (r *Renderer) outline(page *model.Page, known *Outlines) Outline {
	revision := r.revision(page.Item)
	return known.Get(revision, func() Outline {
		outline := newOutline(revision.Item)
		for _, lang := range page.Langs() {
			view, err := r.view(pageRef{page, lang})
			outline.add(revision.Item, view, err)
		}
		return outline
	})
}
