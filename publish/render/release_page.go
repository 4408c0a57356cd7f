package render

import (
	"net/http"
	"slices"
	"strings"

	"github.com/imprint-cms/imprint/db/model"
	"github.com/imprint-cms/imprint/publish/api"
	"github.com/imprint-cms/imprint/publish/release"
)

// renderPages takes each page from the memory, or else renders it. It fills known.
func (o *Output) renderPages(known *Outlines) map[*model.Page]*rendering {
	r := o.renderer
	pages := make(map[*model.Page]*rendering, len(r.site.Pages))
	inParallel(r.site.Pages, func(page *model.Page) {
		made := r.recall(page)
		if made == nil || made.Key != o.keys.of(page, made.Forms) || slices.ContainsFunc(made.Forms, o.wants) {
			made = o.render(page)
			known.Forget(page.Item) // What its blocks take from others may have made it too large, or small enough.
		}
		// Built-in pages show too much of the site to be worth a key.
		if !page.Item.Fixed() {
			o.remember(string(page.Item), made)
		}
		r.knownOutline(known, page, func() Outline { return r.outlineFrom(page, made) })
		o.mu.Lock()
		defer o.mu.Unlock()
		pages[page] = made
	})
	return pages
}

// recall returns a page's last rendering if its outline still holds, and otherwise nil.
func (r *Renderer) recall(page *model.Page) *rendering {
	if kept := r.input.Memory.recall(string(page.Item)); kept != nil && kept.Source == r.source(page) {
		return kept
	}
	return nil
}

func (o *Output) wants(f form) bool { return o.wanted(f.HTML) || o.wanted(f.Mirror) }

func (o *Output) render(page *model.Page) *rendering {
	r := o.renderer
	made, views := r.read(page, r.frames)
	for i, view := range views {
		f := &made.Forms[i]
		var mirror []byte
		mirror, f.content = view.Mirror()
		f.HTML = o.storePacked(view.HTML())
		f.Mirror = o.store(mirror)
		f.words = r.wordsOf(pageRef{page, f.Lang}, f.content)
	}
	made.Key = o.keys.of(page, made.Forms)
	return made
}

func (o *Output) form(ref pageRef) *form {
	forms := o.pages()[ref.page].Forms
	return &forms[slices.IndexFunc(forms, func(f form) bool { return f.Lang == ref.lang })]
}

// pageRoutes is sorted.
func (o *Output) pageRoutes() []release.Route {
	routes := make([]release.Route, 0, 4*len(o.renderer.pages))
	for _, ref := range o.renderer.pageRefs() {
		path, f, set := ref.path(), o.form(ref), setHTML
		if ref.page.Item == model.ContactPage {
			set = setContact
		}
		address, mirrorPath := o.renderer.input.BaseURL+path, path+api.MirrorName
		alternate := link(address+api.MirrorName, "alternate", "text/markdown")
		html := release.Response{HeaderSet: set, Blob: f.HTML, Link: alternate}
		mirror := release.Response{HeaderSet: setMarkdown, Blob: f.Mirror, Link: link(address, "canonical", "")}
		routes = append(routes,
			redirectRoute(strings.TrimSuffix(path, "/"), path),
			release.Route{Path: shortMirror(path), Status: http.StatusOK, Response: mirror},
			release.Route{Path: path, Status: http.StatusOK, Markdown: mirrorPath, Response: html},
			release.Route{Path: mirrorPath, Status: http.StatusOK, Response: mirror},
		)
	}
	slices.SortFunc(routes, byPath)
	return routes
}
