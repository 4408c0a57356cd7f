package render

import (
	"cmp"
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
			holder, taken := r.pages[path]
			if !taken || r.isLiveAt(page.Item, lang, path) && !r.isLiveAt(holder.page.Item, lang, path) {
				r.pages[path] = pageRef{page, lang}
			}
		}
	}
}

// listPages lists every page that has its path, a language at a time.
func (r *Renderer) listPages() []pageRef {
	refs := make([]pageRef, 0, len(r.pages))
	for _, lang := range model.Languages() {
		for _, page := range r.site.Pages {
			if ref := r.pages[page.Path[lang]]; ref.page == page {
				refs = append(refs, ref)
			}
		}
	}
	return refs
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

func (r *Renderer) markdownPage(frame *site.Frame, ref pageRef) markdown.Page {
	address := *r.base
	address.Path = ref.path()
	return markdown.Page{
		URL: &address, Prefix: frame.Prefix, Anchors: frame.OwnAnchors(ref.page),
		Words: frame.Words(), Media: r.mediaAt,
		Image:     func(name string) (markdown.Image, bool) { return frame.Picture(r.imageNamed(name)) },
		PlainCode: frame == r.plainFrames[ref.lang], Sections: frame.InSections(ref.page),
		Fill: func(d model.Directive, place markdown.Place) markdown.Filled {
			return frame.Fill(ref.page, d, place, r.library[d.Arguments["image"]])
		},
	}
}

// view prepares a page. A body past the limits shows as the reason why, which is also returned.
func (r *Renderer) view(ref pageRef) (site.View, error) { return r.viewIn(r.frames[ref.lang], ref) }

func (r *Renderer) viewIn(frame *site.Frame, ref pageRef) (site.View, error) {
	view := site.View{Frame: frame, Page: ref.page, Updated: r.api.Ledger.LastModified(ref.page, ref.lang)}
	page := r.markdownPage(frame, ref)
	if ref.page.Item == model.DevelopersPage {
		generated := page
		generated.PlainCode = true
		view.Reference, _ = markdown.Render(r.api.Reference(ref.lang), generated) // It stays far inside the limits.
		page.Anchors = append(page.Anchors, view.Reference.Anchors...)
	}
	var err error
	view.Body, err = markdown.Render(ref.page.Body[ref.lang], page)
	if err != nil {
		view.Body = markdown.Document{
			HTML:   "<p>" + html.EscapeString(err.Error()) + "</p>",
			Mirror: markdown.Escape(err.Error()),
		}
	}
	lead := ref.page.Image
	if ref.page.Person != nil {
		lead = cmp.Or(ref.page.Person.Photo, lead)
	}
	own, logo := []*model.Image{r.site.Image(lead)}, []*model.Image{r.site.Image(r.site.Settings.Logo)}
	for _, image := range slices.Concat(own, r.imagesIn(view.Body.Links), logo) {
		if shown, found := frame.Picture(image); found && image.Type != model.SVG {
			view.Image = shown.Path
			break
		}
	}
	return view, err
}
